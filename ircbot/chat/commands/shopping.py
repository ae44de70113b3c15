"""`!shop`, which lists what a player can afford of the game's wares, and `!hangar`."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest

from ircbot.chat.call import Call
from ircbot.chat.command import declare, look
from ircbot.engine import Refusal, Ware, fold, matching, series, unknown
from ircbot.engine.kernel.workshop import by_group
from ircbot.engine.workshop.ledger import ledger_of
from ircbot.engine.workshop.offers import Offer, offer_of
from ircbot.table.operations import building, pages

#: With no word, and with one. The rest are named without their lines.
_FIRST_OFFERS, _MOST_OFFERS = 8, 16
#: So many or fewer are told with all that they would do.
_MOST_IN_FULL = 3


def _shop(call: Call, ware: str = "") -> None:
    """Lists what you can afford now, with the line that buys each. Add a word for one kind of
    thing, such as weapons, or for all that one thing would do."""
    shop = _Shop(call)
    call.reply(shop.heading, *(shop.named(ware) if ware else shop.overview()))


class _Shop:
    def __init__(self, call: Call) -> None:
        self._call, self._game = call, call.require_game()
        if not self._game.workshop.edits:
            raise Refusal(f"{self._game.title} has nothing to buy.")
        self._bench = bench = building.bench_for(call, call.sheets.fighter(""))
        self._ledger = ledger_of(self._game, bench.fighter, bench.shelf)
        self.heading = f"For {bench.fighter.name}. {self._ledger.balance}"
        self._wares = list(self._game.workshop.wares(bench))
        self._groups = by_group(ware for ware in self._wares if ware.buy)

    def overview(self) -> list[str]:
        """The dearest of each group, then the next dearest, and so on."""
        purchases = ([one for one in wares if not one.is_choice] for wares in self._groups.values())
        in_turns = zip_longest(*map(self._worth_listing, purchases))
        offers = list(islice(filter(None, chain.from_iterable(in_turns)), _FIRST_OFFERS))
        nothing = "" if offers else "Nothing can be had for that, unless you take something off."
        more = f"For more, add a word: {', '.join(map(fold, self._groups))}."
        return [nothing, *map(self._in_words, offers), more]

    def named(self, text: str) -> list[str]:
        wares = self._matching(text)
        offers = sorted(self._offers(one for one in wares if one.buy), key=lambda one: -one.cost)
        if not offers:
            return list(map(_as_held, wares))
        if len(offers) <= _MOST_IN_FULL:
            return list(map(self._in_full, offers))
        able = [offer for offer in offers if not offer.obstacle]
        also, too_dear = able[_MOST_OFFERS:], [offer for offer in offers if offer.obstacle]
        return [
            *map(self._in_words, able[:_MOST_OFFERS]),
            f"Also: {series(map(_priced, also))}." if also else "",
            f"Out of reach: {series(map(_priced, too_dear))}." if too_dear else "",
            "!shop NAME says all that one would do, or how to make room for it.",
        ]

    def _matching(self, text: str) -> list[Ware]:
        names = matching(text, [name for one in self._wares for name in (one.group, one.name)])
        if not names:
            next_step = self._game.workshop.next_step(self._bench.fighter, self._bench.shelf)
            missing = unknown(text, map(fold, self._groups), "thing for sale called")
            raise Refusal(f"{missing} {next_step}".strip())
        groups = [*names, *(f"Your {name}" for name in names)]
        return [ware for ware in self._wares if ware.group in groups or ware.name in names]

    def _offers(self, wares: Iterable[Ware]) -> Iterator[Offer]:
        for ware in wares:
            self._call.table.transaction.checkpoint()
            yield offer_of(self._game, self._bench, ware)

    def _worth_listing(self, wares: list[Ware]) -> Iterator[Offer]:
        """Those that spend something and cripple nothing. What displaces nothing comes first."""
        able = [offer for offer in self._offers(wares) if not offer.obstacle and offer.cost > 0]
        able.sort(key=lambda offer: (bool(offer.ware.displaces), -offer.cost))
        return (offer for offer in able if not self._new_warnings(offer))

    def _new_warnings(self, offer: Offer) -> list[str]:
        after = offer.after
        warnings = self._game.workshop.warnings(after.fighter, after.shelf) if after else []
        return [one for one in warnings if one not in self._ledger.warnings]

    def _in_words(self, offer: Offer) -> str:
        warnings = "".join(f" Warning: {one}" for one in self._new_warnings(offer))
        return f"{self._described(offer)}: !{offer.ware.buy}.{warnings}"

    def _in_full(self, offer: Offer) -> str:
        if offer.obstacle or not (after := offer.after):
            advice = building.advice(self._call, self._bench, offer.ware.buy) if offer.after else ""
            return f"{self._described(offer)}. {offer.obstacle} {advice}".strip()
        effects = ledger_of(self._game, after.fighter, after.shelf).effects_since(self._ledger)
        return f"{self._in_words(offer)} {effects}".strip()

    def _described(self, offer: Offer) -> str:
        """What comes off with the part that it displaces is named too."""
        ware, after, lost = offer.ware, offer.after, list[str]()
        if ware.displaces and after and not ware.is_choice:
            kept = self._game.workshop.parts(after.fighter, after.shelf)
            lost += (one for one in self._ledger.parts if one not in kept)
        displaced = [ware.displaces, *(one for one in lost if not one.startswith(ware.displaces))]
        place = ware.displaces and f" in place of {series(displaced)}"
        return f"{_named(ware)}{place}, {offer.price}"


def _named(ware: Ware) -> str:
    return f"{ware.name[:1].upper()}{ware.name[1:]}" + (ware.does and f" ({ware.does})")


def _as_held(ware: Ware) -> str:
    sale = ware.sell and f" To take it off: !{ware.sell}."
    return f"{_named(ware)}: you have all that there is.{sale}"


def _priced(offer: Offer) -> str:
    return f"{offer.ware.name} ({offer.price})" if offer.prices else offer.ware.name


COMMANDS = (
    declare("shop", "Pilots", {"[WARE]": look(_shop)}, "weapons"),
    declare("hangar", "Pilots", {"[off]": pages.hangar}),
)
