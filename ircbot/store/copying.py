"""Copies of a store, made with no right to write to it or its folder."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ircbot.store.database import Store
from ircbot.store.errors import StoreError, explained
from ircbot.store.files import beside, check_may_replace, check_not_open_elsewhere, keep_private


def back_up(path: Path, to: Path) -> None:
    check_may_replace(to, "backup of a store", _is_store)
    if (wal := beside(to, "-wal")).exists() and wal.stat().st_size:
        raise StoreError(f"{to} is a store that is in use. Name another file.")
    if to.exists() and beside(to, ".lock").exists():  # Nothing inside it tells it from a backup.
        raise StoreError(f"{to} is a store that a bot has run on. Name another file.")
    try:
        keep_private(to)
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
        check_not_open_elsewhere(path)
        is_whole = False
        while not is_whole:
            is_in_use, written = beside(path, "-wal").exists(), path.stat().st_mtime_ns
            with explained(), closing(_opened_to_read(path, is_in_use)) as source:
                source.backup(target)
            # A file that was not in use is read without a lock, and a bot may have started since.
            is_whole = is_in_use or written == path.stat().st_mtime_ns
    except StoreError as error:
        raise StoreError(f"{path}: {error}") from error


def _opened_to_read(path: Path, is_in_use: bool = False) -> sqlite3.Connection:
    """If nobody has it open, SQLite must be told not to make a WAL."""
    how = "mode=ro" if is_in_use else "immutable=1"
    return sqlite3.connect(f"{path.resolve().as_uri()}?{how}", uri=True)


def _is_store(file: Path) -> bool:
    """A campaign's file has a store's tables too, but an id of its own."""
    with suppress(sqlite3.Error), closing(_opened_to_read(file)) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        is_campaign = database.execute("PRAGMA application_id").fetchone()[0]
        return {"revision", "draft", "person"} <= tables and not is_campaign
    return False
