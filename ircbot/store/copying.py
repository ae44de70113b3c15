"""Copies of a store, made with no right to write to it or its folder."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ircbot.store.database import Store
from ircbot.store.errors import StoreError, explained


def back_up(path: Path, to: Path) -> None:
    """It replaces an earlier backup, and nothing else."""
    if to.exists() and to.stat().st_size and not _is_store(to):
        raise StoreError(f"{to} exists, and is no backup of a store. Name another file.")
    try:
        to.open("ab").close()
    except OSError as error:
        raise StoreError(f"{to} cannot be written: {error.strerror}.") from error
    with closing(sqlite3.connect(to)) as target:
        _copy(path, target)


@contextmanager
def snapshot(path: Path) -> Iterator[Store]:
    """The store as it is now, for reading."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, path.name)
        with closing(sqlite3.connect(copy)) as target:
            _copy(path, target)
        try:
            store = Store(copy)
        except StoreError as error:
            raise StoreError(str(error).replace(str(copy), str(path))) from error
        with store:
            yield store


def _copy(path: Path, target: sqlite3.Connection) -> None:
    try:
        with explained(), closing(_opened_to_read(path)) as source:
            source.backup(target)
    except StoreError as error:
        raise StoreError(f"{path}: {error}") from error


def _opened_to_read(path: Path) -> sqlite3.Connection:
    """With no WAL nobody has it open, and SQLite must be told not to make one."""
    how = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    return sqlite3.connect(f"{path.resolve().as_uri()}?{how}", uri=True)


def _is_store(file: Path) -> bool:
    """A campaign's file has a store's tables too, but an id of its own."""
    with suppress(sqlite3.Error), closing(_opened_to_read(file)) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        is_campaign = database.execute("PRAGMA application_id").fetchone()[0]
        return {"revision", "draft", "person"} <= tables and not is_campaign
    return False
