"""The SQLite file. This is the only package that imports peewee."""

from ircbot.store.database import Store
from ircbot.store.errors import StoreError, StoreLocked
from ircbot.store.records import (
    Change,
    Deed,
    EntryKind,
    LogEntry,
    Note,
    Person,
    PrepPass,
    Reader,
    Receipt,
    Revision,
    SavedKey,
    Seal,
    SealedDice,
    Session,
    SheetKey,
    Start,
    StoredSheet,
    Talk,
)

__all__ = [
    "Change",
    "Deed",
    "EntryKind",
    "LogEntry",
    "Note",
    "Person",
    "PrepPass",
    "Reader",
    "Receipt",
    "Revision",
    "SavedKey",
    "Seal",
    "SealedDice",
    "Session",
    "SheetKey",
    "Start",
    "Store",
    "StoreError",
    "StoreLocked",
    "StoredSheet",
    "Talk",
]  # fmt: skip
