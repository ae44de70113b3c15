"""Shares the processor among tables. Each does one thing at a time, and long work goes in slices.

Work starts on the loop's own thread. If it outlasts a slice it is dropped and begun again on a
thread of its own, which runs only while the loop waits for it. So no two things ever run at once,
and the thread is no more than a place to keep a half-finished stack.
"""

import gc
import math
import threading
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from ircbot.table.people.network import Reply

#: Seconds of work after which the loop gets a turn.
SLICE = 0.02

Work = Callable[[], list[Reply]]


class OutOfTime(BaseException):
    """Whoever catches it calls `begin_again`. It is no `Exception`, so that no plugin does."""


class _Task(NamedTuple):
    work: Work
    #: Whose share of the processor it uses.
    owner: str
    #: It has been found to be long.
    sliced: bool = False


class Scheduler:
    def __init__(self, now: Callable[[], float], on_thread_end: Callable[[], None]) -> None:
        self._now, self._on_thread_end = now, on_thread_end
        #: For each table that is busy, in the order of their turns.
        self._waiting: dict[str, deque[_Task]] = {}
        self._paused: dict[str, _Thread] = {}
        self._running: tuple[str, _Task] | None = None
        self._deadline = math.inf
        #: Since the loop last had a turn.
        self._spent = 0.0
        #: Told of the seconds that each owner's work took.
        self.on_work: Callable[[str, float], None] = lambda owner, seconds: None

    @property
    def next_due(self) -> float:
        return min(map(self._ready_at, self._waiting)) if self._waiting else math.inf

    @property
    def is_idle(self) -> bool:
        return not self._waiting

    def waiting(self, table: str) -> int:
        return len(self._waiting.get(table, ()))

    def submit(self, table: str, owner: str, work: Work) -> list[Reply]:
        """Does it now if it can. Otherwise its replies come from a later `take_turn`."""
        if table in self._waiting or self._spent >= SLICE:
            self._waiting.setdefault(table, deque()).append(_Task(work, owner))
            return []
        return self._run(table, _Task(work, owner), work)

    def take_turn(self) -> list[Reply]:
        """The loop calls this on each of its turns. Waiting work gets what is left of a slice."""
        replies: list[Reply] = []
        while self._waiting and self._spent < SLICE and (table := self._next_table()) is not None:
            replies += self._step(table)
        self._spent = 0
        return replies

    def checkpoint(self) -> None:
        """Work calls this often, where it is safe to let other work run."""
        if self._running and self._now() >= self._deadline:
            self.sleep(0)

    def pause_if_sliced(self) -> None:
        """For work that has been stored, and so must never be begun again."""
        if self._running and self._running[0] in self._paused:
            self.checkpoint()

    def sleep(self, seconds: float) -> None:
        """Lets other work run. Only work that was submitted may call it."""
        if not self._running or not (thread := self._paused.get(self._running[0])):
            raise OutOfTime
        thread.pause(until=self._now() + seconds)

    def begin_again(self, work: Work) -> None:
        """For the work that has just run out of time. It goes before its table's other work."""
        if self._running:
            table, task = self._running
            self._waiting.setdefault(table, deque()).appendleft(_Task(work, task.owner, True))

    def _next_table(self) -> str | None:
        now = self._now()
        return next((table for table in self._waiting if self._ready_at(table) <= now), None)

    def _ready_at(self, table: str) -> float:
        return self._paused[table].wake_at if table in self._paused else -math.inf

    def _step(self, table: str) -> list[Reply]:
        tasks = self._waiting[table] = self._waiting.pop(table)  # It goes to the back.
        task = tasks[0]
        if not task.sliced:
            replies = self._run(table, tasks.popleft(), task.work)
        else:
            if table not in self._paused:
                self._paused[table] = _Thread(task.work, self._on_thread_end)
            replies = self._run(table, task, self._paused[table].resume)
            if self._paused[table].finished:
                del self._paused[table], tasks[0]
                gc.unfreeze()
            else:
                gc.freeze()  # Or one collection of all that it has built would outlast many slices.
        if not tasks:
            del self._waiting[table]
        return replies

    def _run(self, table: str, task: _Task, work: Work) -> list[Reply]:
        started = self._now()
        self._running, self._deadline = (table, task), started + SLICE
        try:
            return work()
        finally:
            self._running, seconds = None, self._now() - started
            self._spent += seconds
            if seconds >= SLICE / 2:
                self.on_work(task.owner, seconds)


class _Thread:
    """Work that runs only between a call of `resume` and its return."""

    def __init__(self, work: Work, on_end: Callable[[], None]) -> None:
        self.finished = False
        self.wake_at = -math.inf
        self._replies: list[Reply] = []
        self._its_turn, self._our_turn = threading.Semaphore(0), threading.Semaphore(0)
        threading.Thread(target=self._main, args=(work, on_end), daemon=True).start()

    def resume(self) -> list[Reply]:
        self._its_turn.release()
        self._our_turn.acquire()
        return self._replies

    def pause(self, until: float) -> None:
        self.wake_at = until
        self._our_turn.release()
        self._its_turn.acquire()

    def _main(self, work: Work, on_end: Callable[[], None]) -> None:
        self._its_turn.acquire()
        try:
            self._replies = work()
            on_end()
        finally:
            self.finished = True
            self._our_turn.release()
