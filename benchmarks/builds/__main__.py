"""Searches for each game's strongest legal builds, and prints their matrix as Markdown."""

import argparse
from collections.abc import Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from itertools import combinations, repeat
from typing import NamedTuple

import msgspec
import tomli_w

from benchmarks.builds import mechastellar, mjmecha, pilz, srw
from benchmarks.builds.search import Build, Space, climb, fight, samples, weakened
from ircbot.simulation.tally import Tally
from tests.support.table import GAMES

SPACES = {one.SPACE.game: one.SPACE for one in (mjmecha, mechastellar, pilz, srw)}
#: Builds within this much of the best one's share are among the best.
_CLOSE = 0.1
_FRESH_SEED = -1


class _Row(NamedTuple):
    build: Build
    #: Of its fights against each sample, those that it won.
    shares: list[float]

    @property
    def overall(self) -> float:
        return sum(self.shares) / len(self.shares)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.builds", description=__doc__)
    parser.add_argument("game", choices=SPACES)
    parser.add_argument("--steps", type=int, default=120, help="builds tried of each kind")
    parser.add_argument("--fights", type=int, default=200, help="for each cell of the matrix")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sheets", action="store_true", help="also print the builds as TOML")
    parser.add_argument("--worth", action="store_true", help="also try each weapon and stat")
    options = parser.parse_args()
    space = SPACES[options.game]
    with ProcessPoolExecutor() as pool:
        rows = sorted(pool.map(_search, repeat(options), space.kinds), key=lambda row: -row.overall)
        _print_matrix(space, rows, options.fights)
        if options.sheets:
            _print_sheets(options.game, [row.build for row in rows])
        if options.worth:
            _print_worth(pool, options, rows)


def _print_matrix(space: Space, rows: list[_Row], fights: int) -> None:
    print(f"| Row beats | {' | '.join(space.samples)} | Overall |")
    print("|---" * (len(space.samples) + 2) + "|")
    for row in rows:
        cells = (f"{share:.0%}" for share in (*row.shares, row.overall))
        print(f"| {row.build.sheets[-1].name} | {' | '.join(cells)} |")
    among_best, between = sum(row.overall >= rows[0].overall - _CLOSE for row in rows), Tally()
    for one, other in combinations(rows[: max(3, among_best)], 2):
        between.add(fight(space, one.build, other.build, fights, _FRESH_SEED))
    print(f"\nKinds within {_CLOSE * 100:.0f} points of the best: {among_best}.", end=" ")
    print(f"Median rounds between the best: {between.median_length}.", flush=True)


def _print_worth(pool: Executor, options: argparse.Namespace, rows: list[_Row]) -> None:
    space, starts = SPACES[options.game], [row.build for row in rows]
    found = pool.map(_search, repeat(options), space.stock, repeat(starts))
    shares = (f"{name} {row.overall:.0%}" for name, row in zip(space.stock, found, strict=True))
    print(f"\nThe best build found with each: {', '.join(shares)}.")
    losses = []
    for stat, less in space.stats.items():
        weaker = pool.map(_rated, repeat(options), [weakened(space, one, stat) for one in starts])
        most = max(row.overall - weak.overall for row, weak in zip(rows, weaker, strict=True))
        losses.append(f"{stat} -{less}: {most * 100:.0f}")
    if losses:
        print(f"The most points that one of the best builds loses with {', '.join(losses)}.")


def _search(options: argparse.Namespace, kind: str, starts: Sequence[Build] = ()) -> _Row:
    steps = len(starts) + options.steps // 6 if starts else options.steps
    return _rated(options, climb(SPACES[options.game], kind, steps, options.seed, starts))


def _rated(options: argparse.Namespace, build: Build) -> _Row:
    space, fights = SPACES[options.game], options.fights
    tallies = (fight(space, build, sample, fights, _FRESH_SEED) for sample in samples(space))
    return _Row(build, [tally.winners[0] / fights for tally in tallies])


def _print_sheets(game: str, builds: list[Build]) -> None:
    tables: dict[str, list[object]] = {}
    for sheet in (sheet for build in builds for sheet in build.sheets):
        tables.setdefault(GAMES[game].kind_of(sheet).name, []).append(msgspec.to_builtins(sheet))
    print(tomli_w.dumps({"game": game, **tables}))


if __name__ == "__main__":
    main()
