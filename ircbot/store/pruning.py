"""Drops what only a deep `!undo` needs. It works in short transactions, beside a running bot."""

import json
from itertools import groupby
from typing import Any, NamedTuple

from peewee import SqliteDatabase

from ircbot.store.database import Store
from ircbot.store.errors import explained
from ircbot.store.packing import pack, unpack

#: So many of each table's latest lines can still be undone, and all of its latest fight.
KEPT_STEPS = 100
_ROWS_AT_ONCE = 200
_ONLY_FOR_UNDO = ("decisions", "sheets", "deleted_sheets", "secret_rolls")


class _Row(NamedTuple):
    id: int
    fight: int
    undone: bool
    record: bytes
    state: bytes | None
    round_ends: bytes | None


def prune(store: Store) -> int:
    """Returns how many revisions it pruned."""
    database, pruned = store.database, 0
    with explained():
        for channel in store.channels_by_activity():
            while batch := _next_batch(database, channel):
                writes = [write for run in batch for write in _writes(store, channel, run)]
                with database.atomic("IMMEDIATE"):
                    for statement, values in writes:
                        database.execute_sql(statement, values)
                pruned += len(writes)
        database.execute_sql("VACUUM")
        database.execute_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    return pruned


def _next_batch(database: SqliteDatabase, channel: str) -> list[list[_Row]]:
    """The oldest that are due, in runs of one fight each.

    A fight is pruned only once all of it is due, and a revision only if it is not the state that
    undoing the oldest kept line goes back to.
    """
    standing = "channel = :channel AND undoable AND NOT undone"
    first_kept = database.execute_sql(
        f"""SELECT MIN(id) FROM (
            SELECT * FROM (SELECT id FROM revision WHERE {standing} ORDER BY id DESC LIMIT :kept)
            UNION ALL SELECT MIN(id) FROM revision WHERE channel = :channel
                AND fight = (SELECT NULLIF(MAX(fight), 0) FROM revision WHERE {standing}))""",
        {"channel": channel, "kept": KEPT_STEPS},
    ).fetchone()[0]
    rows = database.execute_sql(
        """WITH kept (id) AS (
            SELECT MAX(id) FROM revision WHERE channel = :channel AND id < :first AND serial)
        SELECT id, fight, undone, record, state, round_ends FROM revision
        WHERE channel = :channel AND pruned IS NULL AND untold IS NULL
            AND id < (SELECT id FROM kept)
            AND (NOT fight OR fight NOT IN (SELECT fight FROM revision
                WHERE channel = :channel AND id >= (SELECT id FROM kept)))
        ORDER BY id LIMIT :most""",
        {"channel": channel, "first": first_kept, "most": _ROWS_AT_ONCE},
    ).fetchall()
    return [list(run) for _, run in groupby(map(_Row._make, rows), lambda row: row.fight)]


def _writes(store: Store, channel: str, rows: list[_Row]) -> list[tuple[str, tuple[Any, ...]]]:
    fight = rows[0].fight
    last = store.last_state_in_fight(channel, fight) if fight else None
    endings = _endings(store.database, channel, fight) if fight else ()
    writes: list[tuple[str, tuple[Any, ...]]] = []
    playing: dict[int, str] = {}
    for row in rows:
        if row.undone:  # No log or report shows it.
            writes.append(("DELETE FROM revision WHERE id = ?", (row.id,)))
            continue
        state, ends = (
            (row.state, row.round_ends) if row.id in endings else _without_state(row, last)
        )
        statement = (
            "UPDATE revision SET pruned = 1, record = ?, state = ?, round_ends = ? WHERE id = ?"
        )
        writes.append((statement, (_trimmed(row.record, playing), state, ends, row.id)))
    return writes


def _endings(database: SqliteDatabase, channel: str, fight: int) -> tuple[int, ...]:
    """The revisions whose states say how the fight ended, to a recap and to a report."""
    ids: tuple[int, ...] = database.execute_sql(
        """SELECT MAX(id), MAX(CASE WHEN undoable THEN id END) FROM revision
        WHERE channel = ? AND fight = ? AND serial AND NOT undone""",
        (channel, fight),
    ).fetchone()
    return ids


def _without_state(row: _Row, last: bytes | None) -> tuple[bytes | None, bytes | None]:
    """Its state stays only if its rounds are of another version than the fight's last state."""
    if not row.round_ends or not row.state or not last:
        return None, None
    own = unpack(row.state)
    if _version_of_fight(own) != _version_of_fight(last):
        return row.state, row.round_ends
    return None, pack(unpack(row.round_ends, own), like=last)


def _version_of_fight(state: bytes) -> object:
    return (json.loads(state)[1].get("fight") or {}).get("version")


def _trimmed(packed: bytes, playing: dict[int, str]) -> bytes:
    """A log shows the entries, and a report the faces of the rolls and whose they were.

    `playing` is who plays each unit, as far as the entries so far have said.
    """
    record = json.loads(unpack(packed))
    record = {key: value for key, value in record.items() if key not in _ONLY_FOR_UNDO}
    # A session's log goes by a command's own dice, whose round is 0.
    record["dice"] = [roll for roll in record.get("dice", ()) if not roll[0][0]]
    if "start" in record:
        record["start"] |= {"fight": None, "record": None}
    for entry in record.get("entries", ()):
        named = zip(entry.pop("units", ()), entry.pop("players", ()), strict=False)
        if news := {unit: person for unit, person in named if playing.get(unit) != person}:
            entry["units"], entry["players"] = list(news), list(news.values())
            playing |= news
        for key in ("brief", "victims", "spoken", "asked", "hurt"):
            entry.pop(key, None)
    kept = {key: value for key, value in record.items() if value}
    return pack(json.dumps(kept, separators=(",", ":"), ensure_ascii=False).encode())
