"""Shares the fights out among processes."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from multiprocessing.pool import IMapIterator

from ircbot.engine.refusal import Refusal
from ircbot.referee.commands.plugin import Games
from ircbot.referee.discovery import load_plugins
from ircbot.simulation.tally import Tally
from ircbot.simulation.trials import Matchup, play_out

#: Small enough that the progress bar moves, and large enough that handing them out costs little.
_BATCH = 25

_Batch = tuple[tuple[str, ...], int, Matchup, int, range]


def simulate(
    matchups: Sequence[Matchup],
    *,
    fights: int,
    seed: int,
    jobs: int,
    plugins: tuple[str, ...] = (),
    on_progress: Callable[[int], None] = lambda fights: None,
) -> list[Tally]:
    """A tally for each match-up. However it is left, no worker outlives it."""
    batches = (
        (plugins, index, matchup, seed, range(first, min(first + _BATCH, fights)))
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
    with multiprocessing.Pool(jobs, _set_worker_signals) as pool:
        earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            return gather(_watched(pool.imap_unordered(_play, batches)))
        finally:
            signal.signal(signal.SIGTERM, earlier)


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
    plugins, index, matchup, seed, numbers = batch
    return index, play_out(_games(plugins)[matchup.game], matchup, seed, numbers)


@cache
def _games(plugins: tuple[str, ...]) -> Games:
    """The parent has already told of any problem."""
    return Games(load_plugins(plugins, warn=lambda problem: None))
