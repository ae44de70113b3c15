"""Stores what people say in a channel, but only while a session is open there."""

import logging
import re
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from ircbot.store import Change, Store, StoreError, Talk
from ircbot.table.contents.things import Session, sessions_of
from ircbot.table.people.network import Reply, Speaker, remark
from ircbot.text import without_asides

#: Lines in one session, and from one person in it.
MAX_LINES, MAX_LINES_EACH = 20_000, 3_000
MAX_LENGTH = 512
#: Lines that wait in memory while another program has the store locked.
_MOST_WAITING = 500
_MOST_WARNED = 200
HOW_TO_STAY_OUT = "Talk in (( )) or after OOC: is left out, and !session forget me takes yours out."
_log = logging.getLogger(__name__)


@dataclass
class _Recording:
    session: Session
    unlogged: dict[str, bool]
    lines: Counter[str]
    total: int


class TalkRecorder:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._recordings: dict[str, _Recording | None] = {}
        self._waiting: deque[Talk] = deque(maxlen=_MOST_WAITING)
        #: By channel: when its session started, and the addresses of those who have been warned.
        self._warned: dict[str, tuple[float | None, deque[str]]] = {}

    def hear(
        self,
        speaker: Speaker,
        channel: str,
        text: str,
        is_unsent: Callable[[str], bool],
        *,
        is_action: bool,
    ) -> list[Reply]:
        """`is_unsent` says whether a reply with some owner is still waiting."""
        if not (recording := self._recording(channel)) or not (words := without_asides(text)):
            return []
        if _is_unlogged(speaker, recording.unlogged):
            return []
        keys = keys_of(speaker)
        if speaker.is_relayed and not recording.lines[keys[0]]:
            warnings = self._warn_first(speaker, channel, recording.session, is_unsent)
            if warnings is not None:
                return warnings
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
                self._store.talk.add(self._waiting)
                self._waiting.clear()
        except StoreError as error:
            _log.debug("Talk waits for the store: %s", error)

    def warning(self, channel: str) -> str:
        """What someone who arrives must be told, or ""."""
        if not (recording := self._recording(channel)):
            return ""
        return f"Talk in {channel} is being stored, for {recording.session}. {HOW_TO_STAY_OUT}"

    def take_note(self, channel: str, change: Change) -> None:
        """Follows a change that has been stored."""
        if change.unlogged or change.touches(Session.kind):
            self._recordings.pop(channel, None)
        for gone in change.forgetting:
            theirs = channel, gone.nick
            for line in [one for one in self._waiting if (one.channel, one.nick) == theirs]:
                self._waiting.remove(line)

    def follow(self, old: Speaker, new: Speaker) -> None:
        """Someone has changed their nick or their host."""
        self.store_waiting()
        if self._store.talk.refile(keys_of(old)[-1], keys_of(new)[-1]):
            self.forget()

    def forget(self) -> None:
        self._recordings.clear()

    def _warn_first(
        self, speaker: Speaker, channel: str, session: Session, is_unsent: Callable[[str], bool]
    ) -> list[Reply] | None:
        """Nobody behind a bridge joins, so their first line gets the warning. None once it is out.

        A channel has one warning waiting at most, however many names speak.
        """
        started, warned = self._warned.get(channel, (None, deque[str]()))
        if started != session.started:
            self._warned[channel] = session.started, (warned := deque(maxlen=_MOST_WARNED))
        owner = f"talk warning {channel}"
        if speaker.userhost in warned:
            return [] if speaker.userhost == warned[-1] and is_unsent(owner) else None
        if is_unsent(owner):
            return []
        warned.append(speaker.userhost)
        words = f"{speaker.nick}: {self.warning(channel)} That starts with your next line."
        return [remark(channel, words, owner)._replace(aside=True)]

    def _recording(self, channel: str) -> _Recording | None:
        if channel not in self._recordings:
            with suppress(StoreError):
                self._recordings[channel] = self._read(channel)
        return self._recordings.get(channel)

    def _read(self, channel: str) -> _Recording | None:
        session = next((one for one in sessions_of(self._store, channel) if one.is_open), None)
        if not session:
            return None
        lines = Counter(self._store.talk.lines_by_speaker(channel, session.number))
        return _Recording(session, self._store.talk.unlogged(channel), lines, lines.total())


def _is_unlogged(speaker: Speaker, wishes: dict[str, bool]) -> bool:
    """The wish that is most surely theirs counts. Earlier releases kept one by address alone."""
    whose = [*keys_of(speaker), anywhere(speaker), f"*!{speaker.userhost}"]
    if speaker.is_relayed:  # Their address is theirs alone, whatever we have called them.
        whose += (key for key in wishes if key.endswith(f"!{speaker.userhost}"))
    return next((wishes[key] for key in whose if key in wishes), False)


def keys_of(speaker: Speaker) -> list[str]:
    """What their talk is filed under, the surest first. An address alone may be a gateway's."""
    account = [f"account {speaker.account.lower()}"] if speaker.account else []
    return [*account, anywhere(speaker).removesuffix("*") + speaker.userhost]


def anywhere(speaker: Speaker) -> str:
    """Their nick at any address. `Ann_` and `Ann|away` are Ann."""
    return re.sub(r"(?<=.)(?:[_`^-]+|\|.*)$", "", speaker.nick.lower()) + "!*"
