"""Ways to read and write that the store's queries share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from peewee import SqliteDatabase

from ircbot.store.errors import explained


def rows_of(database: SqliteDatabase, query: Any) -> list[Any]:
    with explained():
        rows: list[Any] = database.execute(query).fetchall()
    return rows


@contextmanager
def unsynced_transaction(database: SqliteDatabase) -> Iterator[None]:
    """For what may be lost in a power cut, and so need not wait for the disk."""
    with explained():
        database.synchronous, before = "normal", database.synchronous
        try:
            with database.atomic("IMMEDIATE"):
                yield
        finally:
            database.synchronous = before


def upsert(row: Any, /, **fields: object) -> Any:
    return row.replace(**fields)
