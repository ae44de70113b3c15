"""Keeps the strongest build of each kind, and races new ones against it."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from benchmarks.builds import variation
from benchmarks.builds.kinds import KINDS
from ircbot.engine import Bench, FighterSheet, Refusal, Shelf
from ircbot.engine.kernel.game import AnyGame
from ircbot.sheets.files import read_rivals
from ircbot.simulation.trials import arrange_duel, play_out

Rival = tuple[FighterSheet, Shelf]
#: Fights against each sample, heat by heat. A newcomer drops out once it is plainly behind.
_HEATS = (2, 2, 4, 8, 16)
#: How many standard errors behind that is.
_PLAINLY = 0.8
#: For a known build, which a few fights might take for another kind, and drop.
_ONE_HEAT = (sum(_HEATS),)


class Build:
    def __init__(self, game: AnyGame, bench: Bench, rivals: Sequence[Rival]) -> None:
        self._game, self.bench = game, bench
        self._duels = [arrange_duel(game, [(bench.fighter, bench.shelf), one]) for one in rivals]
        self.wins, self.fights = [0] * len(rivals), 0
        self._winning_weapons: Counter[str] = Counter()

    def fight(self, times: int, seed: int) -> "Build":
        for place, duel in enumerate(self._duels):
            tally = play_out(self._game, duel, seed, range(self.fights, self.fights + times))
            self.wins[place] += tally.winners[0]
            for ending, count in tally.endings.items():
                if weapon := ending.partition(f", by {self.bench.fighter.name}'s ")[2]:
                    self._winning_weapons[weapon] += count
        self.fights += times
        return self

    @property
    def share(self) -> float:
        return sum(self.wins) / self.total

    @property
    def total(self) -> int:
        return self.fights * len(self.wins)

    @property
    def kind(self) -> str:
        weapon = max(self._winning_weapons, key=self._winning_weapons.__getitem__, default="")
        return weapon and KINDS[self._game.id](self.bench, weapon)

    @property
    def lines(self) -> list[str]:
        return self._game.workshop.recipe(self.bench.fighter, self.bench.shelf)


class Search:
    def __init__(self, game: AnyGame, rivals: Sequence[Rival], seed: int) -> None:
        self._game, self._rivals, self._chance = game, rivals, random.Random(seed)
        self.best: dict[str, Build] = {}
        self._fights = 0

    def start_from(self, recipes: Iterable[Sequence[str]]) -> None:
        """One that a change of prices has put over a budget is cut down to fit."""
        for lines in recipes:
            bench = variation.built(self._game, renamed(lines))
            for _ in range(10 if variation.overspent(self._game, bench) else 1):
                paid_for = variation.paid_for(self._game, bench, self._chance, set())
                self._race(paid_for, _ONE_HEAT)

    def run(self, fights: int) -> list[Build]:
        """The winners, and those that it began with, which a lucky newcomer may have ousted."""
        known = list(self.best.values())
        while self._fights < fights:
            parent = self._parent()
            self._fight(parent, 1)  # A lucky score wears off.
            if self._chance.random() < 0.1:
                self._race(self._crossed(parent, self._parent()))
            else:
                self._race(variation.varied(self._game, parent.bench, self._chance))
        finalists = dict.fromkeys([*self.best.values(), *known])
        return sorted(finalists, key=lambda build: -build.share)

    def _parent(self) -> Build:
        builds = list(self.best.values())
        return self._chance.choices(builds, [0.03 + build.share**3 for build in builds])[0]

    def _crossed(self, one: Build, other: Build) -> Bench | None:
        cut = self._chance.randint(1, len(one.lines))
        after = self._chance.randint(1, 2)
        with suppress(Refusal):
            bench = variation.built(self._game, one.lines[:cut] + other.lines[1:][-after:])
            return variation.paid_for(self._game, bench, self._chance, set())
        return None

    def _race(self, bench: Bench | None, heats: Sequence[int] = _HEATS) -> None:
        if not bench or not self._game.is_ready(bench.fighter, bench.shelf):
            return
        build = Build(self._game, bench, self._rivals)
        if any(build.lines == one.lines for one in self.best.values()):
            return
        for fights in heats:
            self._fight(build, fights)
            to_beat = self.best[build.kind].share if build.kind in self.best else 0
            error = math.sqrt(to_beat * (1 - to_beat) / build.total)
            if not build.kind or build.share < to_beat - _PLAINLY * error:
                return
        if build.share > to_beat:
            self.best[build.kind] = build

    def _fight(self, build: Build, times: int) -> None:
        before = build.total
        build.fight(times, self._chance.getrandbits(32))
        self._fights += build.total - before


def samples(game: AnyGame) -> list[Rival]:
    return read_rivals(game, game.rules({}))


def renamed(lines: Sequence[str]) -> list[str]:
    """All are called alike, and unlike any sample."""
    names = {"new": "Best", "build": "Machine"}
    return [
        " ".join((command, names[command])) + "".join(rest.partition(":")[1:])
        if command in names
        else f"{command} {rest}"
        for command, _, rest in (line.partition(" ") for line in lines)
    ]


def best_known_file(game: AnyGame) -> Path:
    return Path(__file__).parent / "best" / f"{game.id}.txt"


def best_known(game: AnyGame) -> list[list[str]]:
    """The chat lines of each, from earlier searches. A blank line parts two builds."""
    builds = best_known_file(game).read_text(encoding="utf-8").split("\n\n")
    return [[line[1:] for line in one.splitlines() if line.startswith("!")] for one in builds]
