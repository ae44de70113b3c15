"""A season's offers from a real bot: how long they take, and whether their chances are true."""

import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from statistics import mean, median
from typing import NamedTuple

import msgspec

from benchmarks.bots import OURS, Bot
from benchmarks.lab import Player, Setup, open_lab
from benchmarks.missions import played, slowest_roll
from benchmarks.report import Row
from benchmarks.seasons.winning import PARTIES
from ircbot.campaign.seasons.state import Season
from ircbot.simulation.appraising import TRIAL_SEED
from ircbot.simulation.trials import Matchup
from ircbot.store import Store
from ircbot.table.contents.state import decode_table
from tests.support.table import GAMES

_JOBS, _FRESH_FIGHTS = 5, 1000
#: With the same seed, the fresh fights would begin with those that the offer rests on.
_FRESH_SEED = TRIAL_SEED + 1
_DEALT, _ENDED = "The GM then types|The offers must wait", "Won-lost|[Nn]obody wins"


class _Offered(NamedTuple):
    seconds: float
    slowest_roll: float
    #: In points, by the fresh simulation.
    error: float


def chances(setup: Setup) -> list[Row]:
    cases = list(product(GAMES, PARTIES[:1] if setup.quick else PARTIES))
    with open_lab(setup) as lab:
        bot = lab.bot(OURS, channels=[f"#{game}{size}" for game, size in cases])
        bot.run("samples")
        players = [lab.player(f"P{number}") for number in range(max(PARTIES))]
        roller, offered = lab.player("Quiet", bot.channel), []
        for game, size in cases:
            table = _Table(bot, players[:size], roller, game)
            offered += table.offers(1 if setup.quick else _JOBS, setup.count(_FRESH_FIGHTS))
    errors, waits = [abs(one.error) for one in offered], [one.seconds for one in offered]
    far_out, roll = sum(one > 10 for one in errors), max(one.slowest_roll for one in offered)
    figures = (
        (f"those of {len(offered)} that are more than 10 points out", "results", far_out, 3),
        ("the mean error", "points", mean(errors), None),
        ("the median wait", "s", median(waits), None),
        ("the longest wait", "s", max(waits), 10),
        ("slowest roll in another channel meanwhile", "s", roll, 0.1),
    )
    return [Row(f"Offers: {what}", unit, {OURS: n}, limit) for what, unit, n, limit in figures]


class _Table:
    """The first player is also the GM, and everyone flies on autopilot."""

    def __init__(self, bot: Bot, players: list[Player], roller: Player, game: str) -> None:
        self._bot, self._players, self._roller, self._game = bot, players, roller, game
        self._gm, self._channel = players[0], f"#{game}{len(players)}"

    def offers(self, jobs: int, fights: int) -> Iterator[_Offered]:
        self._sit_down()
        for number in range(jobs):
            seconds, roll = self._wait_for_offers()
            offers = self._season().offers
            offer = offers[place := number % len(offers)]
            self._go_on_autopilot()
            self._gm.say(f"!vote {place + 1}; mission start", self._channel)
            self._gm.expect(_ENDED)
            with Store(self._bot.database) as store:
                start = msgspec.json.encode(store.history(self._channel, number + 1)[0].start.fight)
            matchup = Matchup(self._game, (self._channel,), start, ())
            wins = played(matchup, fights, _FRESH_SEED).winners[0]
            said, fresh = offer.appraisal.wins / offer.appraisal.fights, wins / fights
            result = f"{said:.0%} of {offer.appraisal.fights}, and {fresh:.0%} afresh"
            print(f"  {self._channel}, {offer.story}, {seconds:.1f} s: {result}", file=sys.stderr)
            yield _Offered(seconds, roll, 100 * (round(said, 2) - fresh))
        for player in self._players:
            player.send(f"PART {self._channel}")

    def _sit_down(self) -> None:
        for player in self._players:
            player.send(f"JOIN {self._channel}")
            player.expect(rf" 366 \S+ {self._channel} ")
        self._gm.say(f"!game {self._game}", self._channel)
        for player, name in zip(self._players, GAMES[self._game].starters, strict=False):
            self._gm.say(f"!seat {name} {player.nick}", self._channel)
            self._gm.expect(f"{player.nick} plays {name}")

    def _go_on_autopilot(self) -> None:
        """It lasts for one fight."""
        for player in self._players:
            player.say("!auto on", self._channel)
            self._gm.expect("The autopilot runs")

    def _wait_for_offers(self) -> tuple[float, float]:
        """From the answer to the last job's event, which is what sets the deal going."""
        season, answered = self._season(), threading.Event()
        with ThreadPoolExecutor(1) as pool:
            rolling = pool.submit(slowest_roll, self._roller, self._bot, answered)
            started = time.monotonic()
            self._gm.say("!vote 1" if season else "!season start", self._channel)
            try:
                self._gm.expect(_DEALT)
            finally:
                seconds = time.monotonic() - started
                answered.set()
        return seconds, rolling.result()

    def _season(self) -> Season | None:
        with Store(self._bot.database) as store:
            return decode_table(store.state(self._channel)[1]).campaign.season_on
