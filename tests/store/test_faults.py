"""A store that is locked, read-only, full, damaged or too new says so, and loses nothing."""

import sqlite3
import zlib
from contextlib import closing

import pytest
from peewee import SqliteDatabase

from ircbot.store import Store, StoreError, migrations, versions
from tests.mjmecha.arena import NEXT_ROUND
from tests.support.table import Table

PICK = "<Ann> !pick core"


def fails(table, cause):
    table.dice.left = [1, *NEXT_ROUND]
    before = table.store.state("#mecha")
    [said] = table.console.feed(PICK)
    assert cause in said
    assert said.endswith("Nothing was changed.")
    assert table.store.state("#mecha") == before


def goes_on(table):
    assert "Round 2" in table.say(PICK, dice=[1, *NEXT_ROUND])


def test_a_locked_store(asked):
    with closing(sqlite3.connect(asked.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        fails(asked, "locked")
        assert "Where does it land" in asked.say("<Ann> !status")
    goes_on(asked)


def test_a_read_only_store(asked):
    asked.store._db.pragma("query_only", 1)
    fails(asked, "read-only")
    asked.store._db.pragma("query_only", 0)
    goes_on(asked)


def test_a_full_store(asked):
    database = asked.store._db
    database.pragma("max_page_count", database.pragma("page_count"))
    assert any("full" in asked.say(f"<Mara> !clock {minutes}") for minutes in range(1, 99))
    fails(asked, "full")
    database.pragma("max_page_count", 10**6)
    goes_on(asked)


def rewrite_state(table, change):
    serial, state = table.store.state("#mecha")
    table.store._db.execute_sql(
        "UPDATE revision SET state = ? WHERE serial = ?", (change(state), serial)
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda state: b"rubbish", "damaged"),
        (lambda state: zlib.compress(state[:50]), "damaged"),
        (lambda state: zlib.compress(b"[99" + state[2:]), "newer release"),
        (
            lambda state: zlib.compress(state.replace(b'"version":1', b'"version":99')),
            "newer release",
        ),
    ],
)
def test_a_table_that_is_damaged_or_too_new(asked, change, cause):
    rewrite_state(asked, change)
    assert cause in asked.say(PICK)


def test_a_file_that_is_no_store_is_left_as_it_is(tmp_path):
    path = tmp_path / "notes.db"
    path.write_bytes(b"my campaign notes" * 100)
    with pytest.raises(StoreError, match=r"notes\.db: .*not a database"):
        Store(path)
    assert path.read_bytes() == b"my campaign notes" * 100


def test_a_store_from_a_newer_release_is_left_as_it_is(asked):
    asked.store._db.user_version = 99
    asked.store.close()
    before = asked.path.read_bytes()
    with pytest.raises(StoreError, match="newer release"):
        Store(asked.path)
    assert asked.path.read_bytes() == before


def test_two_referees_on_one_store_never_build_on_the_same_state(asked, monkeypatch):
    other, commit = Table(asked.path), asked.store.commit

    def overtaken(change):
        other.say("<Mara> !clock 1")
        commit(change)

    monkeypatch.setattr(asked.store, "commit", overtaken)
    assert "at the same moment" in asked.say("<Mara> !clock 2")
    assert asked.state.clock == 60
    other.store.close()


@pytest.mark.parametrize("breaks", [False, True])
def test_a_migration_takes_a_backup_and_is_all_or_nothing(asked, breaks):
    def add_column(database):
        database.execute_sql("ALTER TABLE person ADD COLUMN colour TEXT")
        if breaks:
            raise RuntimeError

    database, released = SqliteDatabase(asked.path), len(migrations.MIGRATIONS)
    try:
        migrations.migrate(database, asked.path, (*migrations.MIGRATIONS, add_column))
    except RuntimeError:
        assert breaks
    assert database.user_version == released + (not breaks)
    assert ("colour" in [column.name for column in database.get_columns("person")]) != breaks
    database.close()
    with Store(asked.path.with_name(f"{asked.path.name}.format{released}.bak")) as backup:
        assert backup.state("#mecha") == asked.store.state("#mecha")


def test_old_json_goes_through_each_later_upgrade():
    upgrades = (lambda old: [*old, 2], lambda old: [*old, 3])
    assert [versions.decode("[0]", list[int], v, upgrades) for v in (1, 2, 3)] == [
        [0, 2, 3],
        [0, 3],
        [0],
    ]
