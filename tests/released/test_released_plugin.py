"""A plugin written against the first release keeps working, and so do the fights that it stored.

The plugin, its two evenings, its store and `names.txt` come from that release. Never edit them.
"""

import gzip
import importlib
import os
from pathlib import Path

import pytest

import ircbot_plugins
from tests.support.irc import ircbot

HERE = Path(__file__).parent
NAMES = (HERE / "names.txt").read_text().splitlines()[1:]


@pytest.fixture
def run(tmp_path):
    folders = (Path(ircbot_plugins.__file__).parents[1], HERE)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))}

    def run(*arguments, stdin=None):
        done = ircbot(*arguments, input=stdin, cwd=tmp_path, env=environment)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run


def replay(run, evening, seed):
    lines = (HERE / f"{evening}_evening.txt").read_text().splitlines()
    typed = "\n".join(line for line in lines if line.startswith("<"))
    said = [line for line in lines if not line.startswith("<")]
    assert run("console", "--seed", seed, stdin=typed).splitlines() == said


def test_every_released_name_is_still_there():
    for module, name in map(str.split, NAMES):
        assert hasattr(importlib.import_module(module), name), name


def test_it_plays_word_for_word_as_it_did(run):
    run("samples")
    replay(run, "first", 1)
    replay(run, "second", 2)


def test_a_fight_that_it_stored_then_is_finished_and_reported_now(run, tmp_path):
    stored = gzip.decompress((HERE / "first_evening.db.gz").read_bytes())
    (tmp_path / "mecha.db").write_bytes(stored)
    replay(run, "second", 2)
    run("report", "mecha", "-o", "fight.html")
    assert "#2 Mule hits Toad" in (tmp_path / "fight.html").read_text(encoding="utf-8")


def test_it_can_be_simulated(run):
    assert "Draws" in run("simulate", "--samples", "Mule", "vs", "Fox", "--fights", 5)
