"""Hill climbing over a game's choices, judged by fights against its samples."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from msgspec import structs

from ircbot.engine import FighterSheet, Refusal, Rules, Setup, Sheet, Shelf
from ircbot.engine.kernel.muster import Entrant
from ircbot.sheets.files import read_files
from ircbot.simulation.tally import Tally
from ircbot.simulation.trials import arrange, play_out
from tests.support.table import GAMES

Picks = dict[str, Any]
Choices = Mapping[str, Sequence[Any]]
#: Fights against each sample: for a first look, and for a build that passes it.
_GLANCE, _TRIAL = 4, 16
#: How far below the best so far a first look may fall, and still earn a trial.
_LUCK = 0.08
_MOST_DRAWS = 50_000


@dataclass(frozen=True)
class Space:
    """All the builds of one game, as picks from lists."""

    game: str
    samples: tuple[str, ...]
    choices: Choices
    #: Each is searched apart, with some of the choices narrowed.
    kinds: Mapping[str, Choices]
    #: Frames and weapons that the kinds do not cover, each with the choices that force it.
    stock: Mapping[str, Choices]
    #: By how much each of the fighter's stats is lowered, to see what that costs.
    stats: Mapping[str, int]
    #: The sheets of a name and picks, with the fighter last. It may refuse.
    sheets: Callable[[str, Picks, Shelf], list[Sheet]]
    rules: Rules


class Build(NamedTuple):
    picks: Picks
    sheets: list[Sheet]


def climb(space: Space, kind: str, steps: int, seed: int, starts: Sequence[Build] = ()) -> Build:
    """A third of the steps try builds at random, or else each of `starts` is made to fit the kind.

    The rest change the best one a little.
    """
    chance = random.Random(f"{seed} {kind}")
    origins = [build.picks for build in starts] or [{}] * (steps // 3 + 1)
    best, best_share = Build({}, []), -1.0
    for step in range(steps):
        near = origins[step] if step < len(origins) else best.picks
        build = _draw(space, kind, near, chance)
        if share_against_samples(space, build, _GLANCE, step) >= best_share - _LUCK:
            share = share_against_samples(space, build, _TRIAL, steps + step)
            if share > best_share:
                # The luckiest of many trials flatters, so the figure to beat is a fresh one's.
                again = share_against_samples(space, build, _TRIAL, 2 * steps + step)
                if again > best_share:
                    best, best_share = build, (share + again) / 2
    return best


def weakened(space: Space, build: Build, stat: str) -> Build:
    *others, fighter = build.sheets
    lower = max(1, getattr(fighter, stat) - space.stats[stat])
    return Build(build.picks, [*others, structs.replace(fighter, **{stat: lower})])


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
    game, choices = GAMES[space.game], {**space.choices, **{**space.stock, **space.kinds}[kind]}
    free = [key for key, values in choices.items() if len(values) > 1]
    unfit = [key for key, values in choices.items() if key not in near or near[key] not in values]
    for _ in range(_MOST_DRAWS):
        changed = unfit + chance.sample(free, chance.randint(0 if unfit else 1, 3))
        picks = near | {key: chance.choice(choices[key]) for key in changed}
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
