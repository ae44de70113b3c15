"""The migration to format 5, in which sheets, notes and all else are versions of things.

It works on plain JSON, because today's types will move on and it must not.
"""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from peewee import SqliteDatabase

from ircbot.store.errors import StoreError
from ircbot.store.packing import pack, unpack
from ircbot.text import fold

_STATEMENTS = """
CREATE TABLE thing (
    channel TEXT NOT NULL, game TEXT NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL,
    version INTEGER NOT NULL, body TEXT NOT NULL, serial INTEGER NOT NULL, until INTEGER NOT NULL,
    PRIMARY KEY (channel, until, game, kind, id));
CREATE INDEX thing_kind ON thing (channel, until, game, kind);
CREATE TABLE address (
    channel TEXT NOT NULL, page TEXT NOT NULL, subject TEXT NOT NULL, token TEXT NOT NULL UNIQUE,
    expires REAL NOT NULL, PRIMARY KEY (channel, page, subject));
INSERT INTO address SELECT channel, 'board', '', token, 0 FROM board
    UNION ALL SELECT channel, 'prep', person, token, expires FROM prep
    UNION ALL SELECT channel, 'log', number, token, 0 FROM session WHERE token IS NOT NULL;
INSERT INTO thing SELECT *, 0, 0 FROM sheet;
INSERT INTO thing SELECT channel, '', 'link', side, 1, json_object('id', side), 0, 0 FROM link;
INSERT INTO thing SELECT channel, '', kind, LTRIM(person || ':', ':') || name, 1, json_object(
    'id', LTRIM(person || ':', ':') || name, 'name', name, 'owner', person, 'text', body), 0, 0
    FROM saved;
INSERT INTO thing SELECT channel, '', 'session', number, 1, json_object(
    'id', '' || number, 'title', title, 'started', started, 'first_fight', first_fight,
    'after_revision', after_revision, 'last_revision', last_revision), 0, 0
    FROM session ORDER BY number;
CREATE TEMP VIEW noted AS SELECT *, json_object(
    'id', SUBSTR('S', 1, secret) || number, 'secret',
    json(CASE WHEN secret THEN 'true' ELSE 'false' END),
    'owner', person, 'nick', nick, 'session', session, 'written', written) AS body FROM note;
INSERT INTO thing SELECT channel, '', 'note', json_extract(body, '$.id'), 1,
    json_set(body, '$.text', text), written, IFNULL(removed, 0) FROM noted
    WHERE removed IS NOT written ORDER BY written;
INSERT INTO thing SELECT channel, '', 'note', json_extract(body, '$.id'), 1, body, removed, 0
    FROM noted WHERE removed;
DROP VIEW noted;
ALTER TABLE unlogged ADD COLUMN is_unlogged INTEGER NOT NULL DEFAULT 1;
CREATE TEMP VIEW filed AS SELECT id,
    IFNULL('account ' || LOWER(NULLIF(account, '')), LOWER(nick) || '!' || userhost) AS speaker
    FROM person;
UPDATE talk SET speaker = IFNULL(
    (SELECT speaker FROM filed WHERE filed.id = talk.speaker), LOWER(nick) || '!' || speaker)
    WHERE speaker NOT LIKE 'account %';
UPDATE OR REPLACE unlogged SET speaker = IFNULL(
    (SELECT speaker FROM filed WHERE filed.id = unlogged.speaker), '*!' || speaker)
    WHERE speaker NOT LIKE 'account %';
DROP VIEW filed;
CREATE INDEX talk_speaker ON talk (speaker)
"""
_CREDIT_PERFORMANCE = """
UPDATE thing SET body = json_set(body, '$.earned_performance', max(0, min(
        coalesce(json_extract(body, '$.earned_performance'), 0) + ?,
        coalesce(json_extract(body, '$.performance'), 1) - 1
    )))
    WHERE channel = ? AND game = 'mechastellar' AND kind = 'unit' AND id = ? AND serial >= ?
"""
_OLD_TABLES = ("sheet", "board", "prep", "session", "link", "saved", "note", "deed")
#: Format 1 forgot a fighter's damage once a digest of these fields of its machine had changed.
_SRW_MACHINE = {
    "type": "",
    "race": "human",
    "upgrades": {},
    "functions": [],
    "resist": {},
    "attack": [],
}

