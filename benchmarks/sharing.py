"""Busy tables and floods on one connection, and how long a quiet channel then waits."""

import contextlib
import sqlite3
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks.bots import OURS, Bot
from benchmarks.lab import Player, Setup, open_lab
from benchmarks.listener import Listener
from benchmarks.report import Row
from ircbot.store import Revision, Store
from tests.support.hearing import results, squad_opening, unheard

#: Seconds in which the bot earns back its whole burst, and confirms what it has said.
_REST = 12
#: Seconds from one answer in the quiet channel to its next roll. They fall on every part of the
#: send interval.
_QUIET_GAPS = (0.1, 6.3, 6.9, 7.5, 8.1)
_PATIENCE = 200
_BUSY = "#busy"
_BIG_FIGHT = "!game mjmecha; play Wren; fight Wren, 19 Grunt vs 20 Grunt"


def _chained(command: str) -> str:
    return "!" + "; ".join([command] * 12)


def shares(setup: Setup) -> list[Row]:
    floods = (_roll_and_ban, _ask_in_private, _fight_at_length, _lock_store)
    with ThreadPoolExecutor(2 + len(floods)) as pool:
        few, many = (pool.submit(_end_rounds, setup, count) for count in (5, 20))
        flooded = list(pool.map(partial(_quiet_wait_in, setup), floods))
    (few_told, few_quiet), (many_told, many_quiet) = few.result(), many.result()
    figures = (
        ("Default pacing: 5 tables end a 4 v 4 round at once, all told", few_told, 15),
        ("Default pacing: 20 such tables, all told", many_told, 45),
        ("Default pacing: slowest quiet roll meanwhile", max(few_quiet, many_quiet), 4),
        ("Default pacing: slowest quiet roll in four kinds of flood", max(flooded), 4),
    )
    return [Row(what, "s", {OURS: seconds}, limit) for what, seconds, limit in figures]


def _end_rounds(setup: Setup, count: int) -> tuple[float, float]:
    """How long until the last table knows all, and the quiet channel's longest wait."""
    channels = [f"#t{number}" for number in range(count)]
    with open_lab(setup) as lab:
        bot = lab.bot(OURS, channels=channels)
        bot.run("samples")
        players = [lab.player(f"P{channel[2:]}", channel) for channel in channels]
        for player, channel in zip(players, channels, strict=True):
            player.say(squad_opening("mjmecha"), channel)
            player.expect(f"{player.nick}: ")
        listener = Listener(lab.player("Ears", bot.channel, *channels), bot)
        roller = lab.player("Quiet", bot.channel)
        restarted = time.monotonic()
        bot.restart(channels, paced=True)
        for player, channel in zip(players, channels, strict=True):
            listener.wait_for_words(channel, restarted, f"{player.nick}: ", _PATIENCE)
        time.sleep(_REST)
        started = time.monotonic()
        for player, channel in zip(players, channels, strict=True):
            player.say("!pass", channel)
        quiet = _quiet_wait(listener, roller, bot, _QUIET_GAPS[: 2 if count < 10 else 3])
        with Store(bot.database) as store:
            rounds = [store.history(channel, 1)[-1] for channel in channels]
        told = [
            listener.wait(one.channel, started, partial(_knows_all, one), _PATIENCE)
            for one in rounds
        ]
        return max(told), quiet


def _knows_all(revision: Revision, texts: list[str]) -> bool:
    if revision.input != "!pass":
        raise RuntimeError(f"The order in {revision.channel} was not taken.")
    asks = revision.entries[-1].kind == "question"
    knows_who = not asks or f"{revision.actor}:" in " ".join(texts)
    return knows_who and not unheard(results([revision]), texts)


def _quiet_wait(listener: Listener, roller: Player, bot: Bot, gaps: tuple[float, ...]) -> float:
    waits = []
    for gap in gaps:
        time.sleep(gap)
        asked = time.monotonic()
        roller.say(bot.roll, bot.channel)
        waits.append(listener.wait_for_words(bot.channel, asked, "rolls 2d6", 60))
    return max(waits)


# Floods. Each goes on until its event is set.

Flood = Callable[[Player, Bot, threading.Event], None]


def _roll_and_ban(flooder: Player, bot: Bot, over: threading.Event) -> None:
    for _ in range(12):
        flooder.say(_chained("roll 20#50d1000000"), _BUSY)
    over.wait(10)
    flooder.send(f"MODE {_BUSY} +b {bot.nick}!*@*", f"KICK {_BUSY} {bot.nick}")


def _ask_in_private(flooder: Player, bot: Bot, over: threading.Event) -> None:
    flooder.say(_BIG_FIGHT, _BUSY)
    while not over.wait(0.5):
        flooder.say(f"{_BUSY} {_chained('status')}", bot.nick)


def _fight_at_length(flooder: Player, bot: Bot, over: threading.Event) -> None:
    flooder.say("!game mjmecha", _BUSY)
    for _ in range(3):
        flooder.say(_chained("fight 20 Grunt vs 20 Grunt"), _BUSY)


def _lock_store(flooder: Player, bot: Bot, over: threading.Event) -> None:
    with contextlib.closing(sqlite3.connect(bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        while not over.wait(1):
            flooder.say("!game mjmecha", _BUSY)


def _quiet_wait_in(setup: Setup, flood: Flood) -> float:
    with open_lab(setup) as lab, ThreadPoolExecutor(1) as pool:
        flooder = lab.player("Flooder", _BUSY)  # The first to join is the operator.
        bot = lab.bot(OURS, paced=True, channels=[_BUSY])
        bot.run("samples")
        listener = Listener(lab.player("Ears", bot.channel), bot)
        roller, over = lab.player("Quiet", bot.channel), threading.Event()
        time.sleep(_REST)
        flooding = pool.submit(flood, flooder, bot, over)
        try:
            return _quiet_wait(listener, roller, bot, _QUIET_GAPS)
        finally:
            over.set()
            flooding.result()
