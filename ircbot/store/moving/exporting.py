"""Writes one channel's table to a campaign's file."""

import json
import shutil
import tempfile
from bisect import bisect_right
from collections.abc import Callable
from pathlib import Path

from peewee import SqliteDatabase

from ircbot.store.database import Store
from ircbot.store.errors import StoreError, explained
from ircbot.store.files import check_may_replace, keep_private
from ircbot.store.moving.rows import (
    APPLICATION_ID,
    PERSON_ID,
    SEAL_TABLES,
    TABLES,
    Row,
    insert,
    is_campaign,
    rows,
)
from ircbot.store.packing import unpack


def export_campaign(store: Store, channel: str, to: Path) -> None:
    """It has the library's sheets too, since the table may rely on any of them."""
    check_may_replace(to, "campaign", is_campaign)
    with tempfile.TemporaryDirectory() as folder, explained():
        with Store(Path(folder, "campaign")) as made:
            source, target = store.database, made.database
            with source.atomic(), target.atomic():
                _export(source, target, channel)
            target.application_id = int.from_bytes(APPLICATION_ID)
            target.journal_mode = "delete"
        keep_private(to)
        shutil.copyfile(made.path, to)


def _export(source: SqliteDatabase, target: SqliteDatabase, channel: str) -> None:
    ids: list[int] = []
    mentioned: set[bytes] = set()
    for row in rows(source, "revision", channel):
        ids.append(row["id"])
        for packed in filter(None, (row["record"], row["state"])):
            mentioned.update(PERSON_ID.findall(unpack(packed)))
        insert(target, "revision", row | {"id": len(ids), "untold": None})
    if not ids:
        raise StoreError(f"{channel} has no table.")
    for table in TABLES:
        for row in rows(source, table, channel):
            mentioned.update(PERSON_ID.findall(str(row).encode()))
            if row.get("kind") != "link":
                insert(target, table, _renumbered(row, lambda old: bisect_right(ids, old)))
    _export_seals(source, target, channel)
    _export_library(source, target)
    for row in rows(source, "person"):
        if row["id"].encode() in mentioned:
            insert(target, "person", row | {"channel": channel})


def _export_library(source: SqliteDatabase, target: SqliteDatabase) -> None:
    latest = target.execute_sql("SELECT state FROM revision ORDER BY serial DESC LIMIT 1")
    campaigns = json.loads(unpack(latest.fetchone()[0]))[1].get("campaigns", {})
    for row in rows(source, "thing", ""):
        if row["game"] in campaigns:
            insert(target, "thing", row)


def _export_seals(source: SqliteDatabase, target: SqliteDatabase, channel: str) -> None:
    """The seed of one that is still sealed must not leave this store."""
    opened = {row["number"] for row in rows(source, "seal", channel) if row["opened"]}
    for table in SEAL_TABLES:
        for row in rows(source, table, channel):
            if row["number"] in opened:
                insert(target, table, row)


def _renumbered(row: Row, new_id: Callable[[int], int]) -> Row:
    """With its references to revisions changed."""
    if row.get("kind") == "session":
        return row | {"body": json.dumps(_renumbered(json.loads(row["body"]), new_id))}
    references = (key for key in ("after_revision", "last_revision") if row.get(key) is not None)
    return row | {key: new_id(row[key]) for key in references}
