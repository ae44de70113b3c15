"""Counting and copying a store's revisions. Playing 100,000 commands would take minutes."""

import sqlite3
from contextlib import closing
from pathlib import Path


def count(database: Path) -> int:
    with closing(sqlite3.connect(database)) as db:
        return db.execute("SELECT count(*) FROM revision").fetchone()[0]


def copy_to(database: Path, channels: list[str]) -> None:
    """Gives each channel the history of the one channel that is stored."""
    with closing(sqlite3.connect(database)) as db, db:
        names = (name for _, name, *_ in db.execute("PRAGMA table_info(revision)"))
        columns = ", ".join(f'"{name}"' for name in names if name not in ("id", "channel"))
        db.execute("CREATE TEMP TABLE played AS SELECT * FROM revision")
        db.execute("CREATE TEMP TABLE target (copy TEXT)")
        db.executemany("INSERT INTO target VALUES (?)", [(channel,) for channel in channels])
        # Ordered so that the channels' rows are mixed in the file, as real play leaves them.
        db.execute(
            f"INSERT INTO revision (channel, {columns})"
            f" SELECT copy, {columns} FROM played, target ORDER BY played.id, copy"
        )


def repeat(database: Path, times: int) -> None:
    """Makes the history so many times as long, with the serials and fights numbered on."""
    with closing(sqlite3.connect(database)) as db, db:
        serials, fights = db.execute("SELECT MAX(serial), MAX(fight) FROM revision").fetchone()
        names = (name for _, name, *_ in db.execute("PRAGMA table_info(revision)"))
        columns = ", ".join(f'"{name}"' for name in names if name not in ("id", "serial", "fight"))
        db.execute("CREATE TEMP TABLE played AS SELECT * FROM revision")
        db.executemany(
            f"INSERT INTO revision (serial, fight, {columns})"
            f" SELECT serial + ?, IIF(fight, fight + ?, 0), {columns} FROM played ORDER BY id",
            [(copy * serials, copy * fights) for copy in range(1, times)],
        )
