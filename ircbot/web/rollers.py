"""Who played each unit as a fight went on. It goes by the log's entries, which pruning keeps."""

from collections.abc import Mapping, Sequence
from typing import Any

from ircbot.engine import Fight, Roll, Unit
from ircbot.store import Revision
from ircbot.table.contents.state import Table
from ircbot.table.fights.narration import roll_call
from ircbot.table.log.reading import as_amended
from ircbot.web.players import Player

#: A person's id for each unit's. "" is the autopilot.
_Seats = dict[int, str]


class Rollers:
    def __init__(
        self, history: Sequence[Revision], table: Table, fight: Fight[Any], nicks: Mapping[str, str]
    ) -> None:
        """`history` still has all that amendments have replaced."""
        self._history, self._fight, self._nicks = history, fight, nicks
        # An entry says who played its units, unless it was stored in format 1, as words alone.
        ended = table.fight.players if table.fight and fight.over else {}
        self._first = {u.id: ended.get(u.id) or table.player_of(u) or "" for u in fight.units}
        for entry in (one for revision in history[::-1] for one in revision.entries[::-1]):
            self._first |= zip(entry.units, entry.players, strict=False)
        self._rounds = self._seats_by_round()

    def players_in(self, round_: int) -> dict[int, Player]:
        players = {}
        for unit, people in self._rounds.get(round_, _begun_by(self._first)).items():
            *earlier, last = (self._nicks.get(person, "") for person in people)
            players[unit] = Player(last, earlier=tuple(earlier))
        return players

    def rolls(self) -> dict[str, list[Roll]]:
        """Each goes to whoever played its unit at the time. A side on autopilot counts as one."""
        units: dict[str | int, dict[int, Unit]] = {}
        rolls: dict[str | int, list[Roll]] = {}
        for roll, unit, person in self._standing_rolls():
            who = self._nicks.get(person, unit.side)
            units.setdefault(who, {})[unit.id] = unit
            rolls.setdefault(who, []).append(roll)
        by_side = sorted(units.items(), key=lambda pair: min(pair[1]))
        return {_label(who, played): rolls[who] for who, played in by_side}

    def _seats_by_round(self) -> dict[int, dict[int, list[str]]]:
        """Each unit's players, in turn. A round that an amendment plays again keeps its own."""
        seats, rounds = dict(self._first), dict[int, dict[int, list[str]]]()
        current = _begun_by(seats)
        for revision in self._history:
            for entry in revision.entries:
                seats |= (named := dict(zip(entry.units, entry.players, strict=False)))
                if entry.kind == "round" and not (
                    revision.amended_action and entry.round in rounds
                ):
                    current = rounds[entry.round] = _begun_by(seats)
                for unit, person in named.items():
                    if current[unit][-1] != person:
                        current[unit].append(person)
        return rounds

    def _standing_rolls(self) -> list[tuple[Roll, Unit, str]]:
        """An amendment uses the old dice again, so those stay with whoever first threw them."""
        named = {unit.name: unit for unit in self._fight.units}
        standing = {id(roll) for one in as_amended(self._history) for roll in one.rolls}
        seats, found = dict(self._first), []
        replaced: dict[object, list[str]] = {}
        for revision in self._history:
            for entry in revision.entries:
                seats |= zip(entry.units, entry.players, strict=False)
            # A check with no sheet is kept under a nick, and is no unit's.
            for roll in (one for one in revision.rolls if one.who in named):
                unit = named[roll.who]
                alike = replaced.setdefault((unit.id, roll.what, *roll.faces), [])
                person = alike.pop(0) if alike and revision.amended_action else seats[unit.id]
                if id(roll) in standing:
                    found.append((roll, unit, person))
                else:
                    alike.append(person)
        return found


def _begun_by(seats: _Seats) -> dict[int, list[str]]:
    return {unit: [person] for unit, person in seats.items()}


def _label(who: str | int, units: Mapping[int, Unit]) -> str:
    names = roll_call([units[unit_id] for unit_id in sorted(units)])
    return f"{who if isinstance(who, str) else 'Autopilot'} ({names})"
