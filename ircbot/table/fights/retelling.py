"""What the channel hears of a round, which is not quite what the log keeps."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ircbot.engine.kernel.play import Event
from ircbot.store import LogEntry
from ircbot.table.fights.seating import Seating
from ircbot.table.people.members import Members
from ircbot.text import fold, numbered, series

Told = list[tuple[Event, LogEntry]]


class _Deed(NamedTuple):
    """Something that others may have done too."""

    who: str
    #: As it is said of several, such as `miss Swift`.
    what: str
    entries: list[LogEntry]


def retell(told: Told, seating: Seating, members: Members) -> None:
    """Marks each entry with how it is to be said."""
    if seating.table.brief:
        for _, entry in told:
            if entry.kind in ("round", "event"):
                entry.spoken = entry.brief
    for deeds in _like_deeds(told, seating):
        _tell_as_one(deeds)
    _name_the_hurt([entry for _, entry in told], seating, members)


def _like_deeds(told: Told, seating: Seating) -> Iterator[list[_Deed]]:
    """In full, only copies are run together."""
    copies = {unit.name for unit in seating.fight.units if unit.copy}
    alike: dict[tuple[int, str], list[_Deed]] = {}
    for deed in _deeds(told) if copies or seating.table.brief else ():
        if seating.table.brief or deed.who in copies:
            alike.setdefault((deed.entries[0].round, deed.what), []).append(deed)
    return (deeds for deeds in alike.values() if len({deed.who for deed in deeds}) > 1)


def _deeds(told: Told) -> Iterator[_Deed]:
    for _, run in groupby(told, lambda pair: pair[1].action or id(pair[1])):
        events, entries = zip(*run, strict=True)
        shared = list(filter(None, (event.in_common() for event in events)))
        if len(shared) == 1 and not any(entry.victims for entry in entries):
            who, what = shared[0]
            yield _Deed(who, what, list(entries))


def _tell_as_one(deeds: list[_Deed]) -> None:
    """Where the last of them was, since by then they have all happened."""
    for deed in deeds:
        for entry in deed.entries:
            entry.spoken = ""
    who = series(numbered(deed.who for deed in deeds))
    deeds[-1].entries[0].spoken = f"{who} {deeds[-1].what}."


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
