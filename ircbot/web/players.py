"""Who is behind each unit."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ircbot.engine.kernel.fight import Fight
from ircbot.table.contents.state import Table


class Player(NamedTuple):
    #: "" for a unit that is the autopilot's own.
    nick: str
    #: The autopilot is standing in.
    is_absent: bool = False
    #: In a report: who had it before, in the same round. "" is the autopilot.
    earlier: tuple[str, ...] = ()


AUTOPILOT = Player("")


def people_at(table: Table) -> frozenset[str]:
    """All whose nicks a page may show."""
    if not table.fight:
        return frozenset()
    return frozenset([*table.people(), *table.fight.players.values()])


def players(table: Table, fight: Fight[Any], nicks: Mapping[str, str]) -> dict[int, Player]:
    if table.fight and fight.over:
        ended = table.fight.players.items()
        return {unit_id: Player(nicks[person]) for unit_id, person in ended if person in nicks}
    found = {}
    for unit in fight.units:
        playing = table.player_of(unit)
        if (person := playing or table.campaign.seat(unit.name).person) in nicks:
            found[unit.id] = Player(nicks[person], not playing or person in table.away)
    return found
