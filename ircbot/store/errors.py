"""SQLite's failures, in words that say what to do."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
import peewee

from ircbot.engine.refusal import Refusal

_FAILURES = (peewee.DatabaseError, sqlite3.DatabaseError)
_CAUSES = {
    "locked": "The store is locked by another program. Try again in a moment.",
    "readonly": "The store is read-only. Its admin must make the file and its folder writable.",
    "full": "The store's disk is full. Its admin must free some space.",
    "disk I/O": "The store's disk is full or failing. Its admin must look at it.",
    "malformed": "The store is damaged. Its admin must restore a backup.",
    "not a database": "The store is damaged, or is not a database. Its admin must restore it.",
    "unable to open": "The store cannot be opened. Its folder must exist, and be this user's.",
    "UNIQUE": "Another program changed this table at the same moment. Try again.",
}


class StoreError(Refusal):
    """The store could not be read or written. What it held is unchanged."""


class StoreLocked(StoreError):
    """Another program is writing, so a later try may succeed."""


class StoreFull(StoreError):
    """Its disk is."""


class StoreTooNew(StoreError):
    """A later release wrote it."""


_KINDS = {"locked": StoreLocked, "full": StoreFull}


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except _FAILURES as error:
        first = _first_failure(error)
        sign = next((sign for sign in _CAUSES if sign in str(first)), "")
        cause = _CAUSES.get(sign, f"The store failed: {first}.")
        raise _KINDS.get(sign, StoreError)(cause) from error
    except msgspec.DecodeError as error:
        raise StoreError(_CAUSES["malformed"]) from error


def _first_failure(error: BaseException) -> BaseException:
    """A full disk ends the transaction, so the rollback fails too and would hide the cause."""
    while isinstance(error.__context__, _FAILURES):
        error = error.__context__
    return error
