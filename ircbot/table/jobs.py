"""Work that takes seconds, such as a simulation. Its table plays on meanwhile."""

import threading
from collections import deque
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from ircbot.engine.refusal import Refusal
from ircbot.table.people.network import Reply

T = TypeVar("T")
#: Of all channels together. They run one at a time.
MAX_JOBS = 4


class Job(NamedTuple, Generic[T]):
    #: It runs beside the loop, so it may touch only data of its own.
    work: Callable[[], T]
    #: From its result to an operation, which is performed for the same actor.
    then: Callable[[T], Any]


class Outcome(Generic[T]):
    """What came of a job's work."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._error: Exception | None = None
        try:
            self._value = work()
        except Exception as error:
            self._error = error

    def result(self) -> T:
        if self._error:
            raise self._error
        return self._value


class Jobs:
    def __init__(self, *, in_background: bool) -> None:
        """Otherwise a job is done as soon as it is started."""
        self._in_background = in_background
        self._answers: dict[str, Callable[[Outcome[Any]], list[Reply]]] = {}
        self._finished: deque[tuple[str, Outcome[Any]]] = deque()
        self._one_at_a_time = threading.Lock()

    def __bool__(self) -> bool:
        return bool(self._answers)

    def is_running(self, channel: str) -> bool:
        return channel in self._answers

    def check_free(self, channel: str) -> None:
        if self.is_running(channel):
            raise Refusal("This channel has a simulation running. Try again when it has answered.")
        if len(self._answers) >= MAX_JOBS:
            raise Refusal("Other tables have simulations running. Try again in half a minute.")

    def start(
        self, channel: str, work: Callable[[], T], answer: Callable[[Outcome[T]], list[Reply]]
    ) -> None:
        self._answers[channel] = answer
        if self._in_background:  # A daemon, so that it cannot keep the bot from stopping.
            threading.Thread(target=self._run, args=(channel, work), daemon=True).start()
        else:
            self._run(channel, work)

    def start_ahead(self, work: Callable[[], object]) -> None:
        """For work that nobody has asked for yet. It is done only if nothing else is waiting."""
        if self._in_background and not self._answers and not self._one_at_a_time.locked():
            threading.Thread(target=self._run_ahead, args=(work,), daemon=True).start()

    def answer_finished(self) -> list[Reply]:
        replies = []
        while self._finished:
            channel, outcome = self._finished.popleft()
            replies += self._answers.pop(channel)(outcome)
        return replies

    def _run(self, channel: str, work: Callable[[], object]) -> None:
        with self._one_at_a_time:
            self._finished.append((channel, Outcome(work)))

    def _run_ahead(self, work: Callable[[], object]) -> None:
        with self._one_at_a_time:
            Outcome(work)  # An error will come again when the work is asked for.
