"""`ircbot simulate`, on every pair of the MJMecha samples."""

import os
import subprocess
import tempfile
import time
from typing import NamedTuple

from benchmarks.bots import OUR_PATH, OURS
from benchmarks.lab import Setup
from benchmarks.report import Row
from benchmarks.rolls import FLAT_MIB

_PILOTS = ("Wren", "Halcyon", "Drover", "Cipher", "Bastion", "Swift")
_PAIRS = 15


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
