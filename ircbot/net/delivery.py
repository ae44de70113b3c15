"""Which lines the server is known to have taken.

A server handles lines in order, so the PONG to a later PING shows that it has had them, and any
refusal comes before that PONG.
"""

import math
from collections import deque
from itertools import count

from ircbot.net.backlog import Line

_TOKEN = "told"
#: Seconds after which a line is asked about: at the soonest if it is stored, and if it is not; and
#: at the latest, even though that takes a line from those that are waiting.
_SOONEST_STORED, _SOONEST, _LATEST = 0.25, 2.0, 20.0
#: From a server that never answers, the oldest are taken on trust.
_MOST_KEPT = 5000


class Delivery:
    def __init__(self) -> None:
        #: Lines and the tokens of PINGs, in the order that they were sent.
        self._sent: deque[Line | str] = deque()
        self._tokens = (f"{_TOKEN}{number}" for number in count(1))
        #: When a PING may be sent if no line is waiting, and when one must be.
        self.may_ask_at = self.must_ask_at = math.inf

    @property
    def unconfirmed(self) -> list[Line]:
        return [line for line in self._sent if isinstance(line, Line)]

    def sent(self, line: Line, now: float, *, matters: bool) -> Line | None:
        """Returns one that is now taken on trust. Only one that `matters` is worth a line."""
        self._sent.append(line)
        self.may_ask_at = min(
            self.may_ask_at, now + (_SOONEST_STORED if line.receipts else _SOONEST)
        )
        if matters:
            self.must_ask_at = min(self.must_ask_at, now + _LATEST)
        oldest = self._sent.popleft() if len(self._sent) > _MOST_KEPT else None
        return oldest if isinstance(oldest, Line) else None

    def ask(self) -> str:
        """The PING to send."""
        self._sent.append(token := next(self._tokens))
        self.may_ask_at = self.must_ask_at = math.inf
        return f"PING :{token}"

    def answered(self, token: str) -> list[Line]:
        """Those that a PONG confirms."""
        confirmed = []
        if token.startswith(_TOKEN) and token in self._sent:
            while (sent := self._sent.popleft()) != token:
                if isinstance(sent, Line):
                    confirmed.append(sent)
        return confirmed

    def recall(self, target: str | None = None) -> list[Line]:
        """Takes back the unconfirmed lines to a target, or to all, which may have been lost."""
        lost = [line for line in self.unconfirmed if target in (None, line.target)]
        kept = (one for one in self._sent if not isinstance(one, Line) or one.target != target)
        self._sent = deque(kept if target else ())
        if not self.unconfirmed:
            self.may_ask_at = self.must_ask_at = math.inf
        return lost
