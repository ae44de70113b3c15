"""From a fight's events to log entries, with the words that every game shares."""

from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile
from typing import Any

from msgspec.structs import astuple, replace

from ircbot.engine import Fight, Roll, Unit, by_name
from ircbot.engine.kernel.agenda import RoundBegan, Unattended
from ircbot.engine.kernel.mission_rules import Arrived, Narrated
from ircbot.engine.kernel.play import Event, Moment, Notice, WentOut
from ircbot.store import EntryKind, LogEntry
from ircbot.table.contents.state import Table
from ircbot.table.fights.retelling import Told, retell
from ircbot.table.fights.seating import Seating
from ircbot.table.log.speech import in_character
from ircbot.table.people.members import Members
from ircbot.text import plural, series

_MOST_LOSSES = 12


Timeline = list[tuple[Event, Moment]]


def narrate(timeline: Timeline, seating: Seating, members: Members) -> list[LogEntry]:
    """What happens with nobody playing is logged in full, and spoken in summary."""
    watched = list(takewhile(lambda pair: not isinstance(pair[0], Unattended), timeline))
    unwatched = timeline[len(watched) :]
    logged = entries_of(unwatched, seating)
    for entry in logged:
        entry.unspoken = True
    retell(told := _told(watched, seating), seating, members)
    return [*(entry for _, entry in told), *logged, *_summary(unwatched, seating)]


def entry_about(units: Iterable[Unit], table: Table, kind: EntryKind, text: str) -> LogEntry:
    players = {unit.id: table.player_of(unit) or "" for unit in units}
    return LogEntry(kind, text, units=tuple(players), players=tuple(players.values()))


def verdict(fight: Fight[Any]) -> str:
    if fight.winner is None:
        return "The fight is a draw."
    if not (side := [unit for unit in fight.units if unit.side == fight.winner]):
        return "The other side wins."
    return f"{side[0].name} wins." if len(side) == 1 else f"The side of {roll_call(side)} wins."


def line_up(fight: Fight[Any]) -> str:
    sides = sorted({unit.side for unit in fight.units})
    return " vs ".join(roll_call([u for u in fight.units if u.side == side]) for side in sides)


def roll_call(units: list[Unit]) -> str:
    """The units' names, with copies run together: `Ace and Grunt 1/2/3`."""
    names = []
    for (sheet, copy), run in groupby(units, key=lambda unit: (unit.sheet, unit.copy)):
        group = [unit.name for unit in run]
        numbers = "/".join(name.removeprefix(sheet).strip() for name in group)
        names += [f"{sheet} {numbers}"] if copy else group
    return series(names)


def entries_of(timeline: Timeline, seating: Seating) -> list[LogEntry]:
    return [entry for _, entry in _told(timeline, seating)]


def _told(timeline: Timeline, seating: Seating) -> Told:
    named = by_name(seating.fight.units)
    told: Told = []
    heading: LogEntry | None = None
    for event, moment in timeline:
        seating.checkpoint()
        if isinstance(event, Narrated):
            scene = in_character("", event.text)
            told += (
                (event, replace(one, round=moment.round, is_upkeep=event.is_hint)) for one in scene
            )
            continue
        entry = _entry(event, moment, named, seating)
        entry.round, entry.action = moment.round, moment.action
        if entry.kind == "round":
            heading = entry
        elif not entry.text:
            continue
        elif heading and told[-1][1] is heading and entry.kind == "event" and moment.opening:
            heading.brief = heading.brief or heading.text
            heading.text += f" {entry.text}"
            # A report goes by these to say whose dice the initiative was.
            heading.units += entry.units
            heading.players += entry.players
            continue
        told.append((event, entry))
    return told


def _entry(event: Event, moment: Moment, named: dict[str, Unit], seating: Seating) -> LogEntry:
    narrator, units = seating.game.narrator, _units_in(astuple(event), named)
    if isinstance(event, RoundBegan):
        return LogEntry("round", event.sentence())
    if isinstance(event, Unattended):
        return LogEntry("event", "")
    if isinstance(event, WentOut):
        entry = entry_about([event.unit], seating.table, "out", event.sentence())
        entry.victims = (event.unit.name,)
        number = event.unit.id + (seating.table.fight.number * 3 if seating.table.fight else 0)
        if (
            moment.action
            and (fall := narrator.flourishes.kill(event.reason, number)) != event.reason
        ):
            entry.brief, entry.text = entry.text, f"{event.unit.name} {fall}."
        return entry
    if isinstance(event, Arrived):
        where = f", {event.place}" if event.place else ""
        text = f"Joining the fight: {roll_call(event.units)}{where}."
        return entry_about(units, seating.table, "notice", text)
    if isinstance(event, Notice):
        return entry_about(units, seating.table, "event", event.sentence())
    entry = entry_about(units, seating.table, "event", narrator.narrate(event))
    entry.victims = tuple(unit.name for unit in event.units_hit())
    if narrator.brief and (brief := narrator.brief(event)) != entry.text:
        entry.brief = brief
    return entry


def _units_in(values: Iterable[object], named: dict[str, Unit]) -> Iterator[Unit]:
    for value in values:
        if isinstance(value, Unit):
            yield value
        elif isinstance(value, list | tuple):
            yield from _units_in(value, named)
        elif isinstance(value, Roll) and value.who in named:
            yield named[value.who]
        elif isinstance(value, str) and value in named:
            yield named[value]


def _summary(timeline: Timeline, seating: Seating) -> list[LogEntry]:
    if all(isinstance(event, Unattended) for event, _ in timeline):
        return []
    losses = [event for event, _ in timeline if isinstance(event, WentOut)]
    texts = [f"The autopilot plays it out, {plural(seating.fight.round, 'round')} in all."]
    if len(losses) > _MOST_LOSSES:
        texts.append(f"{len(losses) - _MOST_LOSSES} fall early.")
    texts += (f"{e.unit.name} {e.reason} in round {e.round}." for e in losses[-_MOST_LOSSES:])
    return [LogEntry("summary", text) for text in texts]
