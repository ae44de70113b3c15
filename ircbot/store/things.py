"""The queries for things. Each change is a version, so one undo and one prune serve every kind."""

from collections.abc import Iterator
from typing import Any

from peewee import SQL, SqliteDatabase

from ircbot.store.errors import explained
from ircbot.store.models import ThingRow
from ircbot.store.records import Change, StoredThing, ThingKey


def newest_first(database: SqliteDatabase, *conditions: Any) -> Iterator[StoredThing]:
    """It reads no more rows than are asked for."""
    query = ThingRow.select().where(*conditions).order_by(SQL("rowid DESC"))
    with explained():
        for row in database.execute(query):
            yield StoredThing(ThingKey(*row[:4]), *row[4:6])


def write(database: SqliteDatabase, change: Change) -> None:
    """The statements are not built anew for each, since a file can hold ten thousand sheets."""
    for statement, values in _statements(change):
        database.execute_sql(statement, values)


def _statements(change: Change) -> Iterator[tuple[str, tuple[object, ...]]]:
    latest = "channel = ? AND until = 0 AND game = ? AND kind = ? AND id = ?"
    insert = "INSERT INTO thing VALUES (?, ?, ?, ?, ?, ?, ?, 0)"
    for key, thing in change.library.items():
        yield f"DELETE FROM thing WHERE {latest}", key
        if thing:
            yield insert, (*key, thing.version, thing.body, 0)
    for revision in change.revisions:
        for key, thing in revision.things.items():
            yield f"UPDATE thing SET until = ? WHERE {latest}", (revision.serial, *key)
            if thing:
                yield insert, (*key, thing.version, thing.body, revision.serial)
    for serial in change.undoes:
        undone = change.revisions[-1].channel, serial
        yield "DELETE FROM thing WHERE channel = ? AND until = 0 AND serial = ?", undone
        yield "UPDATE OR REPLACE thing SET until = 0 WHERE channel = ? AND until = ?", undone