Json = dict[str, Any]


def migrate(database: SqliteDatabase) -> None:
    for statement in _STATEMENTS.split(";"):
        database.execute_sql(statement)
    _deeds(database)
    for (channel,) in database.execute_sql("SELECT DISTINCT channel FROM revision").fetchall():
        _Channel(database, channel).migrate()
    _credit_performance(database)
    for table in _OLD_TABLES:
        database.execute_sql(f"DROP TABLE {table}")


def _deeds(database: SqliteDatabase) -> None:
    rows = database.execute_sql("SELECT * FROM deed ORDER BY id").fetchall()
    for row, channel, game, name, kind, serial, session, fight, kills, text in rows:
        fighter = f"{game}:{name}:"
        if kind == "deleted":
            _end(database, channel, serial, "id BETWEEN ? AND ?", fighter, f"{fighter}\U0010ffff")
        elif kind == "award":
            award = {
                "id": f"{fighter}0.{row}",
                "fighter": fighter,
                "session": session,
                "text": text,
            }
            _write(database, channel, serial, "award", award)
        else:
            result = {"id": f"{fighter}{fight}", "fighter": fighter, "result": kind, "kills": kills}
            _write(database, channel, serial, "fought", result)


def _credit_performance(database: SqliteDatabase) -> None:
    """A MechaStellar sheet did not say how much of its Performance it had been awarded."""
    awards = "SELECT * FROM deed WHERE game = 'mechastellar' AND kind = 'award'"
    for _, channel, _, name, _, serial, *_, text in database.execute_sql(awards).fetchall():
        levels = sum(map(int, re.findall("([0-9]+) Performance", text.partition("“")[0])))
        database.execute_sql(_CREDIT_PERFORMANCE, (levels, channel, name, serial))


def _write(database: SqliteDatabase, channel: str, serial: int, kind: str, thing: Json) -> None:
    _end(database, channel, serial, "kind = ? AND id = ?", kind, thing["id"])
    row = channel, kind, thing["id"], json.dumps(thing), serial
    database.execute_sql("INSERT INTO thing VALUES (?, '', ?, ?, 1, ?, ?, 0)", row)


def _end(database: SqliteDatabase, channel: str, serial: int, which: str, *values: str) -> None:
    latest = f"channel = ? AND until = 0 AND game = '' AND {which}"
    database.execute_sql(
        f"DELETE FROM thing WHERE serial = ? AND {latest}", (serial, channel, *values)
    )
    database.execute_sql(f"UPDATE thing SET until = ? WHERE {latest}", (serial, channel, *values))


