"""Sizing the shipped missions from chat. Run by itself, it prints their table of win rates."""

import os
import re
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from typing import NamedTuple

import msgspec

from benchmarks.bots import OURS, Bot
from benchmarks.lab import Player, Setup, open_lab
from benchmarks.report import Row
from ircbot.engine import Setup as FightSetup
from ircbot.engine import Shelf
from ircbot.engine.kernel import muster
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.missions.sizes import DIFFICULTIES
from ircbot.referee.discovery import loaders_of
from ircbot.simulation.sizing import matchup_of
from ircbot.simulation.trials import Matchup, arrange_mission
from ircbot.simulation.workers import simulate
from ircbot.store import Store
from tests.support.table import GAMES, PLUGINS, samples_of

#: A party of N is the first N.
PARTIES = {
    "mjmecha": ("Wren", "Halcyon", "Drover", "Swift", "Bastion"),
    "mechastellar": ("Lark", "Shrike", "Anvil", "Heron", "Levy"),
    "pilz": ("Warden", "Adder", "Lantern", "Quiver", "Recruit"),
    "srw": ("Tern", "Paladin", "Colossus", "Merlin", "Dart"),
}
#: Pilz has only four samples.
_RECRUIT = "!new Recruit: humanoid; play Recruit; mount gun in torso: railgun 3"
_FRESH_FIGHTS = 400


class _Sized(NamedTuple):
    seconds: float
    #: In points, by the fresh simulation.
    error: float
    slowest_roll: float


def sizing(setup: Setup) -> list[Row]:
    with open_lab(setup) as lab:
        cases = list(_cases())[:: 12 if setup.quick else 1]
        channels = [f"#m{number}" for number in range(len(cases))]
        bot = lab.bot(OURS, channels=channels)
        bot.run("samples")
        players, roller = [lab.player(f"P{n}") for n in range(5)], lab.player("Quiet", bot.channel)
        sized = [_size(bot, players, roller, *pair) for pair in zip(channels, cases, strict=True)]
    errors = [abs(one.error) for one in sized]
    missed, waits = sum(error > 10 for error in errors), [one.slowest_roll for one in sized]
    figures = (
        (f"those of {len(sized)} that are more than 10 points out", "results", missed, 0),
        ("the largest error", "points", max(errors), 10),
        ("the mean error", "points", sum(errors) / len(errors), None),
        ("slowest answer, for any party", "s", max(one.seconds for one in sized), 10),
        ("slowest roll in another channel meanwhile", "s", max(waits), 0.1),
    )
    return [Row(f"Sizing: {what}", unit, {OURS: n}, limit) for what, unit, n, limit in figures]


def _missions() -> Iterator[tuple[str, Shelf, Mission]]:
    for name, game in GAMES.items():
        sheets = samples_of(game)
        shelf = Shelf(sheets, game.rules({}))
        yield from ((name, shelf, mission) for mission in shelf.all(Mission))


def _cases() -> Iterator[tuple[str, str, int, str]]:
    """Every mission for every party, with the difficulties in turn."""
    difficulties = cycle(DIFFICULTIES)
    for game, _, mission in _missions():
        yield from ((game, mission.name, party, next(difficulties)) for party in range(1, 6))


def _size(
    bot: Bot, players: list[Player], roller: Player, channel: str, case: tuple[str, str, int, str]
) -> _Sized:
    (game, mission, party, difficulty), gm = case, players[0]
    for player in players[:party]:
        player.send(f"JOIN {channel}")
        player.expect(rf" 366 \S+ {channel} ")
    gm.say(f"!game {game}", channel)
    if "Recruit" in PARTIES[game][:party]:
        gm.say(_RECRUIT, channel)
    for player, name in zip(players[:party], PARTIES[game], strict=False):
        gm.say(f"!seat {name} {player.nick}", channel)
        gm.expect(f"{player.nick} plays {name}")
    answered = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        rolling, started = pool.submit(_slowest_roll, roller, bot, answered), time.monotonic()
        gm.say(f"!mission start {mission} {difficulty}", channel)
        try:
            told = re.search("(Sized|It cannot be made).*", gm.expect("Sized|It cannot be made"))
        finally:
            seconds = time.monotonic() - started
            answered.set()
    for player in players[:party]:
        player.send(f"PART {channel}")
    with Store(bot.database) as store:
        start = msgspec.json.encode(store.history(channel, 1)[0].start.fight)
    share = _share_won(Matchup(game, (channel,), start, ()), _FRESH_FIGHTS)
    print(
        f"  {mission}, {party}, {seconds:.1f} s: {share:.0%} afresh. {told[0][:110]}",
        file=sys.stderr,
    )
    error = 100 * (share - DIFFICULTIES[difficulty])
    return _Sized(seconds, error, rolling.result())


def _slowest_roll(roller: Player, bot: Bot, until: threading.Event) -> float:
    waits = [roller.time_roll(bot)]
    while not until.wait(0.25):
        waits.append(roller.time_roll(bot))
    return max(waits)


def _share_won(matchup: Matchup, fights: int) -> float:
    (tally,) = simulate(
        [matchup],
        fights=fights,
        seed=1,
        jobs=os.cpu_count() or 1,
        load=loaders_of(PLUGINS)[matchup.game],
    )
    return tally.winners[0] / fights


def main() -> None:
    print("| Mission | One | Two | Three | Four |\n|---|---|---|---|---|")
    for name, shelf, mission in _missions():
        game, shares = GAMES[name], []
        for party in range(1, 5):
            entrants = muster.read_entrants(", ".join(PARTIES[name][:party]), game, shelf)
            fight = arrange_mission(game, mission, entrants, FightSetup("", shelf, {}))
            shares.append(f"{_share_won(matchup_of(game, fight), _FRESH_FIGHTS):.0%}")
        print(f"| {mission.name} | {' | '.join(shares)} |")


if __name__ == "__main__":
    main()
