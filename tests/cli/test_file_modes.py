"""Files that hold secrets can be read by their owner alone."""

import gzip
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ircbot.store import Store

FORMAT4 = Path(__file__).parent.parent / "campaigns" / "format4.db.gz"


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def modes():
    return {path.name: oct(path.stat().st_mode & 0o777) for path in Path().iterdir()}


def test_new_files(cli):
    cli("init")
    cli("console", stdin="<Mara> !game pilz")
    cli("backup", "copy.db")
    cli("campaign", "export", "-o", "moved")
    with Store(Path("mecha.db")) as store:
        store.people()
        names = "config.ini", "mecha.db", "mecha.db-wal", "mecha.db-shm", "copy.db", "moved"
        assert modes() == dict.fromkeys(names, "0o600")


def test_those_that_an_earlier_release_left_open_to_all(cli):
    for name in "mecha.db", "mecha.db.format3.bak", "copy.db":
        Path(name).write_bytes(gzip.decompress(FORMAT4.read_bytes()))
    Path("moved").touch()
    cli("samples")
    cli("campaign", "export", "mjmecha-weapon", "-o", "moved")
    cli("backup", "copy.db")
    assert set(modes().values()) == {"0o600"}
    assert "mecha.db.format4.bak" in modes()


def test_a_store_that_the_admin_shares_with_a_group_stays_shared(cli):
    cli("samples")
    Path("mecha.db").chmod(0o640)
    cli("samples")
    assert modes() == {"mecha.db": "0o640"}


def test_a_store_that_is_made_through_a_link(cli):
    Path("mecha.db").symlink_to("real.db")
    cli("samples")
    assert modes()["real.db"] == "0o600"


@pytest.mark.parametrize(
    ("command", "mode"),
    [
        ("export Wren --channel mecha", "0o600"),
        ("log --private", "0o600"),
        ("export Swift", "0o644"),
        ("log", "0o644"),
    ],
)
def test_a_file_that_the_shell_made(cli, command, mode):
    cli("samples")
    cli("console", stdin="<Mara> !game mjmecha; play Swift; fight Swift vs Grunt\n<Mara> /msg gmnotes Wren: a spy")  # fmt: skip
    with Path("out").open("wb") as out:
        subprocess.run([sys.executable, "-m", "ircbot", *command.split()], stdout=out, check=True)
    assert modes()["out"] == mode
