"""The ways in which a mission can be made easier or harder."""

import hashlib
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from ircbot.engine.kernel import goals
from ircbot.engine.kernel.fight import ALLIES, Fight, Recruits
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_rules import state_of, waiting_units
from ircbot.engine.missions.building import spare_room

#: The share of fights that the party wins on autopilot.
DIFFICULTIES = {"gentle": 0.9, "easy": 0.9, "fair": 0.7, "hard": 0.45}
WRITTEN = "written"
#: No chance that rests on fewer fights is told in chat.
FEWEST_TO_TELL = 20
#: A gentle mission is sized for a party in this manner, which only moves and shoots.
GENTLE, NOVICE = "gentle", "novice"
#: The party that a mission is taken to be written for.
_USUAL_PARTY = 2
#: By how many the forces that scale may outnumber a party, unless more are written.
_MOST_EXTRA = 2
#: More would take too long to play, as well as to simulate.
_MOST_SCALED = 20
#: From a twentieth of what is written to twenty times as many.
_FACTORS = [1.02**step for step in range(-151, 152)]


class Size(NamedTuple):
    #: For each of the `scaling` recruits.
    counts: tuple[int, ...]
    #: Steps in the foes' favour, or below 0 against them.
    edge: int = 0


class Appraisal(Struct, kw_only=True, omit_defaults=True):
    """A job's size, and how one party did at it in trials. Each digest is of a staged fight."""

    #: The size that suited the pilots as the season began, which is `size` but for a lopsided job.
    first_size: Size
    sized_for: str
    size: Size
    tried_with: str
    wins: int = 0
    fights: int = 0

    @property
    def chance(self) -> str:
        """No run of trials makes a certainty."""
        if self.fights < FEWEST_TO_TELL:
            return "not known yet"
        return f"{min(0.99, max(0.01, self.wins / self.fights)):.0%}"

    def in_words(self, game: AnyGame) -> str:
        edge = edge_in_words(game, self.size.edge)
        return f"This party's chance on autopilot is {self.chance}. {edge}".strip()


class Ladder(NamedTuple):
    """Every size that a party could be given, from the easiest to the hardest."""

    sizes: list[Size]
    #: The place of the one that has no edge.
    start: int


def digest(data: object) -> str:
    """Tells whether a mission or a staged fight is as it was."""
    return hashlib.sha256(msgspec.json.encode(data)).hexdigest()[:16]


def scaling(fight: Fight[Any]) -> list[Recruits[Any]]:
    waiting = state_of(fight).waiting
    return [one for arrival in waiting if arrival.scales for one in arrival.recruits]


def resize(game: AnyGame, fight: Fight[Any], size: Size) -> None:
    """For a mission whose forces are all still waiting."""
    for recruits, number in zip(scaling(fight), size.counts, strict=True):
        recruits.count = number
    for foe in (unit for unit in waiting_units(fight) if unit.side != ALLIES):
        game.edge.give(foe, size.edge)


def edge_in_words(game: AnyGame, edge: int) -> str:
    advantage = "an edge" if edge > 0 else "a handicap"
    return f"The foes have {advantage}: {game.edge.in_words(edge)}." if edge else ""


def ladders_for(game: AnyGame, fight: Fight[Any]) -> list[Ladder]:
    """The usual ladder, and spares with a unit less or more, whose steps fall elsewhere.

    The counts go by the number of players. They change further only once the edge can go no
    further, so that a hard fight has tougher foes and not a crowd of them.
    """
    recruits, party, rungs = scaling(fight), len(fight.units), ladder_of_counts(fight)

    def foes(counts: tuple[int, ...]) -> int:
        return sum(n for one, n in zip(recruits, counts, strict=True) if one.unit.side != ALLIES)

    most = max(party + _MOST_EXTRA, foes(tuple(one.count for one in recruits)))
    wanted = _scaled(fight, party / _USUAL_PARTY)
    last = rungs.index(wanted) if wanted in rungs else len(rungs) - 1
    usual = max((place for place in range(last + 1) if foes(rungs[place]) <= most), default=0)
    spares = [place for place in (usual - 1, usual + 1) if 0 <= place < len(rungs)]
    return [_ladder(rungs, place, game.edge.steps) for place in (usual, *spares)]


def _ladder(rungs: list[tuple[int, ...]], usual: int, steps: range) -> Ladder:
    sizes = [
        *(Size(counts, steps[0]) for counts in rungs[:usual]),
        *(Size(rungs[usual], edge) for edge in steps),
        *(Size(counts, steps[-1]) for counts in rungs[usual + 1 :]),
    ]
    return Ladder(sizes, usual + steps.index(0))


def ladder_of_counts(fight: Fight[Any]) -> list[tuple[int, ...]]:
    """From the easiest to the hardest, in the written proportions. Allies grow as foes shrink."""
    written = tuple(one.count for one in scaling(fight))
    factors = sorted([*_FACTORS, len(fight.units) / _USUAL_PARTY])
    rungs = dict.fromkeys(_scaled(fight, factor) for factor in factors)
    most = min(max(_MOST_SCALED, sum(written)), sum(written) + spare_room(fight))
    return [rung for rung in rungs if sum(rung) <= most] or [written]


def _scaled(fight: Fight[Any], factor: float) -> tuple[int, ...]:
    """No force of foes shrinks to nothing, and none below what a condition counts."""
    recruits, conditions = scaling(fight), goals.conditions_of(state_of(fight))
    counts = []
    for place, one in enumerate(recruits):
        is_foe = one.unit.side != ALLIES
        # Staggered, so that forces of one size do not all grow at the same step.
        share = one.count * (factor if is_foe else min(2, 1 / factor))
        rounded = int(share + (len(recruits) - place) / (len(recruits) + 1))
        counted = [goal.number or 1 for goal in conditions if goal.who == one.unit.sheet]
        counts.append(max(rounded, min(one.count, max([int(is_foe), *counted]))))
    return tuple(counts)
