"""Commands that only read the store."""

import os
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from ircbot.store import Store, copying
from ircbot.store.claim import claim
from tests.support.irc import ircbot
from tests.support.table import GAMES, Table


@pytest.fixture
def fought(cli):
    cli("samples")
    cli("console", stdin="<Mara> !game mjmecha; play Wren; fight Wren vs Grunt; roll d6 語\n")


def test_a_backup_replaces_only_a_backup(cli, fought):
    Path("notes.txt").write_text("My notes, at some length. " * 20)
    with closing(sqlite3.connect("other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    cli("campaign", "export", "mecha", "-o", "moved")
    for name in ("notes.txt", "other.db", "moved"):
        before = Path(name).read_bytes()
        assert f"{name} exists, and is no backup" in cli("backup", name, fails=True)
        assert Path(name).read_bytes() == before
    assert "no/copy.db cannot be written" in cli("backup", "no/copy.db", fails=True)
    assert cli("backup", "copy.db") == cli("backup", "copy.db")


@contextmanager
def with_no_right_to_write(folder):
    """Root can write anywhere, so it becomes someone else for the while."""
    user = os.geteuid()
    for path in (*folder.iterdir(), folder):
        path.chmod(0o555)
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o755)


@pytest.mark.parametrize("is_in_use", [False, True])
def test_they_need_no_right_to_write(cli, fought, monkeypatch, is_in_use):
    with tempfile.TemporaryDirectory() as name, tempfile.TemporaryDirectory() as out:
        folder, commands = Path(name), [["log"], ["list"], ["show", "Wren"]]
        commands += ["backup", f"{out}/b"], ["campaign", "export", "-o", f"{out}/c"]
        Path(out).chmod(0o777)
        cli("backup", folder / "mecha.db")
        monkeypatch.chdir(folder)
        expected = [cli(*command) for command in commands]
        for written in Path(out).iterdir():
            written.unlink()
        with Store(folder / "mecha.db") as store:
            store.people() if is_in_use else store.close()
            with with_no_right_to_write(folder):
                assert [cli(*command) for command in commands] == expected


def test_output_is_utf8_whatever_the_systems_encoding(fought):
    result = ircbot("log", env=os.environ | {"PYTHONIOENCODING": "cp1252"}, encoding="utf-8")
    assert "roll d6 語" in result.stdout


@pytest.fixture
def running(cli, tmp_path):
    """A table whose every line is still in its WAL, in a folder of its own."""
    (tmp_path / "real").mkdir()
    table = Table(tmp_path / "real" / "store.db", seed=1)
    table.store.database.pragma("wal_autocheckpoint", 0)
    table.load(GAMES["mjmecha"].samples)
    table.say("<Mara> !game mjmecha; session start Dust", "<Mara> !seal", "<Ann> Here they come.")
    table.say("<Mara> !copy Wren as Newest; play Newest; fight Newest vs Grunt")
    yield table
    table.store.close()


def through_a_link_to_the_file():
    Path("mecha.db").symlink_to("real/store.db")


def through_two_links():
    Path("first").symlink_to("real/store.db")
    Path("mecha.db").symlink_to("first")


def through_a_link_to_the_folder():
    Path("folder").symlink_to("real")
    Path("config.ini").write_text("[bot]\ndatabase = folder/store.db")


def by_its_own_name():
    Path("config.ini").write_text("[bot]\ndatabase = real/store.db")


@pytest.mark.parametrize(
    "reach", [by_its_own_name, through_a_link_to_the_file, through_two_links, through_a_link_to_the_folder]
)  # fmt: skip
def test_each_sees_all_that_a_running_bot_has_stored(cli, running, reach):
    reach()
    for command in ("list",), ("show", "Newest"), ("export",), ("log",):
        assert "Newest" in cli(*command), command
    assert "Here they come" in cli("log", "--session", 1)
    assert "still sealed" in cli("verify")
    assert "Newest" in cli("simulate", "Newest vs Grunt", "--channel", "mecha", "--fights", 1)
    cli("report", "-o", "report.html")
    assert "Newest" in Path("report.html").read_text(encoding="utf-8")
    cli("campaign", "export", "-o", "moved")
    assert b"Newest" in Path("moved").read_bytes()
    cli("backup", "copy.db")
    with Store(Path("copy.db")) as copy:
        assert copy.state("#mecha") == running.store.state("#mecha")


def test_a_hard_link_is_refused_only_while_the_other_name_is_in_use(cli, running):
    Path("mecha.db").hardlink_to("real/store.db")
    for command in ("backup", "copy.db"), ("list",), ("samples",):
        assert "hard link" in cli(*command, fails=True)
    running.store.close()
    assert "Newest" in cli("list")


@pytest.mark.parametrize("ending", ["", "-wal", "-shm", ".lock"])
def test_nothing_is_written_over_a_part_of_the_store(cli, running, ending):
    through_a_link_to_the_file()
    for command in ("backup",), ("report", "-o"), ("campaign", "export", "-o"):
        assert "the store itself" in cli(*command, f"real/store.db{ending}", fails=True)


def test_a_backup_does_not_replace_another_bots_store(cli, fought, running):
    assert "in use" in cli("backup", running.path, fails=True)


def test_nor_that_of_a_bot_which_is_stopped(cli, fought, running):
    with claim(running.path):
        running.store.close()
    before = running.path.read_bytes()
    assert "a bot has run on" in cli("backup", running.path, fails=True)
    assert running.path.read_bytes() == before


def test_a_copy_is_made_again_if_a_bot_started_meanwhile(cli, fought, monkeypatch):
    opened, bots = copying._opened_to_read, []

    def overtaken(path, is_in_use=False):
        if not bots:
            bots.append(Table(path, seed=1))
            bots[0].store.database.pragma("wal_autocheckpoint", 0)
            os.utime(path, ns=(0, 0))  # As its checkpoint would, on a clock of any grain.
            bots[0].say("<Mara> !copy Wren as Newest")
        return opened(path, is_in_use)

    monkeypatch.setattr(copying, "_opened_to_read", overtaken)
    assert "Newest" in cli("list")
    bots[0].store.close()


@pytest.mark.parametrize("command", [["console"], ["demo", "--port", 0]])
def test_piped_input_is_utf8_whatever_the_systems_encoding(cli, command):
    line = "\ufeff" + "<Ann> " * (command == ["console"]) + "!roll d1 語\r\n"
    legacy = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "d1 (語)" in ircbot(*command, input=line, env=legacy, encoding="utf-8").stdout


def test_a_report_replaces_only_a_page(cli, fought):
    cli("backup", "copy.db")
    assert "is no report" in cli("report", "-o", "copy.db", fails=True)
    assert cli("report", "-o", "fight.html") == cli("report", "-o", "fight.html")


def test_a_secret_sheet_is_shown_as_one(cli, fought):
    cli("console", stdin="<Mara> /msg hide Cipher\n")
    assert cli("show", "Cipher", "--channel", "mecha").startswith("Cipher is secret")
    assert "secret" not in cli("show", "Wren", "--channel", "mecha")
