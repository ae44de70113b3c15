"""Ways to read and write that the store's queries share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from peewee import SqliteDatabase

from ircbot.store.errors import explained

T = TypeVar("T")


def rows_of(database: SqliteDatabase, query: Any) -> list[Any]:
    with explained():
        rows: list[Any] = database.execute(query).fetchall()
    return rows


def records_of(database: SqliteDatabase, query: Any, kind: type[T]) -> list[T]:
    """Each row as a struct, by the names of its columns."""
    with explained():
        return [msgspec.convert(row, kind, strict=False) for row in query.dicts().execute(database)]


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


def empty_wal(database: SqliteDatabase) -> bool:
    """False if another program is in the way. Waiting for a reader would lock every writer out."""
    with explained():
        database.timeout, patience = 0, database.timeout
        try:
            database.execute_sql("PRAGMA wal_checkpoint(PASSIVE)")  # The bulk of it needs no lock.
            return not database.execute_sql("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        finally:
            database.timeout = patience
