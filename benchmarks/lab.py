"""A fresh server with bots and players on it, all of which end with the measurement."""

import contextlib
import re
import socket
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.bots import Bot
from ircbot.text import printable
from tests.support import servers
from tests.support.irc import Client


@dataclass(frozen=True)
class Setup:
    python: Path
    quick: bool

    def count(self, full: int) -> int:
        return max(1, full // 10) if self.quick else full


class Player(Client):
    def expect(self, pattern: str) -> str:
        # ngircd holds a second line until the first is acknowledged, which can take 40 ms.
        # The kernel forgets this option, so it is set before each line.
        while True:
            self.link.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
            line = printable(super().expect(""))
            del self.heard[:-8]
            if re.search(pattern, line):
                return line

    def hear(self, bot: Bot) -> str:
        """The text of the bot's next line."""
        return self.expect(rf"^:{bot.nick}!\S+ PRIVMSG ").split(" ", 3)[3].removeprefix(":")

    def sees(self, bot: Bot, channel: str = "") -> bool:
        self.send(f"NAMES {channel or bot.channel}")
        names = []
        while " 353 " in (line := self.expect(r"^\S+ (353|366) ")):
            names += line.rpartition(":")[2].split()
        return bot.nick in (name.lstrip("@+") for name in names)

    def time_roll(self, bot: Bot) -> float:
        started = time.perf_counter()
        self.say(bot.roll, bot.channel)
        said = self.hear(bot)
        seconds = time.perf_counter() - started
        if not re.search(bot.rolled, said):
            raise RuntimeError(f"{bot.nick} did not roll: {said}")
        return seconds


class Lab:
    def __init__(self, setup: Setup, folder: Path, stack: contextlib.ExitStack) -> None:
        self._setup, self._folder, self._stack = setup, folder, stack
        self.server = stack.enter_context(servers.ngircd(folder))
        self.bots: list[Bot] = []

    def bot(
        self, kind: str, nick: str = "", *, paced: bool = False, channels: Sequence[str] = ()
    ) -> Bot:
        """Returns once the bot is in its channel."""
        nick = nick or kind
        bot = Bot(kind, nick, self._folder / nick, self._setup.python, self.server.port, paced)
        bot.folder.mkdir()
        bot.start(channels)
        self._stack.callback(bot.stop)
        self.bots.append(bot)
        with contextlib.closing(Player(self.server.port, f"Sees{nick}", bot.channel)) as probe:
            servers.wait_until(lambda: probe.sees(bot), f"{nick} to join")
        return bot

    def player(self, nick: str, *channels: str) -> Player:
        player = Player(self.server.port, nick, *channels)
        self._stack.callback(player.close)
        return player


@contextlib.contextmanager
def open_lab(setup: Setup) -> Iterator[Lab]:
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="mecha-lab-")))
        # The peers may run as another user.
        folder.chmod(0o755)
        lab = Lab(setup, folder, stack)
        try:
            yield lab
        except Exception:
            for bot in lab.bots:
                tail = bot.log.read_text(errors="replace")[-1500:]
                print(f"The log of {bot.nick} ends:\n{tail}", file=sys.stderr)
            raise
