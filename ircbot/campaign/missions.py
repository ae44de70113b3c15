"""The order in which missions come, and how hard they are when no GM says."""

from collections.abc import Collection, Iterable

from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.missions.sizes import WRITTEN
from ircbot.engine.parsing.names import by_name
from ircbot.text import fold

#: The hardest first.
_DIFFICULTIES = ("hard", "fair", "easy", "gentle")
MOST_EASING = 6


def in_order(missions: Iterable[Mission]) -> dict[str, Mission]:
    """By name, the longest chain first and each chain in its order."""
    named = {fold(one.name): one for one in missions}
    led_to = _led_to(named.values())
    chains = [_chain(name, named) for name in named if name not in led_to]
    chained = [name for chain in sorted(chains, key=len, reverse=True) for name in chain]
    return by_name(named[name] for name in (*chained, *named))


def first_unplayed(missions: Collection[Mission], won: Iterable[str]) -> Mission | None:
    """The start of a chain that has not been won."""
    played = _led_to(missions).union(map(fold, won))
    return next((one for one in in_order(missions).values() if fold(one.name) not in played), None)


def usual_difficulty(mission: Mission, easing: int) -> str:
    scales = any(force.scales and force.units for force in mission.force)
    return eased(mission.difficulty, easing) if scales else WRITTEN


def eased(difficulty: str, steps: int) -> str:
    """One that is played as written stays so."""
    if difficulty not in _DIFFICULTIES:
        return difficulty
    return _DIFFICULTIES[min(_DIFFICULTIES.index(difficulty) + steps, len(_DIFFICULTIES) - 1)]


def steps_past_gentle(difficulty: str, steps: int) -> int:
    return max(0, _DIFFICULTIES.index(difficulty) + steps + 1 - len(_DIFFICULTIES))


def easing_after(easing: int, *, is_won: bool, has_losses: bool) -> int:
    """A defeat eases what follows, and a win with nobody out takes that back (house)."""
    return max(0, easing - (not has_losses)) if is_won else min(MOST_EASING, easing + 1)


def _led_to(missions: Iterable[Mission]) -> set[str]:
    return {name for one in missions for name in _sequels(one) if name != fold(one.name)}


def _sequels(mission: Mission) -> list[str]:
    """Folded, since one may have been named before it was written."""
    return [fold(name) for name in (mission.next_if_lost, mission.next) if name]


def _chain(first: str, missions: dict[str, Mission]) -> list[str]:
    chain = [first]
    for name in chain:
        chain += (one for one in _sequels(missions[name]) if one in missions and one not in chain)
    return chain
