"""Where replies wait for the network's pace. It saves time by packing them into fewer lines."""

import math
from collections import deque
from collections.abc import Callable

from ircbot.referee.people.network import Reply
from ircbot.text import size, wrap

#: Past this, commands are turned away before they run, so no result is ever dropped for room.
MAX_WAITING_BYTES = 60_000
_JOINT = " | "


class Pace:
    """A token bucket: `burst` at once, then one in each `interval`."""

    def __init__(self, burst: float, interval: float) -> None:
        self._slack = (burst - 1) * interval
        self._interval = interval
        self._paid_until = -math.inf

    @property
    def free_at(self) -> float:
        return self._paid_until - self._slack

    def spend(self, now: float, tokens: float = 1) -> None:
        self._paid_until = max(self._paid_until, now) + tokens * self._interval

    def is_idle(self, now: float) -> bool:
        return self._paid_until <= now


class Outbox:
    def __init__(self, packs: bool) -> None:
        self._packs = packs
        #: Targets take turns in this order. Each keeps its own replies in the order given.
        self._queues: dict[str, deque[Reply]] = {}
        self._waiting_bytes = 0

    @property
    def full(self) -> bool:
        return self._waiting_bytes > MAX_WAITING_BYTES

    def put(self, reply: Reply, *, first: bool = False) -> None:
        queue = self._queues.setdefault(reply.target, deque())
        if reply.aside and reply in queue:
            return
        (queue.appendleft if first else queue.append)(reply)
        self._waiting_bytes += size(reply.text)

    def next_target(self, reachable: Callable[[str], bool]) -> str | None:
        """The target whose turn it is. One with only asides waits for all the others."""
        fallback = None
        for target, queue in self._queues.items():
            if reachable(target):
                if not all(reply.aside for reply in queue):
                    return target
                fallback = fallback or target
        return fallback

    def take(self, target: str, room: int) -> str:
        """One line of at most `room` bytes, with as many of the target's replies as fit."""
        first = self._pop(target)
        line, *overflow = wrap(first.text, room)
        for text in reversed(overflow):
            self.put(first._replace(text=text), first=True)
        queue = self._queues.get(target, deque())
        while self._packs and queue and size(line + _JOINT + queue[0].text) <= room:
            line += _JOINT + self._pop(target).text
        if target in self._queues:
            self._queues[target] = self._queues.pop(target)
        return line

    def targets(self) -> list[str]:
        return list(self._queues)

    def withdraw(self, target: str) -> list[Reply]:
        return [self._pop(target) for _ in range(len(self._queues.get(target, ())))]

    def _pop(self, target: str) -> Reply:
        reply = self._queues[target].popleft()
        self._waiting_bytes -= size(reply.text)
        if not self._queues[target]:
            del self._queues[target]
        return reply
