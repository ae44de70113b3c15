"""Work that takes seconds, such as a simulation. Its table plays on meanwhile."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Generic, NamedTuple, TypeVar

from ircbot.engine.refusal import Refusal
from ircbot.referee.people.network import Reply

T = TypeVar("T")
#: Of all channels together. They run one at a time.
MAX_JOBS = 4


class Job(NamedTuple, Generic[T]):
    #: It runs beside the loop, so it may touch only data of its own.
    work: Callable[[], T]
    #: Is given a new `Call` from the same speaker, and the result.
    then: Callable[[Any, T], None]


class Jobs:
    def __init__(self, *, in_background: bool) -> None:
        """Otherwise a job is done as soon as it is started."""
        self._in_background = in_background
        self._running: dict[str, tuple[Future[Any], Callable[[Future[Any]], list[Reply]]]] = {}
        self._one_at_a_time = threading.Lock()

    def __bool__(self) -> bool:
        return bool(self._running)

    def check_free(self, channel: str) -> None:
        if channel in self._running:
            raise Refusal("This channel has a simulation running. Try again when it has answered.")
        if len(self._running) >= MAX_JOBS:
            raise Refusal("Other tables have simulations running. Try again in half a minute.")

    def start(
        self, channel: str, work: Callable[[], T], answer: Callable[[Future[T]], list[Reply]]
    ) -> None:
        result = Future[Any]()
        self._running[channel] = result, answer
        if self._in_background:  # A daemon, so that it cannot keep the bot from stopping.
            threading.Thread(target=self._run, args=(work, result), daemon=True).start()
        else:
            self._run(work, result)

    def answer_finished(self) -> list[Reply]:
        done = [channel for channel, (result, _) in self._running.items() if result.done()]
        return [
            reply for result, answer in map(self._running.pop, done) for reply in answer(result)
        ]

    def _run(self, work: Callable[[], object], result: Future[Any]) -> None:
        with self._one_at_a_time:
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)
