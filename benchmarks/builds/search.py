"""Hill climbing over a game's choices, judged by fights against its samples."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from ircbot.engine import FighterSheet, Refusal, Rules, Setup, Sheet, Shelf
from ircbot.engine.kernel.muster import Entrant
from ircbot.sheets.files import read_files
from ircbot.simulation.tally import Tally
from ircbot.simulation.trials import arrange, play_out
from tests.support.table import GAMES

Picks = dict[str, Any]
#: Fights against each sample: for a first look, and for a build that passes it.
_GLANCE, _TRIAL = 5, 25
#: How far below the best so far a first look may fall, and still earn a trial.
_LUCK = 0.08
_MOST_DRAWS = 5000


@dataclass(frozen=True)
class Space:
    """All the builds of one game, as picks from lists."""

    game: str
    samples: tuple[str, ...]
    #: Each is searched apart, by the picks that it fixes.
    kinds: Mapping[str, Picks]
    choices: Mapping[str, Sequence[Any]]
    #: The sheets of a name and picks, with the fighter last. It may refuse.
    sheets: Callable[[str, Picks, Shelf], list[Sheet]]
    rules: Rules


class Build(NamedTuple):
    picks: Picks
    sheets: list[Sheet]


def climb(space: Space, kind: str, steps: int, seed: int) -> Build:
    """A third of the steps try builds at random. The rest change the best one a little."""
    chance = random.Random(f"{seed} {kind}")
    best, best_share = _draw(space, kind, {}, chance), -1.0
    for step in range(steps):
        build = _draw(space, kind, best.picks if step > steps // 3 else {}, chance)
        if share_against_samples(space, build, _GLANCE, step) >= best_share - _LUCK:
            share = share_against_samples(space, build, _TRIAL, steps + step)
            if share > best_share:
                # The luckiest of many trials flatters, so the figure to beat is a fresh one's.
                again = share_against_samples(space, build, _TRIAL, 2 * steps + step)
                if again > best_share:
                    best, best_share = build, (share + again) / 2
    return best


def share_against_samples(space: Space, build: Build, fights: int, seed: int) -> float:
    wins = (fight(space, build, sample, fights, seed).winners[0] for sample in samples(space))
    return sum(wins) / (fights * len(space.samples))


def samples(space: Space) -> list[Build]:
    shelf = _shelf(space)
    fighters = {sheet.name: sheet for sheet in shelf.all(FighterSheet)}
    return [Build({}, [fighters[name]]) for name in space.samples]


def fight(space: Space, one: Build, other: Build, fights: int, seed: int) -> Tally:
    game, shelf = GAMES[space.game], _shelf(space, *one.sheets, *other.sheets)
    sides = [[Entrant(build.sheets[-1], 0)] for build in (one, other)]
    return play_out(game, arrange(game, sides, Setup("", shelf, {})), seed, range(fights))


def _draw(space: Space, kind: str, near: Picks, chance: random.Random) -> Build:
    """A legal build within its budget: any, or one that differs from `near` in a few picks."""
    game, free = GAMES[space.game], [key for key in space.choices if key not in space.kinds[kind]]
    for _ in range(_MOST_DRAWS):
        changed = chance.sample(free, chance.randint(1, 3)) if near else free
        picks = near | {key: chance.choice(space.choices[key]) for key in changed}
        picks |= space.kinds[kind]
        try:
            sheets = space.sheets(f"Best {kind}", picks, _shelf(space))
            shelf = _shelf(space, *sheets)
            for sheet in sheets:
                game.kind_of(sheet).check(sheet, shelf)
        except Refusal:
            continue
        if picks != near and not game.over_budget(sheets[-1], shelf):
            return Build(picks, sheets)
    raise RuntimeError(f"No legal build of the kind {kind} was found.")


def _shelf(space: Space, *more: Sheet) -> Shelf:
    return Shelf([*_sample_sheets(space.game), *more], GAMES[space.game].rules(space.rules))


@cache
def _sample_sheets(game: str) -> list[Sheet]:
    return [placed.sheet for placed in read_files([GAMES[game].samples], GAMES)]
