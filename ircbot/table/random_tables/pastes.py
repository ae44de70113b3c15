"""A table that is pasted into IRC comes a row to a line. This says which lines are such rows."""

from collections.abc import Callable
from typing import NamedTuple

from ircbot.table.people.network import Speaker
from ircbot.table.random_tables.reading import is_a_row

#: Seconds in which the next row may come; and in which any other text is still part of the paste.
PATIENCE, BURST = 30, 5


class _Paste(NamedTuple):
    speaker: Speaker
    private: bool
    table: str
    since: float
    any_text_for: float


class Pastes:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._open: dict[str, _Paste] = {}

    def expect(
        self, channel: str, speaker: Speaker, private: bool, table: str, any_text_for: float
    ) -> None:
        self._open[channel] = _Paste(speaker, private, table, self._now(), any_text_for)

    def table_for(
        self,
        channel: str,
        speaker: Speaker,
        private: bool,
        line: str,
        is_command: Callable[[], bool],
    ) -> str:
        """The one that the line is a part of, or "". Any other line of theirs ends the paste."""
        paste = self._open.get(channel)
        if not paste or (paste.speaker, paste.private) != (speaker, private):
            return ""
        waited = self._now() - paste.since
        if (waited < PATIENCE and is_a_row(line)) or (
            waited < paste.any_text_for and not is_command()
        ):
            return paste.table
        del self._open[channel]
        return ""
