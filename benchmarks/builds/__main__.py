"""Searches for a game's strongest starting builds, and prints their matrix as Markdown."""

import argparse
from collections.abc import Iterable

from benchmarks.builds.search import Build, Search, best_known, best_known_file, samples
from tests.support.table import GAMES

#: Builds within this much of the best one's share are among the best.
_CLOSE = 0.1
_FRESH_SEED = -1


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.builds", description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--search", type=int, default=100_000, help="fights to search with")
    parser.add_argument("--fights", type=int, default=400, help="for each cell of the matrix")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", action="store_true", help="write the winners to best/GAME.txt")
    options = parser.parse_args()
    game = GAMES[options.game]
    search = Search(game, rivals := samples(game), options.seed)
    search.start_from([*best_known(game), *(game.workshop.recipe(*one) for one in rivals)])
    found = (Build(game, one.bench, rivals) for one in search.run(options.search))
    rated = _best_of_each_kind(one.fight(options.fights, _FRESH_SEED) for one in found)
    _print_matrix(game.workshop.rivals, rated)
    if options.keep:
        builds = ("\n".join([f"# {one.kind}", *(f"!{x}" for x in one.lines)]) for one in rated)
        best_known_file(game).write_text("\n\n".join(builds) + "\n", encoding="utf-8")


def _best_of_each_kind(builds: Iterable[Build]) -> list[Build]:
    """Two may turn out to be of one kind, once they have had many fights, and one of none."""
    best: dict[str, Build] = {}
    for build in sorted(builds, key=lambda one: -one.share):
        if build.kind:
            best.setdefault(build.kind, build)
    return list(best.values())


def _print_matrix(rivals: tuple[str, ...], builds: list[Build]) -> None:
    print(f"| Row beats | {' | '.join(rivals)} | Overall |")
    print("|---" * (len(rivals) + 2) + "|")
    for build in builds:
        shares = (*(wins / build.fights for wins in build.wins), build.share)
        print(f"| Best {build.kind} | {' | '.join(f'{share:.0%}' for share in shares)} |")
    close = sum(one.share >= builds[0].share - _CLOSE for one in builds)
    print(f"\nKinds within {_CLOSE * 100:.0f} points of the best: {close}.")


if __name__ == "__main__":
    main()
