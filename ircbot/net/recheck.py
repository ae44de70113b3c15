"""A server refuses one filtered line as it refuses a muted bot. This finds out which it was.

A harmless line is sent, and then each doubtful one alone, with a PING after each. If the harmless
line is refused, we are muted. A line that is refused between two harmless ones was filtered.
"""

from collections import deque
from collections.abc import Callable
from typing import Literal

from ircbot.net.backlog import BETWEEN_REPLIES, Line
from ircbot.table.log.untold import MISSED
from ircbot.text import printable

FILTERED = "This channel's filter blocked a line of mine. A private message may get it through."


class Recheck:
    def __init__(
        self, channel: str, doubtful: list[Line], send: Callable[[str], None], token: str
    ) -> None:
        self._channel, self._send = channel, send
        #: Those that have not yet been told, or found to be filtered.
        self.doubtful = deque(part for line in doubtful for part in _parts(line))
        self.was_styled = any(line.text != printable(line.text) for line in doubtful)
        #: The others, for the caller to empty.
        self.settled: list[Line] = []
        self.token = token
        self.is_refused = False
        self._step: Literal["wait", "heading", "line", "apology"] = "wait"
        send(f"PING :{token}")  # Refusals of the lines that are already out come before its PONG.

    def answered(self) -> Literal["going on", "open", "muted"]:
        """The PONG has come, after any refusal of our last line."""
        step, is_refused, self.is_refused = self._step, self.is_refused, False
        if step == "wait":
            return self._try("heading", MISSED) if self.doubtful else self._try("apology", FILTERED)
        if is_refused:
            return self._try("apology", FILTERED) if step == "line" else "muted"
        if step != "heading" and self.doubtful:
            self.settled.append(self.doubtful.popleft())
        return self._try("line", self.doubtful[0].text) if self.doubtful else "open"

    def _try(self, step: Literal["heading", "line", "apology"], text: str) -> Literal["going on"]:
        self._step = step
        self._send(f"PRIVMSG {self._channel} :{text}")
        self._send(f"PING :{self.token}")
        return "going on"


def _parts(line: Line) -> list[Line]:
    """Plain, and a reply at a time, so that one person's word costs nobody else a result."""
    *firsts, last = printable(line.text).removeprefix(MISSED).strip(" |").split(BETWEEN_REPLIES)
    unstored = [Line(line.target, text, [], [text] * (text in line.unstored)) for text in firsts]
    rest = [text for text in line.unstored if text not in firsts]
    return [*unstored, line._replace(text=last, unstored=rest)] if last else []
