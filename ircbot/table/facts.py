"""What an operation did, before it has words."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ircbot.engine import FighterSheet, Sheet, Unit
from ircbot.store import EntryKind
from ircbot.table.contents.things import Thing


class Figures(NamedTuple):
    """A unit's figures. They can be secret, though the table always knows its name."""

    of: Unit


#: What a fact can be about.
Topic = Sheet | Thing | Unit | Figures


class Subject(NamedTuple):
    """What a name stands for: a stored fighter, units in the fight, or both."""

    name: str
    sheet: FighterSheet | None
    units: list[Unit]

    @property
    def figures(self) -> list[Topic]:
        return [*map(Figures, self.units)] or [*filter(None, [self.sheet])]


#: Who needs to hear a fact: the whole table, whoever is where it was asked for, or the actor. An
#: aside is for the actor, and is never logged. Whatever this says, a secret reaches no one else.
Audience = Literal["table", "asker", "actor", "aside"]


class Fact:
    """`kind` names its sentence. It is about every sheet, unit or other thing in its details."""

    def __init__(
        self, kind: str, to: Audience = "table", logged_as: EntryKind = "notice", **details: object
    ) -> None:
        self.kind, self.to, self.logged_as, self.details = kind, to, logged_as, details

    @property
    def about(self) -> list[Topic]:
        return list(topics_in(list(self.details.values())))


Facts = Iterator[Fact]


def topics_in(value: object) -> Iterator[Topic]:
    if isinstance(value, Topic):
        yield value
    elif isinstance(value, Subject):
        yield from value.units or topics_in(value.sheet)
    elif isinstance(value, Fact):
        yield from value.about
    elif isinstance(value, list):
        yield from (topic for one in value for topic in topics_in(one))
