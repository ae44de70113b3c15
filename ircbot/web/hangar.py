"""The hangar: a player builds their own pilot and machine. It knows a game by its ledger alone."""

import threading
from collections import Counter, deque
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import msgspec
from flask import Blueprint, abort, request

from ircbot.engine import Refusal, Ware
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.workshop import by_group
from ircbot.engine.workshop import editing
from ircbot.engine.workshop.ledger import ledger_of
from ircbot.engine.workshop.offers import Offer, offer_of
from ircbot.referee.outside import actor_outside, carry_out
from ircbot.sheets.files import read_rivals
from ircbot.simulation.flight import fly
from ircbot.store import Store
from ircbot.table.actor import Actor
from ircbot.table.operations.building import IN_THE_HANGAR, rebuild
from ircbot.web.cards import draw_card
from ircbot.web.drafts import MOST_STEPS, Draft, Request
from ircbot.web.pages import render

#: For one address. Each is told to the channel, where a page must not get round the flood limits.
MOST_SAVES = 20
_RECENT_DRAFTS = 30


class _Group(NamedTuple):
    name: str
    #: What the fighter has of it, in a few words.
    held: str
    #: Only the open group's are worked out.
    offers: list[Offer]


class HangarPages:
    """`store` cannot write. Only `save` opens one that can."""

    def __init__(
        self, store: Store, games: Mapping[str, AnyGame], now: Callable[[], float], prefix: str
    ) -> None:
        self._store, self._games, self._now, self._prefix = store, games, now, prefix
        self._flying = threading.Lock()
        self._saves = Counter[str]()
        self._recent = deque[Draft](maxlen=_RECENT_DRAFTS)

    def routes(self) -> Blueprint:
        routes = Blueprint("hangar", __name__, url_prefix="/hangar/<token>")
        routes.add_url_rule("", view_func=self.page)
        for view in (self.view, self.save, self.flight):
            routes.add_url_rule(f"/{view.__name__}", view_func=view, methods=["POST"])
        routes.register_error_handler(Refusal, _refused)
        return routes

    def page(self, token: str) -> str:
        actor = self._actor(token, self._store)
        live = self._drawn(actor, Draft(actor, Request()), "")
        return render("hangar.html", channel=actor.channel, live=live, most_steps=MOST_STEPS)

    def view(self, token: str) -> str:
        actor, asked = self._actor(token, self._store), _asked()
        self._recent.append(draft := Draft(actor, asked, self._recent.copy()))
        return self._drawn(actor, draft, asked.group)

    def save(self, token: str) -> str:
        self._actor(token, self._store)
        if self._saves[token] >= MOST_SAVES:
            raise Refusal(f"This address has saved {MOST_SAVES} times. Get a new one with !hangar.")
        with Store(self._store.path) as store:
            draft = Draft(actor := self._actor(token, store), asked := _asked())
            if draft.failures or asked.version != draft.version:
                raise Refusal("Your pilot has changed meanwhile. Look it over, and save again.")
            if draft.lines:
                carry_out(actor, [rebuild(draft.fighter, draft.lines, True)], IN_THE_HANGAR)
        self._saves[token] += 1
        return ""

    def flight(self, token: str) -> str:
        """A build that is over a budget may fly, so that a player can see what to save up for."""
        draft = Draft(self._actor(token, self._store), _asked())
        game, bench = draft.game, draft.bench
        if not bench.fighter:
            raise Refusal("There is nothing to fly yet.")
        editing.check_legal(game, bench)
        if not self._flying.acquire(blocking=False):
            raise Refusal("Someone else is on a test flight. Try again in a few seconds.")
        try:
            rivals = read_rivals(game, bench.shelf.rules)
            tallies = fly(game, (bench.fighter, bench.shelf), rivals)
        finally:
            self._flying.release()
        shares = [tally.winners[0] / tally.fights for tally in tallies]
        rows = list(zip(game.workshop.rivals, shares, strict=True))
        return render("flight.html", rows=rows, fights=tallies[0].fights)

    def _actor(self, token: str, store: Store) -> Actor:
        if not (held := self._store.address("hangar", token)) or held.expires <= self._now():
            abort(404)
        return actor_outside(store, self._games, held.channel, held.subject, as_player=True)

    def _drawn(self, actor: Actor, draft: Draft, open_group: str) -> str:
        game, bench = draft.game, draft.bench
        shown: dict[str, Any] = {"game": game, "channel": actor.channel, "draft": draft}
        if fighter := bench.fighter:
            shown |= {
                "fault": draft.fault(),
                "ledger": ledger_of(game, fighter, bench.shelf),
                "mark": game.over_budget(fighter, bench.shelf),
                "drawing": draw_card(game.workshop.card(fighter, bench.shelf)),
                "groups": _groups(draft, open_group),
                "recipe": draft.chat_lines(),
            }
        return render("build.html", fighter=fighter, prefix=self._prefix, **shown)


def _groups(draft: Draft, open_group: str) -> list[_Group]:
    return [
        _Group(
            name,
            ", ".join(_as_held(ware) for ware in wares if ware.held),
            [_offer(draft, ware) for ware in wares if name == open_group],
        )
        for name, wares in by_group(draft.game.workshop.wares(draft.bench)).items()
    ]


def _as_held(ware: Ware) -> str:
    return ware.name if ware.held is True else f"{ware.name} {ware.held}"


def _offer(draft: Draft, ware: Ware) -> Offer:
    return offer_of(draft.game, draft.bench, ware, draft.stored) if ware.buy else Offer(ware, [])


def _asked() -> Request:
    try:
        return msgspec.json.decode(request.get_data(), type=Request)
    except msgspec.DecodeError as error:
        raise Refusal(f"The page sent what I cannot read: {error}") from None


def _refused(refusal: Refusal) -> tuple[str, int, dict[str, str]]:
    if request.method == "GET":
        return render("notice.html", words=str(refusal), root="../"), 409, {}
    return str(refusal), 422, {"Content-Type": "text/plain; charset=utf-8"}
