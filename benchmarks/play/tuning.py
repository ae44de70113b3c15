"""Tunes an autopilot's weights by play, and prints them for its `data/styles.toml`.

In each step, many pairs of variants fight the present autopilot in duels and in pairs. A variant
has every weight raised or lowered at random, and its twin has the opposite, on the same dice. Each
weight then moves the way that won more, as far as the evidence for that is strong.
"""

import argparse
import math
import random
from itertools import combinations

import msgspec

from benchmarks.play.arena import Policy, Scene, mirrors, play, share_won, styles_of
from tests.support.table import GAMES

#: By what a variant's weights differ, and the most that one moves in a step.
_VARIATION, _LONGEST_STEP = 1.5, 1.5
_FIGHTS_A_VARIANT = 10
#: A difference of fewer standard errors moves nothing.
_NOISE = 1.0


def _scenes(game: str) -> list[Scene]:
    """Mirrors alone would never show what a weapon is worth against a different one."""
    duels = combinations(GAMES[game].workshop.rivals, 2)
    pairs = mirrors(game, 2)
    return [
        *(Scene(game, one, against=other) for one, other in duels),
        *mirrors(game, 1),
        *pairs * 2,
    ]


def step(game: str, names: list[str], fights: int, chance: random.Random) -> dict[str, float]:
    usual, scenes = styles_of(game)[""], _scenes(game)
    signs = [
        {name: chance.choice((-1, 1)) for name in names}
        for _ in range(fights // (2 * _FIGHTS_A_VARIANT))
    ]
    bouts = []
    for number, ways in enumerate(signs):
        dice = chance.getrandbits(32)
        for twin in (1, -1):
            weights = {n: getattr(usual, n) * _VARIATION ** (twin * way) for n, way in ways.items()}
            bouts.append((scenes[number % len(scenes)], Policy("", weights=weights, dice=dice)))
    shares = list(map(share_won, play(bouts, _FIGHTS_A_VARIANT)))
    leads = [one - twin for one, twin in zip(shares[::2], shares[1::2], strict=True)]
    error = math.sqrt(sum(lead**2 for lead in leads)) or 1
    tuned = {}
    for name in names:
        evidence = sum(lead * ways[name] for lead, ways in zip(leads, signs, strict=True)) / error
        pace = math.copysign(min(1, max(0, abs(evidence) - _NOISE) / 3), evidence)
        tuned[name] = float(f"{getattr(usual, name) * _LONGEST_STEP**pace:.2g}")
    return tuned


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.play.tuning", description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--steps", type=int, default=6)
    parser.add_argument("--fights", type=int, default=8000, help="in each step")
    options = parser.parse_args()
    styles, chance = styles_of(options.game), random.Random(1)
    first = msgspec.structs.asdict(styles[""])
    names = [name for name, weight in first.items() if isinstance(weight, int | float) and weight]
    for _ in range(options.steps):
        styles[""] = msgspec.structs.replace(
            styles[""], **step(options.game, names, options.fights, chance)
        )
    for name in names:
        print(f"{name} = {getattr(styles[''], name)}")
    scenes = set(_scenes(options.game))
    tallies = play([(scene, Policy("", weights=first)) for scene in scenes], 200)
    print(f"# The old weights win {sum(map(share_won, tallies)) / len(tallies):.1%} against these.")


if __name__ == "__main__":
    main()
