"""What the channel hears of a round, which is not quite what the log keeps."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ircbot.engine.kernel.play import Event
from ircbot.store import LogEntry
from ircbot.table.fights.seating import Seating
from ircbot.table.people.members import Members
from ircbot.text import fold, numbered, series

_ONE_DEED = re.compile(r"(?!and )[a-z][^.,:;]*\.")

Told = list[tuple[Event, LogEntry]]


class _Deed(NamedTuple):
    """Something that others may have done too."""

    who: str
    unit: int
    #: As it is said of several, such as `miss Swift`.
    what: str
    entries: list[LogEntry]


def retell(told: Told, seating: Seating, members: Members) -> None:
    """Marks each entry with how it is to be said."""
    if seating.table.brief:
        for _, entry in told:
            if entry.kind in ("round", "event", "out"):
                entry.spoken = entry.brief
    entries = [entry for _, entry in told]
    for deeds in _like_deeds(told, seating):
        _tell_as_one(deeds, entries)
    _run_on([entry for entry in entries if entry.heard], seating)
    _name_the_hurt(entries, seating, members)


def _like_deeds(told: Told, seating: Seating) -> Iterator[list[_Deed]]:
    """In full, only copies are run together."""
    copies = {unit.name for unit in seating.fight.units if unit.copy}
    alike: dict[tuple[int, str], list[_Deed]] = {}
    for deed in _deeds(told, seating) if copies or seating.table.brief else ():
        if seating.table.brief or deed.who in copies:
            alike.setdefault((deed.entries[0].round, deed.what), []).append(deed)
    return (deeds for deeds in alike.values() if len({deed.who for deed in deeds}) > 1)


def _deeds(told: Told, seating: Seating) -> Iterator[_Deed]:
    ids = {unit.name: unit.id for unit in seating.fight.units}
    for _, run in groupby(told, lambda pair: pair[1].action or id(pair[1])):
        events, entries = zip(*run, strict=True)
        shared = list(filter(None, (event.in_common() for event in events)))
        if len(shared) == 1 and not any(entry.victims for entry in entries):
            who, what = shared[0]
            yield _Deed(who, ids.get(who, -1), what, list(entries))


def _tell_as_one(deeds: list[_Deed], order: list[LogEntry]) -> None:
    """Where the last or the first of them was. `order` is that in which entries are now heard."""
    at_last, at_first = (_movable(deeds, anchor, order) for anchor in (deeds[-1], deeds[0]))
    anchor, together = (
        (deeds[0], at_first) if len(at_first) > len(at_last) else (deeds[-1], at_last)
    )
    if len({deed.who for deed in together}) < 2:
        return
    moved = [entry for deed in together if deed is not anchor for entry in deed.entries]
    for entry in (*moved, *anchor.entries):
        entry.spoken = ""
    anchor.entries[0].spoken = f"{series(numbered(deed.who for deed in together))} {anchor.what}."
    gone = set(map(id, moved))
    order[:] = (entry for entry in order if id(entry) not in gone)
    place = list(map(id, order)).index(id(anchor.entries[0]))
    order[place:place] = moved


def _movable(deeds: list[_Deed], anchor: _Deed, order: list[LogEntry]) -> list[_Deed]:
    """Those that can be told with the anchor, since nothing in between concerns their doers."""
    places = {id(entry): place for place, entry in enumerate(order)}
    own = {id(entry) for deed in deeds for entry in deed.entries}

    def can_move(deed: _Deed) -> bool:
        start, end = sorted(places[id(one.entries[0])] for one in (deed, anchor))
        return not any(deed.unit in one.units for one in order[start:end] if id(one) not in own)

    return list(filter(can_move, deeds))


def _run_on(entries: list[LogEntry], seating: Seating) -> None:
    """Makes one sentence of what a unit does in a row: `Dart lands, casts Focus and will evade.`"""
    for subject, run in groupby(entries, lambda entry: _subject(entry, seating)):
        *earlier, last = together = list(run)
        if subject and earlier:
            deeds = [entry.heard[len(subject) + 1 : -1] for entry in together]
            for entry in earlier:
                entry.spoken = ""
            last.spoken = f"{subject} {series(deeds)}."


def _subject(entry: LogEntry, seating: Seating) -> str:
    """A unit's name, if the entry is one plain sentence that starts with it."""
    if entry.kind != "event" or entry.action or entry.victims or not entry.units:
        return ""
    name = seating.fight.units[entry.units[0]].name
    deed = entry.heard.removeprefix(f"{name} ")
    return name if deed != entry.heard and _ONE_DEED.fullmatch(deed) else ""


def _name_the_hurt(entries: list[LogEntry], seating: Seating, members: Members) -> None:
    named: set[tuple[int, str]] = set()
    for entry in entries:
        for victim in entry.victims:
            person = seating.table.campaign.seat(victim).person
            is_news = entry.kind == "out" or (entry.action, victim) not in named
            if person and is_news and not entry.hurt and entry.heard:
                nick = members.reach(person) or members.last_nick(person)
                entry.hurt = (victim, nick) if fold(nick) != fold(victim) else None
                named.add((entry.action, victim))
