"""Collects what a line has to say. None of it is sent until the line is stored."""

from itertools import groupby

from ircbot.referee.people.network import Reply
from ircbot.store import LogEntry
from ircbot.text import paragraphs, wrap


class Speech:
    def __init__(self, channel: str) -> None:
        self._channel = channel
        self._passages: list[Reply] = []
        self._entries: list[LogEntry] = []
        #: How many entries the whole table is to hear.
        self.announced = 0
        #: It holds a user's own words, which must not be touched.
        self.quotes_user = False

    def say(self, entry: LogEntry) -> None:
        if entry.text:
            self._entries.append(entry)
            if not entry.unspoken:
                self.announced += entry.reader is None
                target = entry.reader.nick if entry.reader else self._channel
                self._passages.append(Reply(target, entry.text))

    def aside(self, target: str, *texts: str) -> None:
        """It waits behind results, and is never logged."""
        self._passages += (Reply(target, text, aside=True) for text in texts if text)

    def has_told(self, target: str) -> bool:
        return any(passage.target == target for passage in self._passages)

    def take_entries(self) -> list[LogEntry]:
        """Those since it was last called."""
        entries, self._entries = self._entries, []
        return entries

    def replies(self) -> list[Reply]:
        if len(self._passages) == 1:  # Most are one roll.
            target, text, aside = self._passages[0]
            return [Reply(target, line, aside) for line in wrap(text)]
        return [
            Reply(target, line, aside)
            for (target, aside), run in groupby(self._passages, lambda one: (one.target, one.aside))
            for line in paragraphs(passage.text for passage in run)
        ]
