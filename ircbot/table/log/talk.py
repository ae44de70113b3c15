"""Stores what people say in a channel, but only while a session is open there."""

import logging
import re
from collections import Counter, deque
from dataclasses import dataclass

from ircbot.store import Change, Session, Store, StoreError, Talk
from ircbot.table.people.identities import Identities
from ircbot.table.people.network import Reply, Speaker, remark
from ircbot.text import keyboard

#: Lines in one session, and from one person in it.
MAX_LINES, MAX_LINES_EACH = 20_000, 3_000
MAX_LENGTH = 512
#: Lines that wait in memory while another program has the store locked.
_MOST_WAITING = 500
#: One that is never closed runs to the end of the line.
_ASIDE = re.compile(r"\(\(.*?(?:\)\)+|$)|\booc\s*:.*", re.IGNORECASE)
HOW_TO_STAY_OUT = "Talk in (( )) or after OOC: is left out, and !session forget me takes yours out."
_log = logging.getLogger(__name__)


@dataclass
class _Recording:
    session: Session
    unlogged: set[str]
    lines: Counter[str]
    total: int


class TalkRecorder:
    def __init__(self, store: Store, identities: Identities) -> None:
        self._memory, self._identities = store.memory, identities
        self._recordings = {one.channel: self._begin(one) for one in self._memory.open_sessions()}
        self._waiting: deque[Talk] = deque(maxlen=_MOST_WAITING)

    def hear(self, speaker: Speaker, channel: str, text: str, *, is_action: bool) -> list[Reply]:
        if not (recording := self._recordings.get(channel)) or not (words := in_character(text)):
            return []
        keys = speaker_keys(speaker, self._identities)
        if recording.unlogged.intersection(keys):
            return []
        recording.lines[keys[0]] += 1
        if recording.lines[keys[0]] > MAX_LINES_EACH:
            first = recording.lines[keys[0]] == MAX_LINES_EACH + 1
            words = (
                f"A session stores {MAX_LINES_EACH} lines of one person's talk, and has all yours."
            )
            return [remark(speaker.nick, words)] if first else []
        recording.total += 1
        if recording.total > MAX_LINES:
            words = f"This session has its {MAX_LINES} lines of talk. To store more, start another."
            return [remark(channel, words)] if recording.total == MAX_LINES + 1 else []
        self._waiting.append(
            Talk(
                channel=channel,
                session=recording.session.number,
                speaker=keys[0],
                nick=speaker.nick,
                is_action=is_action,
                text=words[:MAX_LENGTH],
            )
        )
        self.store_waiting()
        return []

    def store_waiting(self) -> None:
        try:
            if self._waiting:
                self._memory.add_talk(self._waiting)
                self._waiting.clear()
        except StoreError as error:
            _log.debug("Talk waits for the store: %s", error)

    def warning(self, channel: str) -> str:
        """What someone who arrives must be told, or ""."""
        if not (recording := self._recordings.get(channel)):
            return ""
        return f"Talk in {channel} is being stored, for {recording.session.name}. {HOW_TO_STAY_OUT}"

    def take_note(self, change: Change) -> None:
        """Follows a change that has been stored."""
        for session in change.sessions:
            open_here = self._recordings.get(session.channel)
            if session.is_open:
                self._recordings[session.channel] = self._begin(session)
            elif open_here and open_here.session.number == session.number:
                del self._recordings[session.channel]
        for (channel, speaker), unlogged in change.unlogged.items():
            if recording := self._recordings.get(channel):
                (recording.unlogged.add if unlogged else recording.unlogged.discard)(speaker)
            for line in list(self._waiting) if unlogged else ():
                if (line.channel, line.speaker) == (channel, speaker):
                    self._waiting.remove(line)

    def _begin(self, session: Session) -> _Recording:
        lines = Counter(self._memory.lines_by_speaker(session))
        return _Recording(session, self._memory.unlogged(session.channel), lines, lines.total())


def speaker_keys(speaker: Speaker, identities: Identities) -> list[str]:
    """All that someone's talk may be filed under, the most lasting first."""
    person = identities.recognise(speaker)
    keys = (person.id if person else "", speaker.account and f"account {speaker.account.lower()}")
    return [*filter(None, keys), speaker.userhost]


def in_character(text: str) -> str:
    """The text without what is in `(( ))` or after `OOC:`."""
    for aside in reversed(list(_ASIDE.finditer(keyboard(text)))):
        text = f"{text[: aside.start()].rstrip()} {text[aside.end() :].lstrip()}"
    return text.strip() if text.strip("([ ") else ""