class _Channel:
    """What undo needs was in each revision: sheets in its record, and counters in its state."""

    def __init__(self, database: SqliteDatabase, channel: str) -> None:
        self._db, self._channel = database, channel
        query = "SELECT game, kind, folded_name, body FROM sheet WHERE channel IN ('', ?)"
        rows = database.execute_sql(f"{query} ORDER BY channel", [channel])
        self._sheets = {(game, kind, name): body for game, kind, name, body in rows}
        self._counters: dict[str, Json] = {}

    def migrate(self) -> None:
        query = "SELECT id FROM revision WHERE channel = ? AND state IS NOT NULL ORDER BY id"
        ids = [row for (row,) in self._db.execute_sql(query, [self._channel])]
        for step, in_order in ((self._state, ids), (self._record, ids[::-1])):
            for row in in_order:
                # One that is damaged is refused when it is read, and the rest still opens.
                with suppress(StoreError, ValueError):
                    step(row)

    def _record(self, row: int) -> None:
        """Going back in time, each version gets its serial, and the one before it is added."""
        query = "SELECT serial, undone, record FROM revision WHERE id = ?"
        serial, undone, packed = self._db.execute_sql(query, [row]).fetchone()
        if b'sheets":' not in (text := unpack(packed)):
            return
        record = json.loads(text)
        written, deleted = record.pop("sheets", []), record.pop("deleted_sheets", [])
        self._db.execute_sql(
            "UPDATE revision SET record = ? WHERE id = ?", (pack(json.dumps(record).encode()), row)
        )
        oldest = "serial = 0 AND channel = ? AND game = ? AND kind = ? AND id = ?"
        for sheet, before in [] if undone else [*written, *((None, one) for one in deleted)]:
            key = (sheet or before)["key"]
            if sheet:  # If an admin has since replaced it, undo leaves it as the admin did.
                update = f"UPDATE thing SET serial = ? WHERE body = ? AND {oldest}"
                is_undoable = self._db.execute_sql(update, (serial, sheet["body"], *key)).rowcount
            else:
                is_undoable = not self._db.execute_sql(
                    f"SELECT 1 FROM thing WHERE {oldest}", key
                ).fetchone()
            if before and is_undoable:
                version = (*key, before["version"], before["body"], serial)
                self._db.execute_sql("INSERT INTO thing VALUES (?, ?, ?, ?, ?, ?, 0, ?)", version)

    def _state(self, row: int) -> None:
        columns = "serial, undoable AND NOT undone, pruned, state, round_ends"
        query = f"SELECT {columns} FROM revision WHERE id = ?"
        serial, stands, is_pruned, packed, ends = self._db.execute_sql(query, [row]).fetchone()
        state = unpack(packed)
        if not self._counters and not re.search(rb'"counters":|"machine":[1-9]', state):
            return
        version, table = json.loads(state)
        if stands:
            self._count(serial, {one["id"]: one for one in self._counters_of(table)})
        if not is_pruned and (forgotten := list(self._forgotten_wear(table))):
            for wear, name in forgotten:
                del wear[name]
            settled = json.dumps([version, table]).encode()
            values = pack(settled), ends and pack(unpack(ends, state), like=settled), row
            self._db.execute_sql(
                "UPDATE revision SET state = ?, round_ends = ? WHERE id = ?", values
            )

    def _count(self, serial: int, counters: dict[str, Json]) -> None:
        for gone in self._counters.keys() - counters.keys():
            _end(self._db, self._channel, serial, "kind = 'counter' AND id = ?", gone)
        for counter in counters.values():
            if counter != self._counters.get(counter["id"]):
                _write(self._db, self._channel, serial, "counter", counter)
        self._counters = counters

    def _counters_of(self, table: Json) -> Iterator[Json]:
        for counter in table.get("counters", ()):
            unit, game = fold(counter.get("unit", "")), table.get("game")
            fighter = f"{game}:{unit}:" if self._sheet(game, unit) else ""
            yield counter | {
                "id": f"{fighter or f'{unit}:'}{fold(counter['name'])}",
                "fighter": fighter,
            }

    def _forgotten_wear(self, table: Json) -> Iterator[tuple[Json, str]]:
        for game, campaign in table.get("campaigns", {}).items():
            for name, wear in campaign.get("wear", {}).items():
                if wear["machine"] and wear["machine"] != self._digest(game, name):
                    yield campaign["wear"], name

    def _digest(self, game: str, name: str) -> int:
        machine: Any = self._sheet(game, name, "pilot" if game == "mjmecha" else "")
        if game == "mjmecha":
            machine = self._sheet(game, fold(machine.get("mecha", "")), "mecha") or machine
        elif game == "srw":
            machine = [machine.get(field, default) for field, default in _SRW_MACHINE.items()]
        return zlib.crc32(msgspec.json.encode([machine], order="sorted"))

    def _sheet(self, game: object, name: str, kind: str = "") -> Json:
        """Of that kind, or else the one that can fight."""
        kinds = (
            (kind,)
            if kind
            else {key[1] for key in self._sheets} - {"map", "mission", "npc", "part"}
        )
        bodies = (self._sheets.get((game, one, name)) for one in sorted(kinds, reverse=True))
        sheet = json.loads(next(filter(None, bodies), "{}"))
        return {key: value for key, value in sheet.items() if key not in ("secret", "gm_notes")}
