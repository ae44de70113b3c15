"""Drops what only a deep `!undo` needs. It works beside a running bot."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from peewee import SqliteDatabase, chunked

from ircbot.store.database import Store
from ircbot.store.errors import explained
from ircbot.store.packing import pack, unpack
from ircbot.store.sql import empty_wal
from ircbot.store.upkeep import upkeep

#: So many of each table's latest lines can still be undone, and all of its latest fight.
KEPT_STEPS = 100
_ROWS_AT_ONCE = 200
_ONLY_FOR_UNDO = ("decisions", "secret_rolls")


class _Row(NamedTuple):
    id: int
    fight: int
    undone: bool
    record: bytes
    state: bytes | None
    round_ends: bytes | None


def prune(store: Store) -> int:
    """Returns how many revisions it pruned. The file shrinks once no reader is in the way."""
    database, pruned, serials_kept = store.database, 0, {}
    with explained():
        for channel in store.channels_by_activity():
            first_kept, serials_kept[channel] = _first_kept(database, channel)
            for batch in _batches(database, channel, first_kept):
                runs = (list(run) for _, run in groupby(batch, lambda row: row.fight))
                writes = [write for run in runs for write in _writes(store, channel, run)]
                with database.atomic("IMMEDIATE"):
                    for statement, values in writes:
                        database.execute_sql(statement, values)
                pruned += len(writes)
        with upkeep(store.path):
            for channel, serial in serials_kept.items():
                replaced = "channel = ? AND until BETWEEN 1 AND ?"
                database.execute_sql(f"DELETE FROM thing WHERE {replaced}", (channel, serial - 1))
            database.execute_sql("DELETE FROM talk WHERE TRIM(channel) = ''")
            database.execute_sql("VACUUM")
            empty_wal(database)
    return pruned


def _first_kept(database: SqliteDatabase, channel: str) -> tuple[int, int]:
    """The id and serial of the state that undoing the oldest kept line goes back to.

    If that is in a fight, they are those of the fight's start, since a fight is kept whole.
    """
    standing = "channel = :channel AND undoable AND NOT undone"
    row = database.execute_sql(
        f"""WITH oldest_line (id) AS (SELECT MIN(id) FROM (
            SELECT * FROM (SELECT id FROM revision WHERE {standing} ORDER BY id DESC LIMIT :kept)
            UNION ALL SELECT MIN(id) FROM revision WHERE channel = :channel
                AND fight = (SELECT NULLIF(MAX(fight), 0) FROM revision WHERE {standing}))),
        state_before (id) AS (SELECT MAX(id) FROM revision
            WHERE channel = :channel AND serial AND id < (SELECT id FROM oldest_line))
        SELECT MIN(id), MIN(serial) FROM revision WHERE channel = :channel
            AND (id >= (SELECT id FROM state_before) OR fight IN (SELECT NULLIF(fight, 0)
                FROM revision WHERE channel = :channel AND id >= (SELECT id FROM state_before)))""",
        {"channel": channel, "kept": KEPT_STEPS},
    ).fetchone()
    return row[0] or 0, row[1] or 0


def _batches(database: SqliteDatabase, channel: str, before: int) -> Iterator[list[_Row]]:
    due = "channel = ? AND id < ? AND pruned IS NULL AND untold IS NULL"
    ids = database.execute_sql(
        f"SELECT id FROM revision WHERE {due} ORDER BY id", (channel, before)
    )
    for batch in chunked([row for (row,) in ids], _ROWS_AT_ONCE):
        columns, listed = ", ".join(_Row._fields), ", ".join(map(str, batch))
        rows = database.execute_sql(
            f"SELECT {columns} FROM revision WHERE id IN ({listed}) ORDER BY id"
        )
        yield list(map(_Row._make, rows))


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
