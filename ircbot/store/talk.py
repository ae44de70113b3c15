"""The queries for what is said in a session, and for who wants none of theirs kept."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from peewee import SQL, SqliteDatabase, fn

from ircbot.store.models import TalkRow, UnloggedRow
from ircbot.store.records import Change, Forgetting, Talk
from ircbot.store.sql import records_of, rows_of, unsynced_transaction

# Every line of talk runs it, so it is not built anew.
_INSERT_TALK = """INSERT INTO talk
    (channel, session, after_revision, speaker, nick, is_action, text) VALUES
    (:channel, :session, (SELECT IFNULL(MAX(id), 0) FROM revision),
     :speaker, :nick, :is_action, :text)"""

#: Forgotten talk is overwritten where it lies, and `prune` deletes the rows. Deleting them at once
#: would move their neighbours, and SQLite leaves stray copies of a row that it moves.
_BLANKED = {
    column: SQL(f"printf('%*s', length(CAST({column} AS BLOB)), '')")
    for column in ("channel", "speaker", "nick", "text")
}


class StoredTalk:
    def __init__(self, database: SqliteDatabase) -> None:
        self._db = database

    def of(self, channel: str, session: int) -> list[Talk]:
        query = TalkRow.select().where(_in_session(channel, session))
        return records_of(self._db, query.order_by(TalkRow.id), Talk)

    def lines_by_speaker(self, channel: str, session: int) -> dict[str, int]:
        query = TalkRow.select(TalkRow.speaker, fn.COUNT(TalkRow.id)).group_by(TalkRow.speaker)
        return dict(rows_of(self._db, query.where(_in_session(channel, session))))

    def count(self, forgetting: Forgetting) -> int:
        """The lines that it would take out."""
        query = TalkRow.select(fn.COUNT(TalkRow.id)).where(_taken_out(forgetting))
        return int(rows_of(self._db, query)[0][0])

    def add(self, lines: Iterable[Talk]) -> None:
        with unsynced_transaction(self._db):
            for line in lines:
                self._db.execute_sql(_INSERT_TALK, msgspec.structs.asdict(line))

    def unlogged(self, channel: str) -> dict[str, bool]:
        query = UnloggedRow.select(UnloggedRow.speaker, UnloggedRow.is_unlogged)
        return dict(rows_of(self._db, query.where(UnloggedRow.channel == channel)))

    def refile(self, old: str, new: str) -> bool:
        """A speaker's talk and wishes follow them to a new nick or host. False if they had none."""
        wishes = rows_of(self._db, UnloggedRow.select().where(UnloggedRow.speaker == old))
        talk = rows_of(self._db, TalkRow.select().where(TalkRow.speaker == old).limit(1))
        if not wishes and not talk:
            return False
        with unsynced_transaction(self._db):
            TalkRow.update(speaker=new).where(TalkRow.speaker == old).execute(self._db)
            for channel, _, wish in wishes:
                moved = UnloggedRow.replace(channel=channel, speaker=new, is_unlogged=wish)
                moved.execute(self._db)
        return True


def writes(change: Change) -> Iterator[Any]:
    for forgetting in change.forgetting:
        yield TalkRow.update(**_BLANKED).where(_taken_out(forgetting))
    for (channel, speaker), wish in change.unlogged.items():
        yield UnloggedRow.replace(channel=channel, speaker=speaker, is_unlogged=wish)


def _in_session(channel: str, session: int) -> Any:
    return (TalkRow.channel == channel) & (TalkRow.session == session)


def _taken_out(forgetting: Forgetting) -> Any:
    channel, speakers, nick, address = forgetting
    by_nick = (fn.LOWER(TalkRow.nick) == fn.LOWER(nick)) & TalkRow.speaker.endswith(address)
    return (TalkRow.channel == channel) & (TalkRow.speaker.in_(speakers) | by_nick)
