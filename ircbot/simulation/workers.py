"""Shares the fights out among processes."""

import math
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.pool import IMapIterator

from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.refusal import Refusal
from ircbot.simulation.tally import Tally
from ircbot.simulation.trials import Matchup, play_out

#: Small enough that the progress bar moves, and large enough that handing them out costs little.
_BATCH = 25
_MOST_PROCESSES = 4

#: Gives a worker its game. It must be one that can be pickled.
GameLoader = Callable[[], AnyGame]
_Batch = tuple[GameLoader, int, Matchup, int, range]


def simulate(
    matchups: Sequence[Matchup],
    *,
    fights: int,
    seed: int,
    jobs: int,
    load: GameLoader,
    on_progress: Callable[[int], None] = lambda fights: None,
) -> list[Tally]:
    """A tally for each match-up. However it is left, no worker outlives it."""
    batches = (
        (load, index, matchup, seed, range(first, min(first + _BATCH, fights)))
        for index, matchup in enumerate(matchups)
        for first in range(0, fights, _BATCH)
    )
    tallies = [Tally() for _ in matchups]

    def gather(results: Iterator[tuple[int, Tally]]) -> list[Tally]:
        for index, tally in results:
            tallies[index].add(tally)
            on_progress(tally.fights)
        return tallies

    jobs = min(jobs, len(matchups) * -(-fights // _BATCH))
    if jobs == 1:
        return gather(map(_play, batches))
    # From Python 3.14 the default on Linux starts a server process, which would outlive us.
    method = "fork" if sys.platform == "linux" else None
    with multiprocessing.get_context(method).Pool(jobs, _set_worker_signals) as pool:
        earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            return gather(_watched(pool.imap_unordered(_play, batches)))
        finally:
            signal.signal(signal.SIGTERM, earlier)


class Sampler:
    """Plays fights as they are asked for, on other processes and until its time is up.

    It is safe beside threads, and gives way to whatever else wants the processor.
    """

    def __init__(self, load: GameLoader, processes: int | None, seconds: float) -> None:
        """With 0 `processes` it plays them itself, and takes as long as it needs."""
        self._load = load
        self._processes = (
            min(os.cpu_count() or 1, _MOST_PROCESSES) if processes is None else processes
        )
        self._seconds = seconds if self._processes else math.inf

    def __enter__(self) -> "Sampler":
        self._deadline = time.monotonic() + self._seconds
        self._pool = None
        if self._processes:
            self._pool = multiprocessing.get_context("spawn").Pool(self._processes, _give_way)
        return self

    def __exit__(self, *error: object) -> None:
        if self._pool:
            self._pool.terminate()

    @property
    def has_time(self) -> bool:
        return time.monotonic() < self._deadline

    def play(self, matchup: Matchup, seed: int, numbers: range) -> Tally:
        """Those of the fights that end in time."""
        if not self._pool:
            return play_out(self._load(), matchup, seed, numbers)
        batches = [(self._load, 0, matchup, seed, range(one, one + 1)) for one in numbers]
        results, tally = self._pool.imap_unordered(_play, batches), Tally()
        with suppress(multiprocessing.TimeoutError):
            for _ in batches:
                tally.add(results.next(max(0, self._deadline - time.monotonic()))[1])
        return tally


def _give_way() -> None:
    _set_worker_signals()
    if hasattr(os, "nice"):
        os.nice(10)


def _watched(results: "IMapIterator[tuple[int, Tally]]") -> Iterator[tuple[int, Tally]]:
    """A pool would wait for ever for the batch of a worker that was killed."""
    workers = multiprocessing.active_children()
    while all(worker.is_alive() for worker in workers):
        try:
            yield results.next(timeout=1)
        except multiprocessing.TimeoutError:
            continue
        except StopIteration:
            return
    raise Refusal("A worker process was killed, so the run is incomplete.")


def _set_worker_signals() -> None:
    """Ctrl-C reaches every process at the terminal, and only the parent should act on it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _play(batch: _Batch) -> tuple[int, Tally]:
    load, index, matchup, seed, numbers = batch
    return index, play_out(load(), matchup, seed, numbers)
