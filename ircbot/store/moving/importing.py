"""Adds a campaign that has been checked to a store.

All the work is done on the campaign's copy. The store is locked only while rows are copied in.
"""

from collections import defaultdict
from operator import itemgetter

from peewee import SqliteDatabase

from ircbot.store.database import Store
from ircbot.store.errors import StoreError, explained
from ircbot.store.moving.rows import PERSON_ID, SEAL_TABLES, TABLES, Row, insert, revisions, rows
from ircbot.store.moving.screening import reading
from ircbot.store.packing import pack
from ircbot.store.sql import empty_wal

_CARRIED = ("revision", *TABLES, *SEAL_TABLES)
#: No export has these. They would reach other channels, or foretell dice.
_NEVER_CARRIED = (
    "DELETE FROM thing WHERE game = '' AND (kind = 'link' OR channel = '')",
    "DELETE FROM seal WHERE NOT opened",
    "DELETE FROM sealed_dice WHERE number NOT IN (SELECT number FROM seal)",
    "UPDATE revision SET untold = NULL WHERE untold IS NOT NULL",
)
#: What goes into these columns in place of the file's own. `:shift` is added to revisions' ids.
_REPLACED = {
    ("revision", "id"): "id + :shift",
    ("talk", "id"): "NULL",
    ("talk", "after_revision"): "after_revision + :shift",
    ("thing", "body"): """CASE WHEN game = '' AND kind = 'session' THEN json_set(body,
        '$.after_revision', json_extract(body, '$.after_revision') + :shift,
        '$.last_revision', json_extract(body, '$.last_revision') + :shift) ELSE body END""",
}


def check_vacant(store: Store, channel: str) -> None:
    """Mere rolls there are no table, and do not stand in the way."""
    for table in set(_CARRIED) - {"luck"}:
        query = f"SELECT 1 FROM {table} WHERE channel = ? LIMIT 1"
        with explained():
            is_taken = store.database.execute_sql(query, [channel]).fetchone()
        if is_taken:
            raise StoreError(
                f"{channel} already has a table or sheets here. Choose another --channel."
            )


def add_campaign(store: Store, given: Store, channel: str, *, as_strangers: bool) -> None:
    """All or nothing. It changes `given`, which is a copy."""
    source, target = given.database, store.database
    with explained():
        library = list(rows(target, "thing", ""))
    with reading("its table"):
        source.journal_mode, source.synchronous = "memory", "off"
        with source.atomic():
            for statement in _NEVER_CARRIED:
                source.execute_sql(statement)
            _own_what_the_library_lacks(source, library, given.channels_by_activity()[0])
            if as_strangers:
                source.execute_sql(
                    "UPDATE person SET userhost = '(moved ' || id || ')', account = ''"
                )
    with explained():
        target.execute_sql("ATTACH ? AS given", [str(given.path)])
        try:
            while new_ids := _copy_in_unless_known(store, source, channel):
                with reading("its table"), source.atomic():
                    _change_ids(source, new_ids)
        finally:
            target.execute_sql("DETACH given")
        empty_wal(target)


def _own_what_the_library_lacks(source: SqliteDatabase, library: list[Row], channel: str) -> None:
    """Our library is left alone. A sheet that it lacks, or has otherwise, becomes the channel's.

    It is the version before the channel's first change, so undo brings it back.
    """
    key, serials = itemgetter("game", "kind", "id"), defaultdict(list)
    ours, theirs = {key(row): row for row in library}, list(rows(source, "thing", ""))
    source.execute_sql("DELETE FROM thing WHERE channel = ''")
    for row in rows(source, "thing"):
        serials[key(row)].append(row["serial"])
    for row in theirs:
        if ours.get(key(row)) != row and 0 not in serials[key(row)]:
            until = min(serials[key(row)], default=0)
            insert(source, "thing", row | {"channel": channel, "until": until})


def _copy_in_unless_known(store: Store, source: SqliteDatabase, channel: str) -> dict[bytes, bytes]:
    """If this store knows some of its people by other ids, it returns those and copies nothing."""
    target = store.database
    with store.together():
        if new_ids := _ids_here(source, target):
            return new_ids
        check_vacant(store, channel)
        target.execute_sql("DELETE FROM luck WHERE channel = ?", [channel])
        shift = target.execute_sql("SELECT IFNULL(MAX(id), 0) FROM revision").fetchone()[0]
        for table in (*_CARRIED, "person"):
            columns = [column.name for column in target.get_columns(table)]
            values = (
                ":channel" if one == "channel" else _REPLACED.get((table, one), one)
                for one in columns
            )
            new = "WHERE id NOT IN (SELECT id FROM main.person)" if table == "person" else ""
            target.execute_sql(
                f"INSERT INTO main.{table} ({', '.join(columns)})"
                f" SELECT {', '.join(values)} FROM given.{table} {new} ORDER BY rowid",
                {"channel": channel, "shift": shift},
            )
    return {}


def _ids_here(source: SqliteDatabase, target: SqliteDatabase) -> dict[bytes, bytes]:
    def identity(person: Row) -> object:
        return person["account"].lower() or (person["userhost"], person["nick"].lower())

    here = list(rows(target, "person"))
    known, taken = {identity(one): one["id"] for one in here}, {one["id"] for one in here}
    return {
        person["id"].encode(): known[identity(person)].encode()
        for person in rows(source, "person")
        if person["id"] not in taken and identity(person) in known
    }


def _change_ids(source: SqliteDatabase, new_ids: dict[bytes, bytes]) -> None:
    def changed(data: bytes) -> bytes:
        return PERSON_ID.sub(lambda match: new_ids.get(match[0], match[0]), data)

    for row, record, state, ends, like in revisions(source):
        source.execute_sql(
            "UPDATE revision SET record = ?, state = ?, round_ends = ? WHERE id = ?",
            (
                pack(changed(record)),
                pack(changed(state)) if state else None,
                pack(ends, like=changed(like)) if ends else None,
                row["id"],
            ),
        )
    source.connection().create_function("changed", 1, lambda text: changed(text.encode()).decode())
    for table in (*TABLES, *SEAL_TABLES):
        texts = (one.name for one in source.get_columns(table) if one.data_type == "TEXT")
        changes = ", ".join(f"{column} = changed({column})" for column in texts)
        source.execute_sql(f"UPDATE OR REPLACE {table} SET {changes}")
    for old in new_ids:
        source.execute_sql("DELETE FROM person WHERE id = ?", [old.decode()])
