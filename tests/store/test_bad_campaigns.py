"""A campaign's file is someone else's input. A bad one is blamed, and the store is never locked."""

import gzip
import sqlite3
import tracemalloc
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from ircbot.config import Config
from ircbot.engine import Refusal
from ircbot.store.moving import importing, screening
from ircbot.store.upkeep import is_in_upkeep
from ircbot.table.importing import import_campaign
from tests.support.table import GAMES, Table

EXPORTS = Path(__file__).parent.parent / "campaigns"
LAST = "id = (SELECT MAX(id) FROM revision WHERE serial)"
WREN = "kind = 'pilot' AND id = 'wren'"
ENDLESS = "WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT n FROM r"


@pytest.fixture
def edited(tmp_path):
    def edit(script, version=5):
        file = tmp_path / "given.campaign"
        file.write_bytes(gzip.decompress((EXPORTS / f"format{version}.campaign.gz").read_bytes()))
        with closing(sqlite3.connect(file)) as database:
            database.create_function("pack", 1, lambda text: zlib.compress(text.encode()))
            database.create_function("unpack", 1, lambda data: zlib.decompress(data).decode())
            database.create_function("bomb", 1, lambda n: zlib.compress(b" " * n), deterministic=True)  # fmt: skip
            database.executescript(script)
        return file

    return edit


def refusal(table, file):
    """Another program holds the write lock, so any try for it would be refused as locked."""
    with closing(sqlite3.connect(table.path)) as other, pytest.raises(Refusal) as caught:
        other.execute("BEGIN IMMEDIATE")
        import_campaign(table.store, GAMES, file, "#new")
    assert str(caught.value).startswith(f"{file} ")
    assert str(caught.value).endswith("Nothing was imported.")
    return str(caught.value)


def in_state(change):
    return f"UPDATE revision SET round_ends = NULL, state = pack({change.format('unpack(state)')}) WHERE {LAST}"  # fmt: skip


@pytest.mark.parametrize("version", [3, 4, 5])
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (f"DROP TABLE talk; CREATE VIEW talk AS {ENDLESS}", "its tables"),
        (f"CREATE TRIGGER t AFTER UPDATE ON revision BEGIN {ENDLESS}; END", "its tables"),
        ("ALTER TABLE person ADD COLUMN more AS (zeroblob(900000000))", "its tables"),
        ("PRAGMA user_version = 0", "its tables"),
        ("PRAGMA user_version = 99", "newer release"),
        ("UPDATE revision SET serial = 'x' WHERE id = 2", "a revision row"),
        ("UPDATE revision SET serial = 9223372036854775807 WHERE id = 2", "a revision row"),
        ("UPDATE revision SET id = 1000000 WHERE id = 2", "one whole table"),
        ("UPDATE revision SET channel = '#other' WHERE id = 2", "one whole table"),
        ("INSERT INTO draft VALUES ('#a', 'x', ''), ('#b', 'x', '')", "one whole table"),
        ("DELETE FROM revision", "one whole table"),
        ("UPDATE revision SET record = pack('[1]') WHERE id = 2", "damaged"),
        ("UPDATE revision SET state = pack('[1,7]') WHERE id = 2", "line 2"),
        ("UPDATE revision SET round_ends = x'00' WHERE id = 2", "damaged"),
        ("UPDATE person SET id = 'admin' WHERE rowid = 1", "people"),
        ("UPDATE person SET userhost = 'mara' WHERE rowid = 1", "people"),
        ("UPDATE talk SET text = CAST(x'ff' AS TEXT)", "its talk"),
    ],
)
def test_a_fault_in_any_format(table, edited, script, cause, version):
    assert cause in refusal(table, edited(script, version))


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (f"UPDATE thing SET body = '{{' WHERE {WREN}", '"pilot" "wren"'),
        (f"UPDATE thing SET body = json_set(body, '$.body', 'x') WHERE {WREN}", '"wren"'),
        (f"UPDATE thing SET version = 99 WHERE {WREN}", "newer release"),
        (f"UPDATE thing SET game = 'chess' WHERE {WREN}", 'played "chess"'),
        (f"UPDATE thing SET channel = '#other' WHERE {WREN} AND channel = ''", '"wren"'),
        ("UPDATE thing SET body = '[]' WHERE kind = 'note'", '"note"'),
        ("UPDATE thing SET kind = 'spell' WHERE kind = 'macro'", '"spell"'),
        ("UPDATE thing SET body = json_set(body, '$.started', 1e99) WHERE kind = 'session'", '"session"'),
        ("UPDATE thing SET body = json_set(body, '$.dice', 'x') WHERE kind = 'table'", '"table"'),
        (in_state("json_remove({}, '$[1].campaigns')"), "of its history"),
        (in_state("json_set({}, '$[1].fight.body.units', json('[]'))"), "its latest fight"),
        ("INSERT INTO seal SELECT channel, 9, 'xyz', '', '', 0, 1 FROM revision LIMIT 1", "sealed dice"),
    ],
)  # fmt: skip
def test_a_fault_in_what_it_holds(table, edited, script, cause):
    assert cause in refusal(table, edited(script))


@pytest.mark.parametrize("version", [4, 5])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("record = bomb(20000000) WHERE id = 2", "a line that unpacks"),
        ("state = bomb(20000000) WHERE id = 2", "a line that unpacks"),
        ("round_ends = bomb(20000000) WHERE id = 2", "a line that unpacks"),
        ("record = bomb(900000), state = bomb(900000), round_ends = NULL", "times its size"),
    ],
)
def test_one_that_unpacks_to_too_much(table, edited, monkeypatch, change, cause, version):
    monkeypatch.setattr(screening, "MAX_VALUE_BYTES", 1_000_000)
    file = edited(f"UPDATE revision SET {change}", version)
    tracemalloc.start()
    words, (_, most) = refusal(table, file), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert cause in words
    assert most < 10_000_000


def test_one_that_is_too_large(table, edited, monkeypatch):
    monkeypatch.setattr(screening, "MAX_FILE_BYTES", 1000)
    assert "over 1,000 bytes" in refusal(table, edited(""))


def test_it_brings_no_link_no_untold_line_and_no_seed_that_is_in_use(table, edited):
    own = "(SELECT MIN(channel) FROM revision)"
    file = edited(f"""
        INSERT INTO thing VALUES ({own}, '', 'link', '#mecha', 1, '{{"id":"#mecha"}}', 0, 0);
        INSERT INTO seal VALUES ({own}, 9, '00', '', '', 0, 0);
        UPDATE revision SET untold = '[0]'
    """)
    import_campaign(table.store, GAMES, file, "#new")
    assert not list(table.store.things(None, "link"))
    assert not table.store.untold("#new")
    assert all(seal.opened for seal in table.store.extras.seals("#new"))


def test_someone_who_first_speaks_during_an_import_keeps_their_seat(new_table, edited, monkeypatch):
    table, change_ids, locks = new_table(seed=1), importing._change_ids, []
    table.say("<Mara> !game pilz")

    def meanwhile(*arguments):
        locks.append(is_in_upkeep(table.path))
        other = Table(table.path, seed=1)
        other.say("<Ann> !macro bolt d6")
        other.store.close()
        change_ids(*arguments)

    monkeypatch.setattr(importing, "_change_ids", meanwhile)
    import_campaign(table.store, GAMES, edited(""), "#new")
    assert locks == [False, False]
    there = Table(table.path, 1, Config(channels={"#new": ""}))
    assert "Wren" in there.say("<Ann> !sheet")
    there.store.close()
