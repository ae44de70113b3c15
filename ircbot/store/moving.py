"""Carries one channel's table to another store.

The file in between is itself a store, of that channel alone. So it has a store's format number, and
an older one is brought up to date by the same migrations.
"""

import json
import re
import shutil
import tempfile
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from operator import itemgetter
from pathlib import Path
from typing import Any

from peewee import SqliteDatabase

from ircbot.store.database import Store
from ircbot.store.errors import StoreError, explained
from ircbot.store.packing import pack, unpack

#: SQLite's mark for a kind of file: "Mech", at this place in its header.
_APPLICATION_ID, _HEADER_PLACE = b"Mech", slice(68, 72)
#: Besides revisions. The addresses of pages stay, and so do links, which name channels here.
_TABLES = ("thing", "talk", "unlogged", "draft", "luck")
_SEAL_TABLES = ("seal", "sealed_dice")
_PERSON_ID = re.compile(rb"[0-9a-f]{12}")

Row = dict[str, Any]


def export_campaign(store: Store, channel: str, to: Path) -> None:
    """It has the library's sheets too, since the table may rely on any of them."""
    if to.is_file() and to.stat().st_size and not _is_campaign(to):
        raise StoreError(f"{to} exists, and is no campaign. Name another file.")
    with tempfile.TemporaryDirectory() as folder, explained():
        with Store(Path(folder, "campaign")) as made:
            source, target = store.database, made.database
            with source.atomic(), target.atomic():
                _export(source, target, channel)
            target.application_id = int.from_bytes(_APPLICATION_ID)
            target.journal_mode = "delete"
        shutil.copyfile(made.path, to)


def import_campaign(store: Store, file: Path, channel: str, *, as_strangers: bool = False) -> str:
    """Returns its channel, which with "" is the one that it had. It adds all or nothing."""
    if not _is_campaign(file):
        raise StoreError(f"{file} is no campaign. Make one with: ircbot campaign export")
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile(file, Path(folder, file.name)))
        try:
            with Store(copy) as given, explained(), store.database.atomic("IMMEDIATE"):
                (own,) = given.channels_by_activity()
                _import(given.database, store.database, channel or own, as_strangers)
        except (ValueError, LookupError, TypeError) as error:
            raise StoreError(f"{file} is damaged, so nothing was imported.") from error
        except StoreError as error:
            raise StoreError(str(error).replace(str(copy), str(file))) from error
    return channel or own


