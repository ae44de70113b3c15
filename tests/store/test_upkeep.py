"""Pruning and importing beside a running bot refuse none of its commands."""

import os
import sqlite3
from contextlib import closing

import pytest
from peewee import OperationalError, SqliteDatabase

from ircbot.store import Change, Store, pruning, upkeep
from tests.net.fake_link import FakeLink


@pytest.fixture
def link(tmp_path):
    link = FakeLink(tmp_path / "store.db")
    link.come_online("Mara")
    link.say("Mara", "!game mjmecha")
    link.wait(30)
    yield link
    link.store.close()


@pytest.fixture
def locker(link):
    with closing(sqlite3.connect(link.store.path)) as other:
        yield other.execute("BEGIN IMMEDIATE").connection


def test_a_command_waits_as_long_as_an_import_or_a_load_takes(link):
    with Store(link.store.path) as other, other.together():
        link.say("Mara", "!clock 7m")
        assert link.wait(60) == []
    assert "7 min" in " ".join(link.wait(5))


def test_the_mark_of_a_program_that_was_killed_runs_out(link, locker):
    with upkeep.upkeep(link.store.path):
        (mark,) = link.store.path.parent.glob("*.upkeep-*")
        os.utime(mark, (0, 0))
        link.say("Mara", "!clock 7m")
        assert "locked" in " ".join(link.wait(5))


def test_the_command_line_and_the_pages_wait_too(link, locker, monkeypatch):
    begin, refusals = SqliteDatabase.begin, []

    def freed_after_two_refusals(database, lock_type=None):
        try:
            begin(database, lock_type)
        except OperationalError:
            refusals.append(lock_type)
            if len(refusals) == 2:
                locker.rollback()
            raise

    monkeypatch.setattr(SqliteDatabase, "begin", freed_after_two_refusals)
    with Store(link.store.path) as store, upkeep.upkeep(store.path):
        store.database.timeout = 0
        store.commit(Change(channels={"#new": ""}))
    assert (len(refusals), link.store.channels()) == (2, {"#new": ""})


def test_pruning_waits_for_no_reader_and_marks_its_long_lock(link):
    marked = {}
    with closing(sqlite3.connect(link.store.path)) as reader, Store(link.store.path, 1e6) as store:
        reader.execute("BEGIN").execute("SELECT * FROM revision").fetchone()
        waits = store.database.timeout

        def trace(statement):
            if "TRUNCATE" in statement and store.database.timeout:
                reader.rollback()  # Or this test would hang where it should fail.
            marked[statement] = upkeep.is_in_upkeep(store.path), store.database.timeout

        store.database.connection().set_trace_callback(trace)
        pruning.prune(store)
    assert marked["VACUUM"] == (True, waits)
    assert marked["PRAGMA wal_checkpoint(TRUNCATE)"] == (True, 0)
    assert not upkeep.is_in_upkeep(link.store.path)
