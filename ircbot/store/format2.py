"""The migration to format 2, in which a revision holds log entries and filed dice, compressed.

Format 1 kept only the lines that were said, so this is the one place that reads facts out of the
bot's words. It works on plain JSON, because today's types will move on and it must not.
"""

import json
import re
import zlib
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from peewee import SqliteDatabase

_NEW_TABLES = (
    "ALTER TABLE revision ADD COLUMN untold TEXT",
    "CREATE INDEX revision_untold ON revision (channel) WHERE untold IS NOT NULL",
    "ALTER TABLE revision ADD COLUMN rolled_in_secret INTEGER",
    "CREATE INDEX revision_secret ON revision (channel) WHERE rolled_in_secret IS NOT NULL",
    """CREATE TABLE session (
        channel TEXT NOT NULL, number INTEGER NOT NULL, title TEXT NOT NULL, started REAL NOT NULL,
        first_fight INTEGER NOT NULL, after_revision INTEGER NOT NULL, last_revision INTEGER,
        token TEXT UNIQUE, PRIMARY KEY (channel, number))""",
    """CREATE TABLE talk (
        id INTEGER PRIMARY KEY, channel TEXT NOT NULL, session INTEGER NOT NULL,
        after_revision INTEGER NOT NULL, speaker TEXT NOT NULL, nick TEXT NOT NULL,
        is_action INTEGER NOT NULL, text TEXT NOT NULL)""",
    "CREATE INDEX talk_session ON talk (channel, session)",
    """CREATE TABLE unlogged (
        channel TEXT NOT NULL, speaker TEXT NOT NULL, PRIMARY KEY (channel, speaker))""",
    """CREATE TABLE note (
        channel TEXT NOT NULL, secret INTEGER NOT NULL, number INTEGER NOT NULL,
        session INTEGER NOT NULL, person TEXT NOT NULL, nick TEXT NOT NULL, text TEXT NOT NULL,
        written INTEGER NOT NULL, removed INTEGER, PRIMARY KEY (channel, secret, number))""",
)
_BATCH = 500
#: Format 1's games had to open each round with `Round N`, and ours numbered attacks `#N`.
_OPENING = re.compile(r"(?<=[.?]) (?=#[0-9]+ |Round [0-9]+[.,])")


class _Fight(NamedTuple):
    round: int = 0
    names: tuple[str, ...] = ()


def migrate(database: SqliteDatabase) -> None:
    for statement in _NEW_TABLES:
        database.execute_sql(statement)
    fights: dict[str, _Fight] = {}
    last = 0
    while rows := database.execute_sql(
        "SELECT id, channel, fight, record, state, round_ends FROM revision"
        " WHERE id > ? ORDER BY id LIMIT ?",
        (last, _BATCH),
    ).fetchall():
        last = rows[-1][0]
        for row, channel, number, record, state, round_ends in rows:
            try:
                fights[channel], finished = _progress(state, round_ends, fights.get(channel))
                record = _record(record, fights[channel] if number else _Fight(), finished)
            except (ValueError, zlib.error):
                continue  # It is refused as damaged when it is read, and the rest still opens.
            database.execute_sql("UPDATE revision SET record = ? WHERE id = ?", (record, row))


def _progress(state: bytes | None, ends: bytes | None, before: _Fight | None) -> tuple[_Fight, int]:
    """The fight after a revision, and how many rounds the revision finished."""
    if state is None:
        return before or _Fight(), 0
    table = zlib.decompress(state)
    body = (json.loads(table)[1].get("fight") or {}).get("body") or {}
    fight = _Fight(body.get("round", 0), tuple(u.get("name", "") for u in body.get("units", ())))
    finished = json.loads(zlib.decompressobj(zdict=table).decompress(ends)) if ends else []
    return fight, len(finished)


def _record(text: str, fight: _Fight, finished: int) -> bytes:
    record = json.loads(text)
    record["entries"] = list(_entries(record.pop("lines"), fight, finished))
    faces = record.pop("faces")
    record["dice"] = [[[0, None, "", None], faces]] if faces else []
    return zlib.compress(json.dumps(record, separators=(",", ":")).encode())


def _entries(lines: list[dict[str, Any]], fight: _Fight, finished: int) -> Iterator[dict[str, Any]]:
    now = fight.round - finished
    for (to, unspoken), run in groupby(lines, lambda line: (line.get("to"), line.get("unspoken"))):
        said = " ".join(line["text"] for line in run)
        if to:
            yield {"kind": "plain", "text": said, "round": now, "reader": [to, ""]}
            continue
        for text in _OPENING.split(said):
            heading = re.match(r"Round ([0-9]+)[.,]", text)
            opened = int(heading[1]) if heading else None
            opens = now < fight.round and opened == now + 1
            now += opens
            yield {
                "kind": "round" if opens or opened == now == 1 else "plain",
                "text": text,
                "round": now,
                "units": [number for number, name in enumerate(fight.names) if name in text],
                "unspoken": bool(unspoken),
            }
