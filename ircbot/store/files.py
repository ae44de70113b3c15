"""A store's files on disk: where they really are, and who may read them."""

import glob
import sqlite3
import stat
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from ircbot.store.errors import StoreError

OWNER_ONLY = 0o600


def beside(store: Path, ending: str) -> Path:
    """SQLite keeps its WAL beside the real file, and not beside a link to it. So do we."""
    return Path(f"{store.resolve()}{ending}")


def files_of(store: Path) -> list[Path]:
    """Those that a running bot has open."""
    return [beside(store, ending) for ending in ("", "-wal", "-shm", ".lock")]


def check_not_open_elsewhere(store: Path) -> None:
    """Under a hard link, SQLite would miss the WAL of a program that uses the other name."""
    if not store.exists() or store.stat().st_nlink == 1 or beside(store, "-wal").exists():
        return
    try:
        with closing(sqlite3.connect(store, timeout=0)) as probe:
            probe.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.Error as error:
        raise StoreError(
            "It is a hard link to a store that may be open under another name. Use that name."
        ) from error


def keep_private(file: Path) -> None:
    """Makes it if it is not there. Call it before anything secret is written to it."""
    with suppress(FileExistsError):
        file.resolve().touch(OWNER_ONLY, exist_ok=False)
    close_to_others(file)


def close_to_others(file: Path) -> None:
    """A file that only its group can read was made so on purpose, and is left alone."""
    with suppress(OSError):  # It is not there, or is not ours.
        mode = file.stat().st_mode
        if stat.S_ISREG(mode) and mode & stat.S_IRWXO:
            file.chmod(mode & OWNER_ONLY)


def keep_store_private(store: Path) -> None:
    """SQLite gives a new WAL its store's mode. An earlier release left files that all can read."""
    with suppress(OSError):  # SQLite will say what is wrong with the folder.
        keep_private(store)
    old_formats = store.parent.glob(f"{glob.escape(store.name)}.format*.bak")
    for file in (beside(store, "-wal"), beside(store, "-shm"), *old_formats):
        close_to_others(file)


def check_may_replace(file: Path, kind: str, is_one: Callable[[Path], bool]) -> None:
    """What we write replaces an earlier file of its kind, and nothing else."""
    if file.is_file() and file.stat().st_size and not is_one(file):
        raise StoreError(f"{file} exists, and is no {kind}. Name another file.")
