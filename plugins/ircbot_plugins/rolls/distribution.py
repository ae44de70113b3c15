"""The exact odds of each total of a parsed expression, within a budget of work."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import product
from operator import mul
from typing import NamedTuple

from ircbot.engine import NEGLIGIBLE, Odds, Refusal, chance_of, open_ended_odds, pool_odds, regroup
from ircbot_plugins.rolls.evaluation import DIVIDING, OPERATORS
from ircbot_plugins.rolls.tree import (
    Brackets,
    Group,
    Negation,
    Node,
    Operation,
    Pool,
    Test,
    kept_range,
)

#: About one for each pair of totals that is combined. Counting work in place of time gives one
#: answer on every machine. The benchmark times the slowest expressions that fit.
MAX_WORK = 160_000

_DROPPED = NEGLIGIBLE / 1000
_CERTAIN: Odds = {0: 1.0}


class _Alike(NamedTuple):
    """Dice that have the same odds."""

    size: int
    faces: Odds


class Reckoner:
    def __init__(self) -> None:
        self._work = 0

    def odds(self, node: Node) -> Odds:
        match node:
            case Pool():
                return self._selected(node) if node.selection else self._whole(node)
            case Negation():
                return self.combine(_CERTAIN, "-", self.odds(node.operand))
            case Brackets():
                return self.odds(node.inner)
            case Group():
                return self._best_of(node)
            case Operation():
                return self.combine(self.odds(node.left), node.operator, self.odds(node.right))
        return {node: 1.0}

    def combine(self, left: Odds, sign: str, right: Odds) -> Odds:
        self._spend(len(left) * len(right))
        if sign in DIVIDING and 0 in right:
            raise Refusal("That can divide by zero.")
        calculate, totals = OPERATORS[sign], defaultdict[int, float](float)
        for one, p in left.items():
            for other, q in right.items():
                totals[calculate(one, other)] += p * q
        self._spend(3 * len(totals))
        return {total: chance for total, chance in totals.items() if chance > _DROPPED}

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MAX_WORK:
            raise Refusal("That is too large to work out exactly. Try fewer or smaller dice.")

    def _sum_of(self, count: int, one: Odds) -> Odds:
        if count < 2:
            return one if count else _CERTAIN
        half = self._sum_of(count // 2, one)
        doubled = self._add(half, half)
        return self._add(doubled, one) if count % 2 else doubled

    def _add(self, left: Odds, right: Odds) -> Odds:
        """As `combine`, and four times as fast where the totals leave few gaps."""
        ups, downs = range(min(left), max(left) + 1), range(max(right), min(right) - 1, -1)
        self._spend(len(ups) * len(downs) // 4 + 8 * (len(ups) + len(downs)))
        up, down = [left.get(total, 0) for total in ups], [right.get(total, 0) for total in downs]
        sums = (
            sum(map(mul, up[max(0, shift) :], down[max(0, -shift) :]))
            for shift in range(1 - len(down), len(up))
        )
        return {total: p for total, p in enumerate(sums, ups[0] + downs[-1]) if p > _DROPPED}

    def _faces(self, pool: Pool) -> tuple[Odds, Odds]:
        """Those of a first die, which may be rerolled, and of one that it explodes into."""
        if pool.open_ended:
            self._spend(25_000 + 150 * pool.sides)
            plain = open_ended_odds(pool.sides)
        else:
            self._spend(12 * pool.sides)
            plain = dict.fromkeys(pool.faces, 1 / pool.sides)
        if not (reroll := pool.reroll):
            return plain, plain
        again = chance_of(plain, reroll.passes)
        if pool.rerolls_until:
            return {f: p / (1 - again) for f, p in plain.items() if not reroll.passes(f)}, plain
        return {face: p * (again + (not reroll.passes(face))) for face, p in plain.items()}, plain

    def _chain(self, pool: Pool, score: Callable[[int], int]) -> Odds:
        """The sum of the scores of one die and of all that it explodes into."""
        faces, later = self._faces(pool)
        ended, going = defaultdict[int, float](float), _CERTAIN
        while sum(going.values()) > NEGLIGIBLE:
            self._spend(4 * len(faces) * len(going))
            onward = defaultdict[int, float](float)
            for face, chance in faces.items():
                into = onward if pool.explodes and pool.explodes.passes(face) else ended
                for so_far, reached in going.items() if chance else ():
                    into[so_far + score(face)] += reached * chance
            faces, going = later, onward
        return ended

    def _whole(self, pool: Pool) -> Odds:
        """Every die counts, so each chain of explosions stands alone."""
        if pool.compounds:
            return self._sum_of(pool.count, regroup(self._chain(pool, int), pool.score))
        return self._sum_of(pool.count, self._chain(pool, int if pool.is_plain else pool.score))

    def _best_of(self, group: Group) -> Odds:
        """It goes member by member, and remembers only the totals that may yet be kept."""
        places = kept_range(group.selection, len(group.members))
        kept: dict[tuple[int, ...], float] = {(): 1.0}
        for odds in map(self.odds, group.members):
            self._spend(6 * len(kept) * len(odds))
            onward = defaultdict[tuple[int, ...], float](float)
            for (totals, p), (total, q) in product(kept.items(), odds.items()):
                ranked = sorted((*totals, total), reverse=places.start > 0)
                onward[tuple(ranked[: len(places)])] += p * q
            kept = onward
        sums = defaultdict[int, float](float)
        for totals, chance in kept.items():
            sums[sum(totals)] += chance
        return sums

    def _selected(self, pool: Pool) -> Odds:
        """Dice that exploded sort above the rest, so only the others need sorting."""
        score, totals = pool.score, defaultdict[int, float](float)
        for groups, explosions in self._explosions(pool):
            by_places: dict[range, Odds] = defaultdict(lambda: defaultdict(float))
            for exploded, chance in explosions.items():
                kept = kept_range(pool.selection, pool.count + exploded)
                low = range(min(kept.start, pool.count), min(kept.stop, pool.count))
                by_places[low][(len(kept) - len(low)) * score(pool.sides)] += chance
            for places, on_top in by_places.items():
                sorted_dice = self._places(groups, places, score)
                for total, chance in self.combine(sorted_dice, "+", on_top).items():
                    totals[total] += chance
        return totals

    def _explosions(self, pool: Pool) -> Iterator[tuple[list[_Alike], Odds]]:
        """The dice that end the chains, with the odds of how many exploded before them."""
        if pool.compounds or not pool.explodes:
            yield [_Alike(pool.count, self._chain(pool, int))], _CERTAIN
            return
        if pool.explodes not in (Test(">=", pool.sides), Test("=", pool.sides)):
            raise Refusal("I cannot work out the odds of keeping among dice that explode so.")
        first, later = self._faces(pool)
        depth = math.ceil(-math.log(NEGLIGIBLE, pool.sides))
        more = {count: (pool.sides - 1) / pool.sides ** (count + 1) for count in range(depth)}
        first_ends, later_ends = (
            {face: p for face, p in faces.items() if face < pool.sides} for faces in (first, later)
        )
        if not pool.reroll:
            yield [_Alike(pool.count, later_ends)], self._sum_of(pool.count, more)
            return
        self._spend(pool.count**2 // 8)
        for chains, chance in pool_odds(pool.count, first.get(pool.sides, 0)).items():
            groups = [_Alike(chains, later_ends), _Alike(pool.count - chains, first_ends)]
            yield groups, self.combine({chains: chance}, "+", self._sum_of(chains, more))

    def _places(self, groups: list[_Alike], places: range, score: Callable[[int], int]) -> Odds:
        """The total of the dice at these places in sorted order, of which one end is kept.

        It goes face by face from that end, asking how many of the dice still left show it.
        """
        count, finished = sum(group.size for group in groups), defaultdict[int, float](float)
        self._spend(12 * sum(len(group.faces) for group in groups))
        steps = [(face, i, p) for i, g in enumerate(groups) for face, p in g.faces.items() if p]
        steps.sort(reverse=places.start > 0)
        unseen, shares = [0.0] * len(groups), []
        for _, group, chance in reversed(steps):
            unseen[group] += chance
            shares.append(chance / unseen[group])
        states = {tuple(group.size for group in groups): _CERTAIN}
        for (face, group, _), share in zip(steps, reversed(shares), strict=True):
            onward: dict[tuple[int, ...], Odds] = defaultdict(lambda: defaultdict(float))
            for left, totals in states.items():
                self._spend((left[group] + 1) * (len(totals) + 20 + left[group] // 4))
                wanted = len(places) - (count - sum(left))
                for showing, p in pool_odds(left[group], share).items():
                    if p > _DROPPED:
                        after = (*left[:group], left[group] - showing, *left[group + 1 :])
                        into = finished if showing >= wanted else onward[after]
                        gain = min(showing, wanted) * score(face)
                        for total, q in totals.items():
                            into[total + gain] += p * q
            states = onward
        return finished
