"""Talk that someone takes out is in none of the store's files, while the bot still runs."""

import sqlite3
from contextlib import closing

import pytest

from ircbot.store import pruning
from ircbot.store.files import files_of
from tests.net.fake_link import FakeLink


@pytest.fixture
def talked(tmp_path):
    link = FakeLink(tmp_path / "store.db")
    link.come_online("Mara", "Ann", "Cy")
    link.say("Mara", "!game mjmecha; session start")
    for number in range(300):
        link.say("Ann", f"Line {number} is for the log.")
        link.say("Cy", f"Quicksilver {number}, " * (1 + number % 30))
    assert is_on_disk(link)
    yield link
    link.store.close()


def is_on_disk(link):
    files = (file for file in files_of(link.store.path) if file.suffix in (".db", ".db-wal"))
    return any(b"Quicksilver" in file.read_bytes() for file in files)


def test_at_once(talked):
    talked.say("Cy", "!session forget me")
    assert not is_on_disk(talked)
    assert len(talked.store.talk.of("#mecha", 1)) == 300
    talked.say("Ann", "!session forget me")
    assert b"for the log" not in talked.store.path.read_bytes()
    pruning.prune(talked.store)
    assert not talked.store.database.execute_sql("SELECT * FROM talk").fetchall()


def test_or_as_soon_as_a_reader_is_done(talked):
    with closing(sqlite3.connect(talked.store.path)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM talk").fetchone()
        talked.say("Cy", "!session forget me")
        assert "is removed" in " ".join(talked.wait(30))
        assert is_on_disk(talked)
        reader.rollback()
        talked.wait(1)
        talked.receive("PING :any")
        assert not is_on_disk(talked)
