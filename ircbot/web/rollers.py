"""Whose dice a fight's rolls were."""

from collections.abc import Iterable, Mapping
from typing import Any

from ircbot.engine import Fight, Roll, Unit
from ircbot.store import Revision
from ircbot.table.contents.state import Table
from ircbot.table.fights.narration import roll_call


def credited(
    history: Iterable[Revision], table: Table, fight: Fight[Any], nicks: Mapping[str, str]
) -> dict[str, list[Roll]]:
    """Each roll goes to whoever played its unit at the time. A side on autopilot counts as one."""
    named = {unit.name: unit for unit in fight.units}
    # An entry says who played its units, unless it was stored in format 1, which kept only words.
    ended = table.fight.players if table.fight and fight.over else {}
    playing = {unit.id: ended.get(unit.id) or table.player_of(unit) for unit in fight.units}
    units: dict[str | int, dict[int, Unit]] = {}
    rolls: dict[str | int, list[Roll]] = {}
    for revision in history:
        for entry in revision.entries:
            playing |= zip(entry.units, entry.players, strict=False)
        for roll in revision.rolls:
            who: str | int = roll.who  # A check with no sheet is kept under a nick.
            if unit := named.get(roll.who):
                who = nicks.get(playing[unit.id] or "", unit.side)
                units.setdefault(who, {})[unit.id] = unit
            rolls.setdefault(who, []).append(roll)
    by_side = sorted(units.items(), key=lambda pair: min(pair[1]))
    return {_label(who, played): rolls[who] for who, played in by_side}


def _label(who: str | int, units: Mapping[int, Unit]) -> str:
    names = roll_call([units[unit_id] for unit_id in sorted(units)])
    return f"{who if isinstance(who, str) else 'Autopilot'} ({names})"
