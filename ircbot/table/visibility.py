"""Who may see a unit, a roll or a log entry, and what one command has been shown."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ircbot.engine import Roll, Unit
from ircbot.sheets.secrets import Id
from ircbot.store import LogEntry
from ircbot.text import fold


class Viewer(NamedTuple):
    """Someone who is told something in private. Whatever a channel or a page shows is `PUBLIC`."""

    person: str = ""
    is_gm: bool = False
    #: The folded names of the seats that they hold.
    seats: frozenset[str] = frozenset()

    def sees_entry(self, entry: LogEntry) -> bool:
        return entry.reader is None or entry.reader.person == self.person != ""

    def sees_figures_of(self, unit: Unit) -> bool:
        return not unit.is_secret or self.is_gm or fold(unit.name) in self.seats

    def explained(self, roll: Roll) -> str:
        return roll.explain() if self.is_gm else roll.explain_to_players()


PUBLIC = Viewer()


@dataclass
class Discretion:
    """The secrets that one command has been shown. While there are any, it answers in private."""

    in_private: bool
    #: The command's arguments. In the channel, it sees a secret only if they name one in full.
    typed: str = ""
    has_read_sheets: bool = False
    secrets: set[Id] = field(default_factory=set)

    @property
    def is_private(self) -> bool:
        return self.in_private or bool(self.secrets)


def is_named(name: str, typed: str) -> bool:
    """Whether a text has the name in full. Both are folded."""
    return name in typed and bool(re.search(rf"(?<!\w){re.escape(name)}s?(?!\w)", typed))
