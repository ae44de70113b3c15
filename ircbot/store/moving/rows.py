"""A campaign's file, and a store, as plain rows."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from peewee import SqliteDatabase

from ircbot.store.packing import unpack

#: SQLite's mark for a kind of file: "Mech", at this place in its header.
APPLICATION_ID, _HEADER_PLACE = b"Mech", slice(68, 72)
#: Besides revisions. The addresses of pages stay, and so do links, which name channels here.
TABLES = ("thing", "talk", "unlogged", "draft", "luck")
SEAL_TABLES = ("seal", "sealed_dice")
PERSON_ID = re.compile(rb"[0-9a-f]{12}")

Row = dict[str, Any]


class Unpacked(NamedTuple):
    """A revision's row, and what is compressed in it."""

    row: Row
    record: bytes
    state: bytes
    round_ends: bytes
    #: The state that its rounds are packed with: its own, or if that is pruned its fight's last.
    like: bytes


def is_campaign(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(_HEADER_PLACE.stop)[_HEADER_PLACE] == APPLICATION_ID


def rows(database: SqliteDatabase, table: str, channel: str | None = None) -> Iterator[Row]:
    where, values = ("", []) if channel is None else ("WHERE channel = ?", [channel])
    cursor = database.execute_sql(f"SELECT * FROM {table} {where} ORDER BY rowid", values)
    columns = [column[0] for column in cursor.description]
    return (dict(zip(columns, row, strict=True)) for row in cursor)


def insert(database: SqliteDatabase, table: str, row: Row) -> None:
    columns, marks = ", ".join(row), ", ".join("?" * len(row))
    database.execute_sql(f"INSERT INTO {table} ({columns}) VALUES ({marks})", list(row.values()))


def revisions(
    campaign: SqliteDatabase, unpack: Callable[..., bytes] = unpack
) -> Iterator[Unpacked]:
    """Oldest first."""
    standing = "SELECT fight, MAX(id) FROM revision WHERE undoable AND NOT undone GROUP BY fight"
    endings = dict(campaign.execute_sql(standing))

    @lru_cache(maxsize=1)
    def last_state(fight: int) -> bytes:
        query = "SELECT state FROM revision WHERE id = ?"
        return unpack(campaign.execute_sql(query, [endings[fight]]).fetchone()[0])

    for row in rows(campaign, "revision"):
        state = unpack(row["state"]) if row["state"] else b""
        like = (state or last_state(row["fight"])) if row["round_ends"] else b""
        ends = unpack(row["round_ends"], like) if like else b""
        yield Unpacked(row, unpack(row["record"]), state, ends, like)