def _is_campaign(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(_HEADER_PLACE.stop)[_HEADER_PLACE] == _APPLICATION_ID


def _export(source: SqliteDatabase, target: SqliteDatabase, channel: str) -> None:
    ids: list[int] = []
    mentioned: set[bytes] = set()
    for row in _rows(source, "revision", channel):
        ids.append(row["id"])
        for packed in filter(None, (row["record"], row["state"])):
            mentioned.update(_PERSON_ID.findall(unpack(packed)))
        _insert(target, "revision", row | {"id": len(ids), "untold": None})
    if not ids:
        raise StoreError(f"{channel} has no table.")
    for table in _TABLES:
        for row in _rows(source, table, channel):
            mentioned.update(_PERSON_ID.findall(str(row).encode()))
            if row.get("kind") != "link":
                _insert(target, table, _renumbered(row, lambda old: bisect_right(ids, old)))
    _export_seals(source, target, channel)
    _export_library(source, target)
    for row in _rows(source, "person"):
        if row["id"].encode() in mentioned:
            _insert(target, "person", row | {"channel": channel})


def _export_library(source: SqliteDatabase, target: SqliteDatabase) -> None:
    campaigns = json.loads(unpack(_latest_state(target)))[1].get("campaigns", {})
    for row in _rows(source, "thing", ""):
        if row["game"] in campaigns:
            _insert(target, "thing", row)


def _export_seals(source: SqliteDatabase, target: SqliteDatabase, channel: str) -> None:
    """The seed of one that is still sealed must not leave this store."""
    opened = {row["number"] for row in _rows(source, "seal", channel) if row["opened"]}
    for table in _SEAL_TABLES:
        for row in _rows(source, table, channel):
            if row["number"] in opened:
                _insert(target, table, row)


def _import(source: SqliteDatabase, target: SqliteDatabase, channel: str, strangers: bool) -> None:
    # Mere rolls there are no table, and must not stand in the way.
    target.execute_sql("DELETE FROM luck WHERE channel = ?", [channel])
    carried = (*_TABLES, *_SEAL_TABLES)
    if any(next(_rows(target, table, channel), None) for table in ("revision", *carried)):
        raise StoreError(f"{channel} already has a table or sheets here. Choose another --channel.")
    new_ids = _import_people(source, target, channel, strangers)

    def with_new_ids(data: bytes) -> bytes:
        return _PERSON_ID.sub(lambda match: new_ids.get(match[0], match[0]), data)

    offset = target.execute_sql("SELECT IFNULL(MAX(id), 0) FROM revision").fetchone()[0]
    for row in _rows(source, "revision"):
        record = pack(with_new_ids(unpack(row["record"])))
        row |= {"id": row["id"] + offset, "channel": channel, "record": record}
        _insert(target, "revision", row | _with_state_changed(source, row, with_new_ids))
    for table in carried:
        for row in (one for one in _rows(source, table) if one["channel"]):
            texts = (column for column, value in row.items() if isinstance(value, str))
            row |= {column: with_new_ids(row[column].encode()).decode() for column in texts}
            row |= {"channel": channel} | ({"id": None} if table == "talk" else {})
            _insert(target, table, _renumbered(row, lambda old: old + offset))
    _import_library(source, target, channel)


def _import_people(
    source: SqliteDatabase, target: SqliteDatabase, channel: str, strangers: bool
) -> dict[bytes, bytes]:
    """The id that each has here, where this store already knows them by another."""

    def identity(person: Row) -> object:
        return person["account"].lower() or (person["userhost"], person["nick"].lower())

    here = list(_rows(target, "person"))
    known, taken = {identity(one): one["id"] for one in here}, {one["id"] for one in here}
    new_ids = {}
    for person in (one for one in _rows(source, "person") if one["id"] not in taken):
        if not strangers and identity(person) in known:
            new_ids[person["id"].encode()] = known[identity(person)].encode()
        else:
            unknown = {"userhost": f"(moved {person['id']})", "account": ""} if strangers else {}
            _insert(target, "person", person | {"channel": channel} | unknown)
    return new_ids


def _import_library(source: SqliteDatabase, target: SqliteDatabase, channel: str) -> None:
    """This library is left alone. A sheet that it lacks, or has otherwise, becomes the channel's.

    It is the version before the channel's first change, so undo brings it back.
    """
    key, serials = itemgetter("game", "kind", "id"), defaultdict(list)
    library = {key(row): row for row in _rows(target, "thing", "")}
    for row in _rows(target, "thing", channel):
        serials[key(row)].append(row["serial"])
    for row in _rows(source, "thing", ""):
        if library.get(key(row)) != row and 0 not in serials[key(row)]:
            until = min(serials[key(row)], default=0)
            _insert(target, "thing", row | {"channel": channel, "until": until})


def _with_state_changed(source: SqliteDatabase, row: Row, change: Callable[[bytes], bytes]) -> Row:
    """Its rounds are packed with a state as their dictionary, and so change with it."""
    state = row["state"] and unpack(row["state"])
    changed = {"state": state and pack(change(state))}
    if row["round_ends"]:
        like = state or unpack(_latest_state(source, f"fight = {int(row['fight'])} AND undoable"))
        changed["round_ends"] = pack(unpack(row["round_ends"], like), like=change(like))
    return changed


def _latest_state(database: SqliteDatabase, where: str = "") -> bytes:
    also = f"AND NOT undone AND {where}" if where else ""
    query = f"SELECT state FROM revision WHERE serial {also} ORDER BY id DESC LIMIT 1"
    state: bytes = database.execute_sql(query).fetchone()[0]
    return state


def _renumbered(row: Row, new_id: Callable[[int], int]) -> Row:
    """With its references to revisions changed."""
    if row.get("kind") == "session":
        return row | {"body": json.dumps(_renumbered(json.loads(row["body"]), new_id))}
    references = (key for key in ("after_revision", "last_revision") if row.get(key) is not None)
    return row | {key: new_id(row[key]) for key in references}


def _rows(database: SqliteDatabase, table: str, channel: str | None = None) -> Iterator[Row]:
    where, values = ("", []) if channel is None else ("WHERE channel = ?", [channel])
    cursor = database.execute_sql(f"SELECT * FROM {table} {where} ORDER BY rowid", values)
    columns = [column[0] for column in cursor.description]
    return (dict(zip(columns, row, strict=True)) for row in cursor)


def _insert(database: SqliteDatabase, table: str, row: Row) -> None:
    if not all(map(str.isidentifier, row)):  # They may come from a file.
        raise ValueError(f"A column of {table}")
    columns, marks = ", ".join(row), ", ".join("?" * len(row))
    database.execute_sql(f"INSERT INTO {table} ({columns}) VALUES ({marks})", list(row.values()))
