"""Shares the fights out among processes."""

import math
import os
import signal
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from typing import Self

from ircbot.engine.kernel.game import AnyGame
from ircbot.simulation.crew import Crew
from ircbot.simulation.tally import Tally
from ircbot.simulation.trials import Matchup, play_out

#: Small enough that the progress bar moves, and large enough that handing them out costs little.
_BATCH = 25
_MOST_PROCESSES = 4
_NICENESS = 10

#: Gives a worker its game. It must be one that can be pickled.
GameLoader = Callable[[], AnyGame]


def simulate(
    matchups: Sequence[Matchup],
    *,
    fights: int,
    seed: int,
    jobs: int,
    load: GameLoader,
    on_progress: Callable[[int], None] = lambda fights: None,
) -> list[Tally]:
    """A tally for each match-up."""
    batches = (
        partial(_play, load, index, matchup, seed, range(first, min(first + _BATCH, fights)))
        for index, matchup in enumerate(matchups)
        for first in range(0, fights, _BATCH)
    )
    tallies = [Tally() for _ in matchups]

    def gather(results: Iterable[tuple[int, Tally]]) -> list[Tally]:
        for index, tally in results:
            tallies[index].add(tally)
            on_progress(tally.fights)
        return tallies

    jobs = min(jobs, len(matchups) * -(-fights // _BATCH))
    if jobs == 1:
        return gather(batch() for batch in batches)
    # From Python 3.14 the default on Linux starts a server process, which would outlive us.
    with closing(Crew(jobs, "fork" if sys.platform == "linux" else None)) as crew:
        earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            return gather(crew.run(batches))
        finally:
            signal.signal(signal.SIGTERM, earlier)


class Sampler:
    """Plays fights as they are asked for, on other processes and until its time is up.

    It is safe beside threads, and gives way to whatever else wants the processor.
    """

    def __init__(self, load: GameLoader, processes: int | None, seconds: float) -> None:
        """With 0 `processes` it plays them itself, and takes as long as it needs."""
        if processes is None:
            processes = min(os.cpu_count() or 1, _MOST_PROCESSES)
        self._load = load
        self._crew = Crew(processes, "spawn", _NICENESS) if processes else None
        self._deadline = time.monotonic() + seconds if processes else math.inf

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._crew:
            self._crew.close()

    @property
    def has_time(self) -> bool:
        return time.monotonic() < self._deadline

    def play(self, matchup: Matchup, seed: int, numbers: range) -> Tally:
        """Those of the fights that end in time."""
        if not self._crew:
            return play_out(self._load(), matchup, seed, numbers)
        fights = (partial(_play, self._load, 0, matchup, seed, range(n, n + 1)) for n in numbers)
        tally = Tally()
        for _, one in self._crew.run(fights, self._deadline):
            tally.add(one)
        return tally


def _play(
    load: GameLoader, index: int, matchup: Matchup, seed: int, numbers: range
) -> tuple[int, Tally]:
    return index, play_out(load(), matchup, seed, numbers)
