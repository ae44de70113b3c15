"""Kills the bot, or its link, while it tells a round, and counts what the channel never hears."""

import contextlib
import random
import select
import socket
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks.bots import OURS
from benchmarks.lab import Setup, open_lab
from benchmarks.listener import Listener
from benchmarks.report import Row
from ircbot.store import LogEntry, Store
from ircbot.table.contents.state import decode_table
from tests.support.hearing import SQUADS, results, squad_opening, unheard

_TABLE = "#table"
#: Each has five kills and five dead links.
_LABS = 20
#: A round is told within about this many seconds, so the setback comes somewhere in them.
_TELLING = 5
#: A link must last this long, or the bot waits ever longer to reconnect.
_STEADY = 11
_PATIENCE = 60


class _Relay:
    """Stands between the bot and the server. While it is `dead`, all that either sends is lost."""

    def __init__(self, server_port: int) -> None:
        self._door = socket.create_server(("127.0.0.1", 0))
        self.port: int = self._door.getsockname()[1]
        self.dead = False
        self._ends: tuple[socket.socket, ...] = ()
        threading.Thread(target=self._serve, args=(server_port,), daemon=True).start()

    def hang_up(self) -> None:
        for end in self._ends:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._door.shutdown(socket.SHUT_RDWR)
        self._door.close()

    def _serve(self, server_port: int) -> None:
        for bot in self._callers():
            with bot, socket.create_connection(("127.0.0.1", server_port)) as server:
                self._ends, self.dead = (bot, server), False
                with contextlib.suppress(OSError):
                    self._pass_on(bot, server)

    def _callers(self) -> Iterator[socket.socket]:
        with contextlib.suppress(OSError):
            while True:
                yield self._door.accept()[0]

    def _pass_on(self, bot: socket.socket, server: socket.socket) -> None:
        while True:
            for end in select.select([bot, server], [], [])[0]:
                if not (data := end.recv(65536)):
                    return
                if not self.dead:
                    (server if end is bot else bot).sendall(data)


def setbacks(setup: Setup) -> list[Row]:
    labs = setup.count(_LABS)
    with ThreadPoolExecutor(labs) as pool:
        owed, missed = map(sum, zip(*pool.map(partial(_play, setup), range(labs)), strict=True))
    what = (
        f"Default pacing: unheard of {owed:,} results, in {labs * 5} kills and as many dead links"
    )
    return [Row(what, "results", {OURS: missed}, 0)]


def _play(setup: Setup, seed: int) -> tuple[int, int]:
    chance, game = random.Random(seed), list(SQUADS)[seed % len(SQUADS)]
    time.sleep(seed)  # So that the bots do not all start at once.
    with open_lab(setup) as lab, contextlib.closing(_Relay(lab.server.port)) as relay:
        bot = lab.bot(OURS, channels=[_TABLE])
        bot.run("samples")
        player, listener = lab.player("Ann", _TABLE), Listener(lab.player("Ears", _TABLE), bot)
        player.say(squad_opening(game), _TABLE)
        player.expect("Ann: ")
        bot.port, owed, missed = relay.port, 0, 0
        bot.restart([_TABLE], paced=True)
        with Store(bot.database) as store:
            for kills in (True, False) * 5:
                time.sleep(_STEADY)
                before, started = _stored(store), time.monotonic()
                fighting = decode_table(store.state(_TABLE)[1]).fighting
                player.say("!pass" if fighting else f"!repair all; {SQUADS[game][0]}", _TABLE)
                time.sleep(chance.uniform(0, 1) ** 2 * _TELLING)
                if kills:
                    bot.stop()
                    bot.start([_TABLE])
                else:
                    relay.dead = True
                    time.sleep(chance.uniform(0, _TELLING))
                    relay.hang_up()
                new = _stored(store)[len(before) :]
                listener.wait(_TABLE, started, partial(_has_all, new), _PATIENCE)
                owed += len(new)
                missed += len(unheard(new, listener.texts(_TABLE, started)))
        return owed, missed


def _stored(store: Store) -> list[LogEntry]:
    fights = range(1, store.last_fight(_TABLE) + 1)
    return results(revision for fight in fights for revision in store.history(_TABLE, fight))


def _has_all(entries: list[LogEntry], texts: list[str]) -> bool:
    return not unheard(entries, texts)
