"""Commands that only read the store."""

import os
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from ircbot.store import Store
from tests.support.irc import ircbot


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
        folder, commands = Path(name), (["log"], ["list"], ["show", "Wren"], ["backup", f"{out}/b"])
        Path(out).chmod(0o777)
        cli("backup", folder / "mecha.db")
        monkeypatch.chdir(folder)
        expected = [cli(*command) for command in commands]
        Path(out, "b").unlink()
        with Store(folder / "mecha.db") as store:
            store.people() if is_in_use else store.close()
            with with_no_right_to_write(folder):
                assert [cli(*command) for command in commands] == expected


def test_output_is_utf8_whatever_the_systems_encoding(fought):
    result = ircbot("log", env=os.environ | {"PYTHONIOENCODING": "cp1252"}, encoding="utf-8")
    assert "roll d6 語" in result.stdout
