"""Those who have joined where the server does not say their accounts, until WHO has told us."""

import math

from ircbot.net.wire import Message

#: Seconds after which someone is taken as they are.
_PATIENCE = 10
_MOST_HELD = 12


class Newcomers:
    def __init__(self) -> None:
        #: By folded nick: until when we wait, what WHO asked about, and their lines meanwhile.
        self._waiting: dict[str, tuple[float, str, list[Message]]] = {}

    def __len__(self) -> int:
        return len(self._waiting)

    @property
    def next_due(self) -> float:
        return min(until for until, _, _ in self._waiting.values()) if self._waiting else math.inf

    def add(self, nick: str, asked_about: str, now: float) -> None:
        self._waiting.setdefault(nick, (now + _PATIENCE, asked_about, []))

    def holds(self, nick: str, message: Message) -> bool:
        """Whether it keeps the message for later."""
        if nick not in self._waiting or len(held := self._waiting[nick][2]) >= _MOST_HELD:
            return False
        held.append(message)
        return True

    def release(self, answered: str, now: float) -> list[Message]:
        """The lines of those whom an answer covers, or who have waited long enough."""
        done = [
            nick
            for nick, (until, asked_about, _) in self._waiting.items()
            if asked_about == answered or until <= now
        ]
        return [message for nick in done for message in self._waiting.pop(nick)[2]]
