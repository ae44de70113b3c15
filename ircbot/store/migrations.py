"""Brings a store's tables up to date. SQLite's `user_version` counts the steps that it has had."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from peewee import SqliteDatabase

from ircbot.store.errors import StoreError
from ircbot.store.files import keep_private

Migration = Callable[[SqliteDatabase], None]


def _first_tables(database: SqliteDatabase) -> None:
    for statement in (
        """CREATE TABLE sheet (
            channel TEXT NOT NULL, game TEXT NOT NULL, kind TEXT NOT NULL,
            folded_name TEXT NOT NULL, version INTEGER NOT NULL, body TEXT NOT NULL,
            PRIMARY KEY (channel, game, kind, folded_name))""",
        """CREATE TABLE person (
            id TEXT PRIMARY KEY, nick TEXT NOT NULL, userhost TEXT NOT NULL,
            account TEXT NOT NULL, channel TEXT NOT NULL)""",
        """CREATE TABLE revision (
            id INTEGER PRIMARY KEY, channel TEXT NOT NULL, serial INTEGER,
            fight INTEGER NOT NULL, undoable INTEGER NOT NULL, undone INTEGER NOT NULL,
            rolled INTEGER NOT NULL, time REAL NOT NULL, record TEXT NOT NULL, state BLOB,
            round_ends BLOB)""",
        # Being unique, it also stops two writers from building on the same state.
        "CREATE UNIQUE INDEX revision_serial ON revision (channel, serial)",
        "CREATE INDEX revision_fight ON revision (channel, fight)",
        "CREATE INDEX revision_rolled ON revision (channel, rolled)",
        """CREATE TABLE draft (
            channel TEXT NOT NULL, person TEXT NOT NULL, body TEXT NOT NULL,
            PRIMARY KEY (channel, person))""",
        "CREATE TABLE channel (name TEXT PRIMARY KEY, key TEXT)",
        "CREATE TABLE board (channel TEXT PRIMARY KEY, token TEXT NOT NULL UNIQUE)",
    ):
        database.execute_sql(statement)


def _log_entries(database: SqliteDatabase) -> None:
    from ircbot.store import format2  # A store that is up to date does not pay for it.

    format2.migrate(database)


def _campaign_tables(database: SqliteDatabase) -> None:
    for statement in (
        """CREATE TABLE deed (
            id INTEGER PRIMARY KEY, channel TEXT NOT NULL, game TEXT NOT NULL,
            folded_name TEXT NOT NULL, kind TEXT NOT NULL, serial INTEGER NOT NULL,
            session INTEGER NOT NULL, fight INTEGER NOT NULL, kills INTEGER NOT NULL,
            text TEXT NOT NULL)""",
        "CREATE INDEX deed_sheet ON deed (channel, game, folded_name)",
        "CREATE INDEX deed_kind ON deed (channel, game, kind)",
        "CREATE TABLE link (side TEXT PRIMARY KEY, channel TEXT NOT NULL)",
        """CREATE TABLE prep (
            channel TEXT NOT NULL, person TEXT NOT NULL, token TEXT NOT NULL UNIQUE,
            expires REAL NOT NULL, PRIMARY KEY (channel, person))""",
        "ALTER TABLE revision ADD COLUMN pruned INTEGER",
    ):
        database.execute_sql(statement)


def _dice_tables(database: SqliteDatabase) -> None:
    for statement in (
        """CREATE TABLE saved (
            channel TEXT NOT NULL, kind TEXT NOT NULL, person TEXT NOT NULL, name TEXT NOT NULL,
            body TEXT NOT NULL, PRIMARY KEY (channel, kind, person, name))""",
        """CREATE TABLE luck (
            channel TEXT NOT NULL, speaker TEXT NOT NULL, sides INTEGER NOT NULL,
            dice INTEGER NOT NULL, total INTEGER NOT NULL,
            PRIMARY KEY (channel, speaker, sides))""",
        """CREATE TABLE seal (
            channel TEXT NOT NULL, number INTEGER NOT NULL, seed TEXT NOT NULL,
            digest TEXT NOT NULL, stirs TEXT NOT NULL, thrown INTEGER NOT NULL,
            opened INTEGER NOT NULL, PRIMARY KEY (channel, number))""",
        """CREATE TABLE sealed_dice (
            channel TEXT NOT NULL, number INTEGER NOT NULL, first INTEGER NOT NULL,
            nick TEXT NOT NULL, faces TEXT NOT NULL, PRIMARY KEY (channel, number, first))""",
    ):
        database.execute_sql(statement)


def _things(database: SqliteDatabase) -> None:
    from ircbot.store import format5

    format5.migrate(database)


#: Add to the end, and never edit a step that has been released.
MIGRATIONS: tuple[Migration, ...] = (
    _first_tables,
    _log_entries,
    _campaign_tables,
    _dice_tables,
    _things,
)


def migrate(database: SqliteDatabase, path: Path, steps: Sequence[Migration] = MIGRATIONS) -> None:
    version = database.user_version
    if version > len(steps):
        raise StoreError(
            f"The store is from a newer release (format {version}; this one reads up to "
            f"{len(steps)}). Upgrade mecha-ircbot."
        )
    if version == len(steps):
        return
    if version:
        copy(database, path.with_name(f"{path.name}.format{version}.bak"))
    with database.atomic("IMMEDIATE"):
        # Read again under the lock: another process may have got here first.
        version = database.user_version
        if not version and database.get_tables():
            raise StoreError("The store's file is a database of some other program.")
        for step in steps[version:]:
            step(database)
        database.user_version = len(steps)


def copy(database: SqliteDatabase, to: Path) -> None:
    """A whole copy, even while another process writes. Copying the file would miss its WAL."""
    keep_private(to)
    with closing(sqlite3.connect(to)) as target:
        database.connection().backup(target)
