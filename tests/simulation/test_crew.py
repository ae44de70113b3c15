"""Workers that are killed, and workers whose parent is."""

import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from ircbot.engine import Refusal
from ircbot.simulation.crew import Crew

ORPHANING = """
import sys
from ircbot.simulation.crew import Crew
from tests.simulation.test_crew import report_and_hang
list(Crew(2, sys.argv[1]).run([report_and_hang] * 2))
"""


def report_and_hang():
    os.write(1, b"working\n")
    signal.pause()


def die_once(mark):
    if not mark.exists():
        mark.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return mark.name


@pytest.fixture
def crew():
    with closing(Crew(2, "spawn")) as crew:
        yield crew
    assert not multiprocessing.active_children()


def test_the_task_of_a_worker_that_is_killed_is_done_by_another(crew, tmp_path):
    tasks = [partial(die_once, tmp_path / "a"), *(partial(str, n) for n in range(5))]
    assert sorted(crew.run(tasks)) == [*"01234", "a"]


def test_workers_that_are_killed_while_idle_are_replaced(crew):
    killed = set(crew.run([os.getpid] * 2))
    for worker in killed:
        os.kill(worker, signal.SIGKILL)
    assert list(crew.run([partial(len, b"x" * 1_000_000)] * 4)) == [1_000_000] * 4


def test_a_task_that_always_kills_its_worker_is_given_up(crew):
    with pytest.raises(Refusal, match="keep being killed"):
        list(crew.run([partial(os._exit, 1)]))
    assert list(crew.run([partial(str, 1)])) == ["1"]


def test_a_tasks_error_is_raised_with_its_traceback(crew):
    with pytest.raises(ValueError, match="invalid literal") as caught:
        list(crew.run([partial(int, "x")]))
    assert "Traceback" in caught.value.__notes__[0]


def test_work_that_is_late_is_dropped(crew, monkeypatch):
    clock = SimpleNamespace(monotonic=partial(next, iter([0.999]), 2.0))
    monkeypatch.setattr("ircbot.simulation.crew.time", clock)
    assert list(crew.run([signal.pause], deadline=1)) == []
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("method", ["spawn", "fork"])
def test_no_worker_outlives_a_parent_that_is_killed(method):
    command, root = [sys.executable, "-c", ORPHANING, method], Path(__file__).parents[2]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=root) as parent:
        assert parent.stdout.read(16) == b"working\n" * 2
        parent.kill()
        assert parent.communicate(timeout=20)[0] == b""  # The pipe ends when its last holder does.
