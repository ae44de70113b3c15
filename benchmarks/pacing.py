"""Many players who roll together, against each bot's default flood protection."""

import contextlib
import math
import re
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import NamedTuple

from benchmarks.bots import LIMNORIA, OURS, SOPEL, Bot
from benchmarks.lab import Lab, Player, Setup, open_lab
from benchmarks.report import Row, against_sopel

_KINDS = (OURS, SOPEL, LIMNORIA)
#: Seconds in which every bot earns back the lines that it spent on joining.
_REST = 10
#: After this many seconds of silence, the remaining rolls count as ignored.
_SILENCE = 6
#: Bursts start this far apart. Their waits overlap, but their work does not.
_STAGGER = 0.23


class Burst(NamedTuple):
    what: str
    players: int
    gap: float
    limit: float | None


class Trial(NamedTuple):
    burst: Burst
    bot: Bot
    players: list[Player]


_BURSTS = (
    Burst("6 rolls at once", 6, 0, 0.35),
    Burst("18 rolls at once", 18, 0, 0.35),
    # People never hit one millisecond, and a bot can pack only what it has already heard.
    Burst("6 rolls 50 ms apart", 6, 0.05, None),
)


def bursts(setup: Setup) -> list[Row]:
    with contextlib.ExitStack() as stack:
        # Each trial has a new bot, since flood protection remembers for a minute or more.
        trials = []
        for burst in _BURSTS * (1 if setup.quick else 3):
            lab = stack.enter_context(open_lab(setup))
            trials += [_prepare(lab, burst, kind) for kind in _KINDS]
        time.sleep(_REST)
        with ThreadPoolExecutor(len(trials)) as pool:
            seconds = list(pool.map(_run, trials, (n * _STAGGER for n in range(len(trials)))))
    results = list(zip(trials, seconds, strict=True))
    return [_row(burst, results) for burst in _BURSTS]


def _prepare(lab: Lab, burst: Burst, kind: str) -> Trial:
    bot = lab.bot(kind, paced=True)
    # Nicks are of one length for all bots, because Sopel waits longer after a longer line.
    players = [lab.player(f"Pilot{kind[0]}{n:02}", bot.channel) for n in range(burst.players)]
    return Trial(burst, bot, players)


def _run(trial: Trial, delay: float) -> float:
    """The seconds from the first roll until every player has a result."""
    burst, bot, players = trial
    time.sleep(delay)
    listener, answered = players[0], 0
    listener.sync()
    listener.link.settimeout(_SILENCE)
    started = time.perf_counter()
    for player in players:
        player.say(bot.roll, bot.channel)
        if burst.gap and player is not players[-1]:
            time.sleep(burst.gap)
    try:
        while answered < len(players):
            answered += len(re.findall(bot.rolled, listener.hear(bot)))
    except AssertionError:
        return math.inf
    return time.perf_counter() - started


def _row(burst: Burst, results: list[tuple[Trial, float]]) -> Row:
    def typical(kind: str) -> float:
        times = [s for trial, s in results if (trial.burst, trial.bot.kind) == (burst, kind)]
        # A median would hide one trial that left a roll unanswered.
        return math.inf if math.inf in times else median(times)

    figures = {kind: typical(kind) for kind in _KINDS}
    return against_sopel(f"Default pacing: {burst.what}, all answered", "s", figures, burst.limit)
