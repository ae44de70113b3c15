"""Worker processes that outlast neither their work nor us, and are replaced if they are killed.

Each has a pipe of its own. The standard pools share one queue, so a worker that is killed can leave
`multiprocessing.Pool` waiting for ever, and `ProcessPoolExecutor` too in Debian 12's Python.
"""

import math
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from ircbot.engine.refusal import Refusal

T = TypeVar("T")
#: How often one task is tried. It may be what gets its worker killed.
_TRIES = 3


class Crew:
    def __init__(self, size: int, start_method: str | None, niceness: int = 0) -> None:
        self._size, self._niceness = size, niceness
        self._context: Any = multiprocessing.get_context(start_method)
        self._workers: dict[Connection, Any] = {}

    def close(self) -> None:
        for pipe in list(self._workers):
            self._dismiss(pipe)

    def run(self, tasks: Iterable[Callable[[], T]], deadline: float = math.inf) -> Iterator[T]:
        """Their results as they come, until the deadline. Tasks are pickled."""
        fresh = ((task, 1) for task in tasks)
        lost: deque[tuple[Callable[[], T], int]] = deque()
        busy: dict[Connection, tuple[Callable[[], T], int]] = {}
        while (left := deadline - time.monotonic()) > 0:
            while len(busy) < self._size and (
                given := lost.popleft() if lost else next(fresh, None)
            ):
                pipe = next((one for one in self._workers if one not in busy), None) or self._hire()
                busy[pipe] = given
                with suppress(OSError):  # It has been killed, as the next read will show.
                    pipe.send(given[0])
            if not busy:
                return
            for pipe in _readable(busy, left):
                task, tries = busy.pop(pipe)
                try:
                    result, error = pipe.recv()
                except (EOFError, OSError):
                    self._dismiss(pipe)
                    lost.append((task, _another_try(tries)))
                    continue
                if error:
                    raise error
                yield result
        for pipe in busy:  # Or a late result would be taken for the next task's.
            self._dismiss(pipe)

    def _hire(self) -> Connection:
        ours, theirs = multiprocessing.Pipe()
        worker = self._context.Process(target=_work, args=(theirs, self._niceness), daemon=True)
        with theirs:
            worker.start()
        self._workers[ours] = worker
        return ours

    def _dismiss(self, pipe: Connection) -> None:
        worker = self._workers.pop(pipe)
        worker.kill()
        worker.join()
        pipe.close()


def _readable(pipes: Iterable[Connection], seconds: float) -> list[Connection]:
    ready = wait(list(pipes), None if seconds == math.inf else seconds)
    return [pipe for pipe in pipes if pipe in ready]


def _another_try(tries: int) -> int:
    if tries == _TRIES:
        raise Refusal("The simulation's processes keep being killed. Is memory short?")
    return tries + 1


def _work(pipe: Connection, niceness: int) -> None:
    # Ctrl-C reaches every process at the terminal, and only the parent should act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # The parent has gone.
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(task: Callable[[], object]) -> tuple[object, Exception | None]:
    try:
        return task(), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # Pickling drops it.
        return None, error


def _end_with_parent() -> None:
    """Even in the middle of a task, and however the parent ends."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
