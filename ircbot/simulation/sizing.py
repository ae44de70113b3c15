"""Finds the size at which a party wins a mission as often as is wanted.

There is time for only a few hundred fights. So all of them feed one model of how the chance falls
with more foes and a greater edge, and each batch goes to the size that then looks best.
"""

import math
from collections import defaultdict
from itertools import product
from typing import Any, NamedTuple

import msgspec

from ircbot.engine.kernel.fight import ALLIES, Fight
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_rules import state_of
from ircbot.engine.missions import sizes
from ircbot.engine.missions.sizes import DIFFICULTIES, Size
from ircbot.engine.refusal import Refusal
from ircbot.simulation.tally import Tally, interval
from ircbot.simulation.trials import Matchup
from ircbot.simulation.workers import Sampler
from ircbot.text import plural

#: How far from the wanted share a size may be.
TOLERANCE = 0.1
MOST_FIGHTS = 800
#: For a search or any other simulation from chat. It leaves time to answer within ten.
SECONDS = 8.5
TOO_SLOW = "That fight is too large to simulate in the time allowed."
_FIRST_BATCH, _LARGEST_BATCH = 6, 24
#: What the model counts for, in fights, beside those of the size itself.
_MODEL_WEIGHT = 12
#: The most that one size's fights count for in the model, which is only roughly right.
_MOST_WEIGHT = 40
#: How much nearer the wanted share a size must be, to be worth one more step of edge.
_COST_OF_EDGE = 0.008
#: What the model may be, in log-odds: the fall for a doubling of the foes, and for a step of edge.
_SLOPES = list(product((0.5, 1, 1.6, 2.4, 3.5, 5), (0.1, 0.2, 0.35, 0.55, 0.8)))


class Sizing(NamedTuple):
    size: Size
    #: Of the search's own fights at that size.
    tally: Tally
    difficulty: str

    @property
    def share(self) -> float:
        return self.tally.winners[ALLIES] / self.tally.fights

    @property
    def is_reached(self) -> bool:
        return abs(self.share - DIFFICULTIES[self.difficulty]) <= TOLERANCE

    def in_words(self, game: AnyGame) -> str:
        """Players may hear it, so it has no counts."""
        fights = plural(self.tally.fights, "fight")
        result = f"on autopilot this party won {self.share:.0%} of {fights}"
        verdict = f"Sized {self.difficulty}: {result}."
        if not self.is_reached:
            wanted = f"{self.difficulty} ({DIFFICULTIES[self.difficulty]:.0%})"
            verdict = f"It cannot be made {wanted} for this party. At the nearest size, {result}."
        return f"{verdict} {sizes.edge_in_words(game, self.size.edge)}".strip()


def matchup_of(game: AnyGame, fight: Fight[Any], size: Size | None = None) -> Matchup:
    """`fight` is a mission that has its party, and whose forces are all waiting."""
    sized = msgspec.json.decode(msgspec.json.encode(fight), type=game.fight)
    if size:
        sizes.resize(game, sized, size)
    forces: dict[int, list[str]] = {ALLIES: [unit.name for unit in sized.units]}
    for arrival in sized.mission_state.waiting:
        for one in (one for one in arrival.recruits if one.count):
            count = f"{one.count} " if one.unit.copy else ""
            forces.setdefault(arrival.side, []).append(count + one.unit.sheet)
    sides = tuple(", ".join(forces.get(side, ["nobody"])) for side in range(max(forces) + 1))
    return Matchup(game.id, sides, msgspec.json.encode(sized), ())


