"""The ways in which a mission can be made easier or harder."""

from typing import Any, NamedTuple

from ircbot.engine.kernel import goals
from ircbot.engine.kernel.fight import ALLIES, Boost, Fight, Recruits
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_rules import state_of, waiting_units
from ircbot.engine.missions.building import spare_room
from ircbot.text import series

#: The share of fights that the party wins on autopilot.
DIFFICULTIES = {"easy": 0.9, "fair": 0.7, "hard": 0.45}
MOST_EDGE = 6
_EDGE_ROLLS = ("attack", "evasion")
#: More would take too long to play, as well as to simulate.
_MOST_SCALED = 20
#: From a twentieth of what is written to twenty times as many.
_FACTORS = [1.02**step for step in range(-151, 152)]


class Size(NamedTuple):
    #: For each of the `scaling` recruits.
    counts: tuple[int, ...]
    #: Steps in the foes' favour, or below 0 against them.
    edge: int = 0


def scaling(fight: Fight[Any]) -> list[Recruits[Any]]:
    waiting = state_of(fight).waiting
    return [one for arrival in waiting if arrival.scales for one in arrival.recruits]


def resize(game: AnyGame, fight: Fight[Any], size: Size) -> None:
    """For a mission whose forces are all still waiting."""
    for recruits, number in zip(scaling(fight), size.counts, strict=True):
        recruits.count = number
        recruits.unit.copy |= number > 1
    for foe in (unit for unit in waiting_units(fight) if unit.side != ALLIES):
        foe.boosts = _boosts(game, size.edge)


def edge_in_words(game: AnyGame, edge: int) -> str:
    boosts = _boosts(game, edge)
    amounts = series(f"{boost.amount:+} to {boost.roll}" for boost in boosts)
    return f"The foes have {'an edge' if edge > 0 else 'a handicap'}: {amounts}." if boosts else ""


def edges(game: AnyGame) -> range:
    most = MOST_EDGE if set(_EDGE_ROLLS) <= set(game.rolls) else 0
    return range(-most, most + 1)


def ladder_of_counts(fight: Fight[Any]) -> list[tuple[int, ...]]:
    """From the easiest to the hardest, in the written proportions. Allies grow as foes shrink."""
    recruits, state = scaling(fight), state_of(fight)
    written = tuple(one.count for one in recruits)
    named = {condition.who for condition in goals.conditions_of(state)}
    first_foes = next(arrival.recruits[0] for arrival in state.waiting if arrival.side != ALLIES)

    def scaled(place: int, factor: float) -> int:
        one = recruits[place]
        share = min(2, 1 / factor) if one.unit.side == ALLIES else factor
        # Staggered, so that forces of one size do not all grow at the same step.
        rounded = int(one.count * share + (len(recruits) - place) / (len(recruits) + 1))
        return max(rounded, 1 if one.unit.sheet in named or one is first_foes else 0)

    rungs = (tuple(scaled(place, factor) for place in range(len(recruits))) for factor in _FACTORS)
    most = min(max(_MOST_SCALED, sum(written)), sum(written) + spare_room(fight))
    return [rung for rung in dict.fromkeys(rungs) if sum(rung) <= most] or [written]


def _boosts(game: AnyGame, edge: int) -> list[Boost]:
    """The steps go to attack and to evasion in turn. On a d20, each is worth two."""
    label, each = ("edge", 1) if edge > 0 else ("handicap", -1)
    each *= max(1, game.die // 10)
    steps = (abs(edge) + 1) // 2, abs(edge) // 2
    shares = zip(_EDGE_ROLLS, steps, strict=True)
    return [Boost(label, each * n, roll, lasting=True) for roll, n in shares if n]
