"""Collects what a line has to say. None of it is sent until the line is stored."""

from ircbot.store import LogEntry
from ircbot.table.people.network import Reply
from ircbot.text import keyboard, quoted, wrap

#: Leaves room in a line for a name and its marks.
_SPEECH_BYTES = 260


class Speech:
    def __init__(self, channel: str, owner: str = "") -> None:
        self._channel, self._owner = channel, owner
        self.replies: list[Reply] = []
        self._entries: list[LogEntry] = []
        #: How many entries the whole table is to hear.
        self.announced = 0
        #: It holds a user's own words, which must not be touched.
        self.quotes_user = False
        #: An answer to a line in the channel has gone to its speaker, for its length.
        self.has_gone_private = False
        self._starts_a_reply = False

    def say(self, *entries: LogEntry) -> None:
        for entry in (one for one in entries if one.text):
            self._entries.append(entry)
            if not entry.unspoken:
                self.announced += entry.reader is None
                self._add(entry.reader.nick if entry.reader else self._channel, entry, False)

    def new_reply(self) -> None:
        """What is said next is not run on to what came before."""
        self._starts_a_reply = True

    def aside(self, target: str, *texts: str) -> None:
        """It waits behind results, and is never logged."""
        for text in filter(None, texts):
            self._add(target, LogEntry("reply", text), True)

    def public_aside(self, target: str, *texts: str) -> None:
        """One that the whole channel might as well hear, but for its length."""
        if entries := [LogEntry("reply", text) for text in texts if text]:
            self.replies.append(Reply(target, entries, True, self._owner, is_public=True))

    def draw(self, target: str, rows: list[str]) -> None:
        """An aside whose rows must line up."""
        entries = [LogEntry("reply", row) for row in rows]
        self.replies.append(Reply(target, entries, True, self._owner, form="rows"))

    def notify(self, target: str, text: str) -> None:
        notice = Reply(target, [LogEntry("reply", text)], True, self._owner, form="notice")
        self.replies.append(notice)

    def has_told(self, target: str) -> bool:
        return any(reply.target == target for reply in self.replies)

    def take_entries(self) -> list[LogEntry]:
        """Those since it was last called."""
        entries, self._entries = self._entries, []
        return entries

    def _add(self, target: str, entry: LogEntry, aside: bool) -> None:
        last = self.replies[-1] if self.replies and not self._starts_a_reply else None
        self._starts_a_reply = False
        if last and (last.target, last.aside, last.form, last.is_public) == (
            target,
            aside,
            "prose",
            False,
        ):
            last.entries.append(entry)
        else:
            self.replies.append(Reply(target, [entry], aside, self._owner))


def in_character(speaker: str, words: str) -> list[LogEntry]:
    """An NPC's words, or with no speaker the scene's.

    Every line has the mark and the quotes, so none can pass for a person or a result.
    """
    mark = f"[NPC] {keyboard(speaker)}:" if speaker else "[Scene]"
    return [
        LogEntry("speech", f"{mark} {quoted(piece)}", speech=(speaker, piece))
        for piece in wrap(words, _SPEECH_BYTES)
    ]
