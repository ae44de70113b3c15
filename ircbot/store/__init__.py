"""The SQLite file. This is the only package that imports peewee."""

from ircbot.store.database import Store
from ircbot.store.errors import StoreError, StoreLocked
from ircbot.store.records import (
    Change,
    EntryKind,
    LogEntry,
    Person,
    Reader,
    Receipt,
    Revision,
    SheetKey,
    Start,
    StoredSheet,
)

__all__ = [
    "Change", "EntryKind", "LogEntry", "Person", "Reader", "Receipt",
    "Revision", "SheetKey", "Start", "Store", "StoreError", "StoreLocked", "StoredSheet",
]  # fmt: skip
