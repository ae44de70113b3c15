"""Scripted players, who type what a party with no GM would."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.seasons.policies import Policy, best_answer
from ircbot.campaign.seasons.dealing import plans, wanted_chance
from ircbot.campaign.seasons.loading import library_of
from ircbot.campaign.seasons.state import LAST_JOB, REFIT_PRICE, Offer
from ircbot.engine import Bench, by_name, fold
from ircbot.engine.kernel import agenda, goals
from ircbot.engine.kernel.orders import Yield
from ircbot.engine.missions.sizes import Appraisal, Size
from ircbot.engine.sheets.prizes import MOST_CARRIED
from ircbot.engine.workshop import editing
from ircbot.sheets.library import shelve
from ircbot.simulation.appraising import Appraiser
from ircbot.table.fights.seating import Seating
from ircbot.table.seasons import trials
from tests.support.table import GAMES, Table

_NICKS = ("Ann", "Bo", "Cy", "Di")


class Sortie(NamedTuple):
    offer: Offer
    is_won: bool
    rounds: int
    #: How many attacks were made in it.
    actions: int


class Played(NamedTuple):
    #: "won", "lost" or "stuck".
    result: str
    sorties: list[Sortie]
    #: Every line of story, with the names that it was filled in with.
    lines: list[str]


class Party:
    def __init__(self, folder: str, game: str, size: int, policy: Policy, seed: int) -> None:
        self.game, self.nicks, self.policy = GAMES[game], _NICKS[:size], policy
        self._habits = import_module(f"benchmarks.play.{game}")
        self.table = Table(Path(folder, "table.db"), seed)
        self.table.load(self.game.samples)
        self.said = [
            self.table.say(f"<Ann> !start {game}", *(f"<{n}> !join" for n in self.nicks[1:]))
        ]

    @property
    def campaign(self):
        return self.table.state.campaign

    def play_season(self) -> Played:
        heard, sorties = len(self.said), []
        with self._as_the_policy_would():
            self.all_say("ready")
            while self.campaign.season_on and len(sorties) < LAST_JOB:
                self.answer_event()
                if not (sortie := self.fly()):
                    break
                sorties.append(sortie)
        said = "\n".join(self.said[heard:])
        lines = [one.partition("”")[0] for one in said.split("[Scene] “")[1:]]
        return Played(self.campaign.season.result or "stuck", sorties, lines)

    def answer_event(self) -> None:
        if (season := self.campaign.season).dilemma:
            banes = set(by_name(library_of(self.game).content.bane))
            self.vote(1 if self.policy.is_lazy else best_answer(season, banes))

    def fly(self) -> Sortie | None:
        if not (season := self.campaign.season).offers:
            return None
        chances = {one.purpose: one.wanted for one in season.offers}
        purpose = self.policy.choose(season, chances, self._is_short())
        ways = [one for one in season.offers if one.purpose == purpose]
        offer = max(ways, key=lambda one: one.appraisal.wins)
        self.vote(season.offers.index(offer) + 1)
        if not self.policy.is_lazy:
            self.spend()
        before = self.table.state.fight
        self.all_say("auto on; ready")
        if self.table.state.fighting or self.table.state.fight == before:
            return None
        fight = self.table.fight
        return Sortie(offer, fight.winner == 0, fight.round, fight.last_action_number)

    def say(self, nick: str, line: str) -> None:
        self.said.append(self.table.say(f"<{nick}> !{line}"))

    def all_say(self, line: str) -> None:
        for nick in self.nicks:
            self.say(nick, line)

    def vote(self, number: int) -> None:
        for nick in self.nicks:
            self.say(nick, f"vote {number}")
            if not self.table.state.lobby.vote:
                return

    def spend(self) -> None:
        """A refit is for one who needs no repair, while there is scrap to spare."""
        for nick, name in zip(self.nicks, self.game.starters, strict=False):
            stash = self.campaign.stash
            prizes = [one.name for one in stash.pieces if one.prize]
            if prizes and len(self._bench(name).fighter.prizes) < MOST_CARRIED:
                self.say(nick, f"give me {prizes[0]}")
                for other in self.nicks:
                    if self.table.state.lobby.vote and other != nick:
                        self.say(other, "vote 1")
            if fold(name) not in self.campaign.wear and stash.scrap >= REFIT_PRICE + 5 * len(
                self.nicks
            ):
                self.say(nick, "stash refit")
            for line in self._purchases(name):
                self.say(nick, line)

    def _is_short(self) -> bool:
        return self.campaign.stash.scrap < 4 * len(self.campaign.wear)

    def _bench(self, name: str) -> Bench:
        channel, game = self.table.config.first_channel, self.game
        shelf = shelve(game, self.table.store.sheets(game.id, channel), channel, {})
        return Bench(shelf=shelf, fighter=shelf.get(game.fighter.type, name), has_fought=True)

    def _purchases(self, name: str) -> Iterator[str]:
        """The wishes take turns at being first, so that no one of them gets everything."""
        bench, wishes, game = self._bench(name), self._habits.WISHES, self.game
        first = self.campaign.season.job % len(wishes)
        for wish in (*wishes[first:], *wishes[:first]):
            wanted = (one for one in game.workshop.wares(bench) if fold(one.name).endswith(wish))
            for ware in (one for one in wanted if one.buy and not (one.displaces or one.is_choice)):
                is_new_gear = ware.group == "Weapons"
                if not is_new_gear and (after := editing.tried(game, bench, [ware.buy])):
                    bench = after
                    yield ware.buy
                    break

    @contextmanager
    def _as_the_policy_would(self) -> Iterator[None]:
        """Only the job that will be flown is tried, and its chance is left rough, to save hours."""
        party, policy, wanted = self, self.policy, []
        lazy = self._habits.LAZY

        def noting_the_choice(content, season, saga):
            ways = plans(content, season, saga)
            chances = {w[0].story.purpose: wanted_chance(season, w[0].story.purpose) for w in ways}
            wanted[:] = [chances[policy.choose(season, chances, party._is_short())]]
            return ways

        class Frugal(Appraiser):
            def first_look(self, bout, earlier=None):
                if earlier or [bout.wanted] == wanted:
                    return super().first_look(bout, earlier)
                unsized = Size(())
                return Appraisal(
                    first_size=unsized, sized_for="", size=unsized, tried_with=""
                ), True

            def refine(self, appraised):
                pass

        def answer(seating, play, question, usual=Seating.answer):
            unit, season = play.fight.units[question.unit], seating.table.campaign.season
            if question.options or not goals.is_player(play.fight, unit):
                return usual(seating, play, question)
            if season.job <= policy.throws and play.fight.round > 2:
                party.game.obey(play, unit, Yield())
            elif policy.is_lazy or season.job <= policy.throws:
                agenda.give(party.game, play, unit, lazy.orders(play.fight, unit))
            else:
                return usual(seating, play, question)
            return True

        with ExitStack() as patches:
            patches.enter_context(patch.object(trials, "plans", noting_the_choice))
            patches.enter_context(patch.object(trials, "Appraiser", Frugal))
            patches.enter_context(patch.object(Seating, "answer", answer))
            yield
