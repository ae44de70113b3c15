"""The queries for sessions, talk, notes and the fighters' histories."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import msgspec
from peewee import SqliteDatabase, fn

from ircbot.store.models import DeedRow, NoteRow, SessionRow, TalkRow, UnloggedRow
from ircbot.store.records import Change, Deed, Note, Session, Talk
from ircbot.store.sql import rows_of, unsynced_transaction, upsert

T = TypeVar("T")

# Every line of talk runs it, so it is not built anew.
_INSERT_TALK = """INSERT INTO talk
    (channel, session, after_revision, speaker, nick, is_action, text) VALUES
    (:channel, :session, (SELECT IFNULL(MAX(id), 0) FROM revision),
     :speaker, :nick, :is_action, :text)"""


class Memory:
    def __init__(self, database: SqliteDatabase) -> None:
        self._db = database

    def latest_sessions(self, channel: str, most: int = 1) -> list[Session]:
        """Newest first."""
        query = SessionRow.select().where(SessionRow.channel == channel)
        return self._read(Session, query.order_by(SessionRow.number.desc()).limit(most))

    def session(self, channel: str, number: int) -> Session | None:
        return self._one_session(SessionRow.channel == channel, SessionRow.number == number)

    def session_at(self, token: str) -> Session | None:
        return self._one_session(SessionRow.token == token)

    def open_sessions(self) -> list[Session]:
        return self._read(Session, SessionRow.select().where(SessionRow.last_revision.is_null()))

    def talk(self, session: Session) -> list[Talk]:
        return self._read(Talk, TalkRow.select().where(*_said_in(session)).order_by(TalkRow.id))

    def lines_by_speaker(self, session: Session) -> dict[str, int]:
        query = TalkRow.select(TalkRow.speaker, fn.COUNT(TalkRow.id)).where(*_said_in(session))
        return dict(rows_of(self._db, query.group_by(TalkRow.speaker)))

    def add_talk(self, lines: Iterable[Talk]) -> None:
        with unsynced_transaction(self._db):
            for line in lines:
                self._db.execute_sql(_INSERT_TALK, msgspec.structs.asdict(line))

    def unlogged(self, channel: str) -> set[str]:
        query = UnloggedRow.select(UnloggedRow.speaker).where(UnloggedRow.channel == channel)
        return {speaker for (speaker,) in rows_of(self._db, query)}

    def notes(self, channel: str, *, secret: bool, most: int | None = None) -> list[Note]:
        """Those that stand, newest first."""
        query = NoteRow.select().where(*_notes(channel, secret), NoteRow.removed.is_null())
        return self._read(Note, query.order_by(NoteRow.number.desc()).limit(most))

    def last_note_number(self, channel: str, *, secret: bool) -> int:
        query = NoteRow.select(fn.MAX(NoteRow.number)).where(*_notes(channel, secret))
        return int(rows_of(self._db, query)[0][0] or 0)

    def deeds(self, channel: str, game: str, folded_name: str) -> list[Deed]:
        """Oldest first."""
        query = DeedRow.select().where(*_deeds(channel, game), DeedRow.folded_name == folded_name)
        return self._read(Deed, query.order_by(DeedRow.id))

    def latest_awards(self, channel: str, game: str, most: int) -> list[Deed]:
        """Newest first."""
        query = DeedRow.select().where(*_deeds(channel, game), DeedRow.kind == "award")
        return self._read(Deed, query.order_by(DeedRow.id.desc()).limit(most))

    def _one_session(self, *conditions: Any) -> Session | None:
        return next(iter(self._read(Session, SessionRow.select().where(*conditions))), None)

    def _read(self, record: type[T], query: Any) -> list[T]:
        fields = query.model._meta.sorted_field_names
        rows = (dict(zip(fields, row, strict=True)) for row in rows_of(self._db, query))
        return [msgspec.convert(row, record, strict=False) for row in rows]


def writes(change: Change) -> Iterator[Any]:
    for session in change.sessions:
        yield upsert(SessionRow, **msgspec.structs.asdict(session))
    for note in change.notes:
        yield upsert(NoteRow, **msgspec.structs.asdict(note))
    for deed in change.deeds:
        yield DeedRow.insert(**msgspec.structs.asdict(deed))
    if change.undoes is not None:
        channel = change.revisions[-1].channel
        yield DeedRow.delete().where(DeedRow.channel == channel, DeedRow.serial == change.undoes)
        here = NoteRow.channel == channel
        yield NoteRow.delete().where(here, NoteRow.written == change.undoes)
        yield NoteRow.update(removed=None).where(here, NoteRow.removed == change.undoes)
    for (channel, speaker), unlogged in change.unlogged.items():
        if unlogged:
            yield upsert(UnloggedRow, channel=channel, speaker=speaker)
            yield TalkRow.delete().where(TalkRow.channel == channel, TalkRow.speaker == speaker)
        else:
            yield UnloggedRow.delete().where(UnloggedRow._meta.primary_key == (channel, speaker))


def _said_in(session: Session) -> tuple[Any, Any]:
    return TalkRow.channel == session.channel, TalkRow.session == session.number


def _notes(channel: str, secret: bool) -> tuple[Any, Any]:
    return NoteRow.channel == channel, NoteRow.secret == secret


def _deeds(channel: str, game: str) -> tuple[Any, Any]:
    return DeedRow.channel == channel, DeedRow.game == game
