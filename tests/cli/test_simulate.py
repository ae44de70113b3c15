import json
import os
import pty
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.table import DUEL

QUICK = ("--fights", 60, "--seed", 1, "--jobs", 1)


def result(cli, *arguments):
    return json.loads(cli("simulate", *QUICK, "--json", *arguments))


def test_sheets_come_from_a_file_and_no_store_is_left(cli):
    found = result(cli, "Kestrel", "vs", "Brigand", "--file", DUEL)
    assert sum(found["wins"]) + found["draws"] == found["fights"] == 60
    assert sum(found["rounds"].values()) == sum(found["decided_by"].values()) == 60
    assert all(low <= wins / 60 <= high for wins, (low, high) in zip(found["wins"], found["intervals"], strict=True))  # fmt: skip
    assert not list(Path().iterdir())


def test_the_table_shows_rates_lengths_and_causes(cli):
    cli("samples")
    said = cli("simulate", "wren vs 2 grunts vs Picket at short", *QUICK)
    for words in ("2 Grunt", "95% interval", "Draws", "Rounds (median", "###", "by Wren's"):
        assert words in said


def test_one_seed_gives_one_result_whatever_the_cores(cli):
    sides = ("--samples", "Lark vs 3 Levy")
    assert result(cli, *sides) == result(cli, *sides, "--jobs", 3)
    assert result(cli, *sides)["rounds"] != result(cli, *sides, "--seed", 2)["rounds"]


def test_house_rules_come_from_options_or_from_a_channel(cli):
    cli("samples")
    cli("console", stdin="<Mara> !game mjmecha; rules mooks on\n")
    plain = result(cli, "Wren vs Grunt")
    ruled = result(cli, "Wren vs Grunt", "--rule", "Mooks=ON")
    assert ruled["median_rounds"] < plain["median_rounds"]
    assert result(cli, "Wren vs Grunt", "--channel", "mecha") == ruled


def test_a_matrix_plays_every_pair(cli):
    found = result(cli, "--samples", "--matrix", "Lark", "Heron", "2", "Levy")
    assert [one["sides"] for one in found["matchups"]] == [
        ["Lark", "Heron"], ["Lark", "2 Levy"], ["Heron", "2 Levy"],
    ]  # fmt: skip
    assert found["matchups"][0]["wins"] == result(cli, "--samples", "Lark vs Heron")["wins"]
    assert "Row beats  Warden  Adder" in cli("simulate", "--samples", "--matrix", "--game", "pilz", *QUICK)  # fmt: skip


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["Wren vs Grunt"], "no sheets"),
        (["--samples"], "Name the sides"),
        (["--samples", "Wren"], 'each side of "vs"'),
        (["--samples", "Lark vs Herron"], "Did you mean Heron"),
        (["--samples", "Wren vs Grunt at mars"], "no range"),
        (["--samples", "Wren vs 40 Grunt"], "at most 40"),
        (["--samples", "Wren vs Grunt", "--rule", "mook"], "NAME=VALUE"),
        (["--samples", "Wren vs Grunt", "--rule", "ties=both"], "setting of ties"),
        (["--samples", "Wren vs Grunt", "--random", 3], "has 2 sides"),
        (["--samples", "--matrix"], "Which game"),
        (["--samples", "--matrix", "Wren"], "2 to 30"),
    ],
)
def test_a_mistake_is_named(cli, arguments, cause):
    assert cause in cli("simulate", *arguments, fails=True)


@pytest.mark.parametrize(
    ("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)]
)
def test_ctrl_c_or_sigterm_stops_every_worker_with_no_traceback(tmp_path, send, number):
    screen, terminal = pty.openpty()
    command = shlex.split("-m ircbot simulate --samples Wren vs Swift --fights 1000000 --jobs 2")
    with subprocess.Popen(
        [sys.executable, *command], cwd=tmp_path, stderr=terminal, start_new_session=True
    ) as process:
        os.close(terminal)
        shown = b""
        while b"25/1000000" not in shown:
            shown += os.read(screen, 4096)
        send(process.pid, number)
        while b"Aborted" not in shown:
            shown += os.read(screen, 4096)
    os.close(screen)
    assert process.returncode
    assert b"Traceback" not in shown
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


def test_a_pilot_made_in_chat_needs_its_channel_and_the_error_says_so(cli):
    cli("samples")
    cli("console", stdin="<Mara> !game mechastellar; new Comet: 4, light, beam rifle")
    assert "add --channel #mecha" in cli("simulate", "Comet vs Lark", fails=True)
    assert "Comet" in cli("simulate", "Comet vs Lark", "--fights", 1, "--channel", "#mecha")


def test_a_matrix_takes_a_place_with_no_names_and_no_random_side(cli):
    matrix = "simulate", "--samples", "--matrix", "--game", "srw", "--fights", 1
    assert "Paladin" in cli(*matrix, "at", "space")
    assert "cannot go with --matrix" in cli(*matrix, "--random", 1, fails=True)
    assert "no semicolon" in cli("simulate", "--samples", "Wren vs Swift; at short", fails=True)