def find_size(game: AnyGame, fight: Fight[Any], difficulty: str, sampler: Sampler) -> Sizing:
    """It stops once the interval is within the tolerance, or is wholly out of it at the limit."""
    search = _Search(game, fight, DIFFICULTIES[difficulty])
    while sampler.has_time and (played := search.played()) < MOST_FIGHTS:
        size = search.most_promising()
        if search.is_settled(size):
            return Sizing(size, search.tallies[size], difficulty)
        tally = search.tallies[size]
        batch = min(_LARGEST_BATCH, max(_FIRST_BATCH, tally.fights // 4 * 2))
        tally.add(sampler.play(matchup_of(game, fight, size), -1, range(played, played + batch)))
    if not search.played():
        raise Refusal(TOO_SLOW)
    size = search.safest()
    return Sizing(size, search.tallies[size], difficulty)


class _Search:
    def __init__(self, game: AnyGame, fight: Fight[Any], wanted: float) -> None:
        self._wanted = wanted
        ladder, edges = sizes.ladder_of_counts(fight), sizes.edges(game)
        written = tuple(one.count for one in sizes.scaling(fight))
        start = min(ladder, key=lambda counts: math.dist(counts, written))
        foes = (arrival for arrival in state_of(fight).waiting if arrival.side != ALLIES)
        fewest = max(1, sum(one.count for f in foes for one in f.recruits) - ladder.index(start))
        #: Each rung's foes, as doublings of the written number. A rung counts as one foe more.
        self._doublings = {
            counts: math.log2((fewest + place) / (fewest + ladder.index(start)))
            for place, counts in enumerate(ladder)
        }
        self._sizes = [Size(counts, edge) for counts in ladder for edge in edges]
        self._first = Size(start)
        self.tallies: dict[Size, Tally] = defaultdict(Tally)

    def played(self) -> int:
        return sum(tally.fights for tally in self.tallies.values())

    def most_promising(self) -> Size:
        if not self.played():
            return self._first
        shares = self._estimates()
        return min(self._sizes, key=lambda size: self._badness(size, shares[size]))

    def safest(self) -> Size:
        """Of those that were played, with the doubt that is left counted against each."""
        shares = self._estimates()

        def badness(size: Size) -> float:
            doubt = 0.5 / math.sqrt(self.tallies[size].fights + _MODEL_WEIGHT)
            return self._badness(size, shares[size]) + doubt

        return min((size for size, tally in self.tallies.items() if tally.fights), key=badness)

    def is_settled(self, size: Size) -> bool:
        tally, wanted = self.tallies[size], self._wanted
        low, high = interval(tally.winners[ALLIES], tally.fights) if tally.fights else (0, 1)
        if size == self._sizes[0] and high < wanted - TOLERANCE:
            return tally.fights >= _MOST_WEIGHT
        if size == self._sizes[-1] and low > wanted + TOLERANCE:
            return tally.fights >= _MOST_WEIGHT
        return wanted - TOLERANCE <= low and high <= wanted + TOLERANCE

    def _badness(self, size: Size, share: float) -> float:
        """A size that has been played is kept while it is near, so that its interval narrows."""
        fights = self.tallies[size].fights if size in self.tallies else 0
        credit = 0.03 * min(1, fights / _MOST_WEIGHT)
        return abs(share - self._wanted) + _COST_OF_EDGE * abs(size.edge) - credit

    def _estimates(self) -> dict[Size, float]:
        level, by_count, by_edge = self._fit()
        shares = {}
        for size in self._sizes:
            share = _chance(level - by_count * self._doublings[size.counts] - by_edge * size.edge)
            tally = self.tallies.get(size) or Tally()
            shares[size] = (tally.winners[ALLIES] + _MODEL_WEIGHT * share) / (
                tally.fights + _MODEL_WEIGHT
            )
        return shares

    def _fit(self) -> tuple[float, float, float]:
        """The log-odds as written and the two slopes, each averaged by how well it fits."""
        points = [
            (self._doublings[size.counts], size.edge, min(tally.fights, _MOST_WEIGHT), tally)
            for size, tally in self.tallies.items()
            if tally.fights
        ]
        fits = []
        for by_count, by_edge in _SLOPES:
            seen = [
                # A little of each outcome keeps a clean sweep from meaning certainty.
                (
                    by_count * x + by_edge * edge,
                    weight,
                    (t.winners[ALLIES] + 0.3) / (t.fights + 0.6),
                )
                for x, edge, weight, t in points
            ]
            level = _best_level(seen)
            fit = sum(weight * _log_likelihood(level - fall, share) for fall, weight, share in seen)
            fits.append((fit, (level, by_count, by_edge)))
        best = max(fit for fit, _ in fits)
        weights = [math.exp(fit - best) for fit, _ in fits]
        level, by_count, by_edge = (
            sum(weight * model[part] for weight, (_, model) in zip(weights, fits, strict=True))
            / sum(weights)
            for part in range(3)
        )
        return level, by_count, by_edge


def _best_level(seen: list[tuple[float, int, float]]) -> float:
    """That at which the model expects as many wins as there were, found by halving."""
    low, high = -40.0, 40.0
    for _ in range(12):
        middle = (low + high) / 2
        excess = sum(weight * (_chance(middle - fall) - share) for fall, weight, share in seen)
        low, high = (low, middle) if excess > 0 else (middle, high)
    return (low + high) / 2


def _log_likelihood(log_odds: float, share: float) -> float:
    return share * log_odds - math.log1p(math.exp(log_odds))


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
