"""Who is behind each unit."""

import hashlib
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
    #: On the board: what a browser remembers them by.
    key: str = ""


AUTOPILOT = Player("")


def people_at(table: Table) -> frozenset[str]:
    """All whose nicks a page may show."""
    if not table.fight:
        return frozenset()
    return frozenset([*table.people(), *table.fight.players.values()])


def key_of(person: str) -> str:
    """It outlasts a change of nick, and does not give their id away."""
    return hashlib.sha256(person.encode()).hexdigest()[:12]


def players(table: Table, fight: Fight[Any], nicks: Mapping[str, str]) -> dict[int, Player]:
    if table.fight and fight.over:
        ended = table.fight.players.items()
        return {unit: Player(nicks[one], key=key_of(one)) for unit, one in ended if one in nicks}
    found = {}
    for unit in fight.units:
        playing = table.player_of(unit)
        if (person := playing or table.campaign.seat(unit.name).person) in nicks:
            is_absent = not playing or person in table.away
            found[unit.id] = Player(nicks[person], is_absent, key=key_of(person))
    return found
