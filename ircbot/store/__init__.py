"""The SQLite file. This is the only package that imports peewee."""

from ircbot.store.database import Store
from ircbot.store.errors import StoreError, StoreLocked
from ircbot.store.records import (
    Address,
    Change,
    EntryKind,
    Forgetting,
    LogEntry,
    Person,
    Reader,
    Receipt,
    Revision,
    Seal,
    SealedDice,
    Start,
    StoredThing,
    Talk,
    ThingKey,
    Things,
)

__all__ = [
    "Address",
    "Change",
    "EntryKind",
    "Forgetting",
    "LogEntry",
    "Person",
    "Reader",
    "Receipt",
    "Revision",
    "Seal",
    "SealedDice",
    "Start",
    "Store",
    "StoreError",
    "StoreLocked",
    "StoredThing",
    "Talk",
    "ThingKey",
    "Things",
]  # fmt: skip
