"""Keeps a second bot off a store. Two would each answer every command."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ircbot.store.errors import StoreError, StoreLocked, explained
from ircbot.store.files import beside


@contextmanager
def claim(store: Path) -> Iterator[None]:
    """It is SQLite's lock on a file beside the store, which ends however the process does."""
    with explained():
        lock = sqlite3.connect(beside(store, ".lock"), timeout=0)
    with closing(lock):
        try:
            with explained():
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
        except StoreLocked:
            raise StoreError(f"Another `ircbot run` is using {store}. Stop it first.") from None
        yield
