"""Searches for each game's strongest legal builds, and prints their matrix as Markdown."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, repeat

import msgspec
import tomli_w

from benchmarks.builds import mechastellar, mjmecha, pilz, srw
from benchmarks.builds.search import Build, climb, fight, samples
from ircbot.simulation.tally import Tally
from tests.support.table import GAMES

SPACES = {one.SPACE.game: one.SPACE for one in (mjmecha, mechastellar, pilz, srw)}
#: Builds within this much of the best one's share are among the best.
_CLOSE = 0.1
_FRESH_SEED = -1


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.builds", description=__doc__)
    parser.add_argument("game", choices=SPACES)
    parser.add_argument("--steps", type=int, default=150, help="builds tried of each kind")
    parser.add_argument("--fights", type=int, default=200, help="for each cell of the matrix")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sheets", action="store_true", help="also print the builds as TOML")
    options = parser.parse_args()
    space, arguments = SPACES[options.game], (options.game, options.steps, options.fights)
    with ProcessPoolExecutor() as pool:
        rows = list(pool.map(_search, space.kinds, repeat(arguments), repeat(options.seed)))
    rows.sort(key=lambda row: -sum(row[1]))
    print(f"| Row beats | {' | '.join(space.samples)} | Overall |")
    print("|---" * (len(space.samples) + 2) + "|")
    for build, shares in rows:
        cells = (f"{share:.0%}" for share in (*shares, sum(shares) / len(shares)))
        print(f"| {build.sheets[-1].name} | {' | '.join(cells)} |")
    least = sum(rows[0][1]) - _CLOSE * len(space.samples)
    among_best, between = sum(sum(shares) >= least for _, shares in rows), Tally()
    for (one, _), (other, _) in combinations(rows[: max(3, among_best)], 2):
        between.add(fight(space, one, other, options.fights, _FRESH_SEED))
    print(f"\nKinds within {_CLOSE * 100:.0f} points of the best: {among_best}.", end=" ")
    print(f"Median rounds between the best: {between.median_length}.")
    if options.sheets:
        _print_sheets(options.game, [build for build, _ in rows])


def _search(kind: str, arguments: tuple[str, int, int], seed: int) -> tuple[Build, list[float]]:
    game, steps, fights = arguments
    best = climb(space := SPACES[game], kind, steps, seed)
    tallies = (fight(space, best, sample, fights, _FRESH_SEED) for sample in samples(space))
    return best, [tally.winners[0] / fights for tally in tallies]


def _print_sheets(game: str, builds: list[Build]) -> None:
    tables: dict[str, list[object]] = {}
    for sheet in (sheet for build in builds for sheet in build.sheets):
        tables.setdefault(GAMES[game].kind_of(sheet).name, []).append(msgspec.to_builtins(sheet))
    print(tomli_w.dumps({"game": game, **tables}))


if __name__ == "__main__":
    main()
