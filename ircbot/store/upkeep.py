"""Lets pruning, an import or a load hold the write lock for long, while other writers wait.

It says so by a file beside the store, since nothing in the store can change while it is locked.
"""

import glob
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from peewee import OperationalError, SqliteDatabase

from ircbot.store.files import beside

#: Seconds for which a mark counts. A program that was killed leaves its mark behind.
LONGEST = 300
_MARK = ".upkeep-"


@contextmanager
def upkeep(store: Path) -> Iterator[None]:
    mark = beside(store, _MARK)
    with ExitStack() as stack:
        with suppress(OSError):  # If the folder cannot be written, SQLite will say so.
            stack.enter_context(tempfile.NamedTemporaryFile(dir=mark.parent, prefix=mark.name))
        yield


def is_in_upkeep(store: Path) -> bool:
    stem = beside(store, _MARK)
    for mark in stem.parent.glob(f"{glob.escape(stem.name)}*"):
        with suppress(FileNotFoundError):
            if time.time() - mark.stat().st_mtime < LONGEST:
                return True
    return False


class PatientDatabase(SqliteDatabase):
    """For a program that has nothing else to do while it waits."""

    def begin(self, lock_type: str | None = None) -> None:
        while True:
            try:
                return super().begin(lock_type)
            except OperationalError as error:
                if "locked" not in str(error) or not is_in_upkeep(Path(self.database)):
                    raise
