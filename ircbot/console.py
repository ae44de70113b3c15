"""The referee with no network: lines in, replies out, and a clock that moves only when told."""

import re
import time
from collections.abc import Callable, Sequence

from ircbot.chat.plugin import AnyPlugin
from ircbot.config import Config
from ircbot.engine.kernel.dice import Dice
from ircbot.engine.refusal import Refusal
from ircbot.referee.referee import Referee
from ircbot.store import Store
from ircbot.table.fights.clocks import read_duration
from ircbot.table.people.network import ACTION, Network, Reply, Speaker
from ircbot.text import printable

_SAID = re.compile(r"<\s*([@+]?)([^\s<>]+)\s*>\s?(.*)", re.DOTALL)


class Console(Network):
    """Reads `<nick> text`, `<nick> /msg text`, `<nick> /me text`, `<nick> /quit` and `/wait 5m`."""

    def __init__(
        self,
        config: Config,
        store: Store,
        plugins: Sequence[AnyPlugin],
        dice: Dice,
        wall_time: Callable[[], float] = time.time,
        processes: int | None = None,
    ) -> None:
        self._channel = config.first_channel
        self._gone: set[str] = set()
        self._operators: set[str] = set()
        self._time = 0.0
        self._referee = Referee(
            store,
            plugins,
            self,
            lambda channel: dice,
            now=lambda: self._time,
            wall_time=lambda: wall_time() + self._time,
            prefix=config.prefix,
            admins=config.admins,
            web_url=config.board_url,
            offers_prep=config.web_prep,
            processes=processes,
        )
        self._referee.nick = config.nick
        # It starts the clock of a waiting fight. Nobody here has missed anything that it says.
        self._referee.resume(self._channel)
        self._referee.start_clocks()
        self._news = self._referee.loaded_meanwhile(self._channel)

    def feed(self, line: str) -> list[str]:
        line = printable(line).strip()
        if line.startswith("/wait "):
            return self._shown(self._wait(read_duration(line.removeprefix("/wait "))))
        if not (said := _SAID.fullmatch(line)):
            if line and not line.startswith("#"):
                raise Refusal("A line is <nick> text, such as: <Ann> !roll 2d6")
            return []
        mode, nick, text = said.groups()
        was_gone = self.fold(nick) in self._gone
        self._gone.discard(self.fold(nick))
        if mode == "@":
            self._operators.add(self.fold(nick))
        if text == "/quit":
            self._gone.add(self.fold(nick))
            return []
        channel = "" if text.startswith("/msg ") else self._channel
        text = re.sub("^/me ", ACTION, text).removeprefix("/msg ")
        replies, self._news = self._news, []
        replies += self._referee.arrived(nick, self._channel) if was_gone else []
        replies += self._referee.hear(_speaker(nick), channel, text)
        self._referee.store_waiting()
        self._referee.start_clocks()
        return self._shown(replies)

    def find(self, nick: str) -> Speaker | None:
        return None if self.fold(nick) in self._gone else _speaker(nick)

    def channels_of(self, nick: str) -> list[str]:
        return [self._channel] if self.find(nick) else []

    def is_operator(self, channel: str, nick: str) -> bool:
        return self.fold(nick) in self._operators

    def has_operators(self, channel: str) -> bool:
        return bool(self._operators - self._gone)

    def _wait(self, seconds: int) -> list[Reply]:
        until, replies = self._time + seconds, []
        while self._referee.next_due <= until:
            self._time = max(self._time, self._referee.next_due)
            replies += self._referee.tick()
            self._referee.start_clocks()
        self._time = until
        return replies

    def _shown(self, replies: list[Reply]) -> list[str]:
        return [
            line if reply.target == self._channel else f"-> {reply.target}: {line}"
            for reply in replies
            for line in reply.lines()
        ]


def _speaker(nick: str) -> Speaker:
    return Speaker(nick, f"{nick.lower()}@console")
