"""`ircbot simulate`, on every pair of the samples."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.bots import OUR_PATH, OURS
from benchmarks.lab import Setup
from benchmarks.report import Row
from benchmarks.rolls import FLAT_MIB

_PILOTS = ("Wren", "Halcyon", "Drover", "Cipher", "Bastion", "Swift")
_PAIRS = 15
#: One run may be a tenth slower than the next.
_RUNS = 7
_BASELINE, _ROOT = "812ce76", Path(__file__).parent.parent
_RACES = (
    ("mjmecha", "MJMecha", _PILOTS),
    ("srw", "SRW", ("Colossus", "Tern", "Paladin", "Merlin", "Dart")),
)


class _Run(NamedTuple):
    duels: int
    seconds: float
    peak_mib: float


def duels(setup: Setup) -> list[Row]:
    cores, few, many = os.cpu_count() or 1, setup.count(200), setup.count(1000)
    short, long, shared = _run(setup, few, 1), _run(setup, many, 1), _run(setup, many, cores)
    return [
        Row(f"Simulator: {what}", "/s", {OURS: run.duels / run.seconds / jobs}, 500, at_least=True)
        for what, run, jobs in (
            ("duels on one core", long, 1),
            (f"duels on each of {cores} cores", shared, cores),
        )
    ] + [
        Row(
            f"Simulator: memory growth from {short.duels:,} to {long.duels:,} duels",
            "MiB",
            {OURS: long.peak_mib - short.peak_mib},
            FLAT_MIB,
        )
    ]


def rounds(setup: Setup) -> list[Row]:
    """Both sides play the older commit's samples, by turns, and the best run of each counts."""
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(
            ["git", "archive", _BASELINE], cwd=_ROOT, capture_output=True, check=True
        )
        subprocess.run(["tar", "x", "-C", folder], input=archive.stdout, check=True)
        paths = OUR_PATH, f"{folder}:{folder}/plugins"
        for game, title, names in _RACES:
            file = Path(folder, "plugins", "ircbot_plugins", game, "data", "samples.toml")
            runs = [
                [_rounds_a_second(setup, path, file, names) for path in paths] for _ in range(_RUNS)
            ]
            ours, theirs = map(max, zip(*runs, strict=True))
            what = f"Simulator: {title} rounds, against commit {_BASELINE}"
            rows.append(Row(what, "/s", {OURS: ours}, 1.5, theirs, at_least=True))
    return rows


def _rounds_a_second(setup: Setup, path: str, file: Path, names: Sequence[str]) -> float:
    """Of processor time, less that of starting up."""

    def run(fights: int) -> tuple[int, float]:
        options = ["--fights", str(fights), "--jobs", "1", "--seed", "1", "--json", "--file", file]
        before = sum(os.times()[2:4])
        with tempfile.TemporaryDirectory() as empty:
            done = subprocess.run(
                [setup.python, "-m", "ircbot", "simulate", "--matrix", *names, *options],
                cwd=empty,
                env={"PYTHONPATH": path},
                capture_output=True,
                check=True,
            )
        lengths = (one["rounds"] for one in json.loads(done.stdout)["matchups"])
        played = sum(int(length) * count for one in lengths for length, count in one.items())
        return played, sum(os.times()[2:4]) - before

    (few, start_up), (many, seconds) = run(1), run(1 + setup.count(200))
    return (many - few) / (seconds - start_up)


def _run(setup: Setup, fights: int, jobs: int) -> _Run:
    options = ["--fights", str(fights), "--jobs", str(jobs), "--seed", "1"]
    command = [setup.python, "-m", "ircbot", "simulate", "--samples", "--matrix", *_PILOTS]
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        process = subprocess.Popen(
            [*command, *options],
            cwd=folder,
            env={"PYTHONPATH": OUR_PATH},
            stdout=subprocess.DEVNULL,
        )
        try:
            # Unlike Popen.wait, it gives the peak memory.
            _, status, usage = os.wait4(process.pid, 0)
        except BaseException:
            process.terminate()
            raise
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise RuntimeError("ircbot simulate failed")
    return _Run(fights * _PAIRS, time.perf_counter() - started, usage.ru_maxrss / 1024)
