"""How long the heaviest lines keep the loop from its next turn, with no server in the way."""

import contextlib
import logging
import sqlite3
import tempfile
import time
from pathlib import Path

from benchmarks.bots import OURS
from benchmarks.lab import Setup
from benchmarks.report import Row
from ircbot.config import Config
from ircbot.engine.kernel.dice import RandomDice
from ircbot.net.roster import Roster
from ircbot.net.session import Session
from ircbot.net.wire import Message
from ircbot.referee.referee import Referee
from ircbot.store import Store
from tests.support.table import GAMES, PLUGINS, load

#: For each game: a unit to play, and one to field in numbers.
_UNITS = {
    "mjmecha": ("Wren", "Grunt"),
    "mechastellar": ("Lark", "Levy"),
    "pilz": ("Lantern", "Adder"),
    "srw": ("Tern", "Dart"),
}


class _Loop:
    """A bot that is alone with one flooder, and whose every turn is timed."""

    def __init__(self, store: Store) -> None:
        roster, clocks = Roster(), {"now": time.monotonic, "wall_time": time.time}
        self._referee = Referee(
            store, PLUGINS, roster, lambda channel: RandomDice(), networked=True, **clocks
        )
        # With pacing off, no line is turned away.
        self._session = Session(
            Config(send_interval=0), self._referee, roster, {"#mecha": ""}, len, time.monotonic
        )
        self.longest = 0.0
        self._turn(Message("001", ["MechaBot"]), Message("376", []))
        self._turn(*(Message("JOIN", ["#mecha"], nick, "a@b") for nick in ("MechaBot", "Ed")))
        self._turn(Message("315", ["MechaBot", "#mecha"]))

    def hear(self, command: str, chained: int = 1, lines: int = 1) -> None:
        """The lines arrive together. It returns when they are done."""
        text = "!" + "; ".join([command] * chained)
        self._turn(*[Message("PRIVMSG", ["#mecha", text], "Ed", "a@b")] * lines)
        while not self._referee.scheduler.is_idle:
            self._turn()

    def _turn(self, *messages: Message) -> None:
        started = time.perf_counter()
        for message in messages:
            self._session.handle(message)
        self._session.work()
        self.longest = max(self.longest, time.perf_counter() - started)


def longest_turn(setup: Setup) -> list[Row]:
    logging.getLogger("ircbot").setLevel(logging.CRITICAL)  # The store is locked on purpose.
    longest = max(map(_flood, _UNITS))
    return [Row("Longest turn of the loop, under the heaviest lines", "s", {OURS: longest}, 0.1)]


def _flood(game: str) -> float:
    played, many = _UNITS[game]
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder, "mecha.db"), 0) as store:
        load(store, GAMES[game].samples)
        loop = _Loop(store)
        loop.hear("roll 20#50d1000000", chained=12, lines=12)
        loop.hear(f"game {game}")
        loop.hear(f"fight 20 {many} vs 20 {many}", chained=12, lines=3)
        loop.hear("log", chained=12)
        loop.hear(f"play {played}; fight {played}, 19 {many} vs 20 {many}")
        for command in ("status", "odds", "odds 100d100", "pass"):
            loop.hear(command, chained=1 if command == "pass" else 12, lines=3)
        with contextlib.closing(sqlite3.connect(store.path)) as other:
            other.execute("BEGIN IMMEDIATE")
            loop.hear("yield")
        loop.hear("yield")
        return loop.longest
