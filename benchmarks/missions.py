"""Sizing the shipped missions from chat. Run by itself, it prints their table of win rates."""

import os
import re
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from statistics import mean, median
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
from ircbot.simulation.tally import Tally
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
_FRESH_FIGHTS, _FIGHTS_FOR_THE_TABLE = 2000, 400
_IN_TURN = ("easy", "fair", "hard")


class _Sized(NamedTuple):
    seconds: float
    #: In points, by the fresh simulation.
    error: float
    slowest_roll: float
    game: str
    fresh: Tally


def sizing(setup: Setup) -> list[Row]:
    with open_lab(setup) as lab:
        cases = list(_cases())[:: 12 if setup.quick else 1]
        firsts = [(game, "", party, "") for game in GAMES for party in (1, 3, 5)]
        channels = [f"#m{number}" for number in range(len(cases + firsts))]
        bot = lab.bot(OURS, channels=channels)
        bot.run("samples")
        players, roller = [lab.player(f"P{n}") for n in range(5)], lab.player("Quiet", bot.channel)
        sized = [
            _size(bot, players, roller, channel, case, setup.count(_FRESH_FIGHTS))
            for channel, case in zip(channels, cases + firsts, strict=True)
        ]
    sized, first_waits = sized[: len(cases)], [one.seconds for one in sized[len(cases) :]]
    errors, waits = [abs(one.error) for one in sized], [one.seconds for one in sized]
    figures = (
        (
            f"those of {len(sized)} that are more than 7 points out",
            "results",
            sum(e > 7 for e in errors),
            3,
        ),
        ("those that are more than 10 points out", "results", sum(e > 10 for e in errors), 0),
        ("the largest error", "points", max(errors), 10),
        ("the mean error", "points", mean(errors), None),
        ("the median wait", "s", median(waits), 3),
        ("slowest answer, for any party", "s", max(waits), 10),
        ("slowest start of a table's first mission", "s", max(first_waits), 2),
        (
            "slowest roll in another channel meanwhile",
            "s",
            max(one.slowest_roll for one in sized),
            0.1,
        ),
    )
    rows = [Row(f"Sizing: {what}", unit, {OURS: n}, limit) for what, unit, n, limit in figures]
    return rows + _lengths(sized)


def _lengths(sized: list[_Sized]) -> list[Row]:
    tallies: dict[str, Tally] = {}
    for one in sized:
        tallies.setdefault(one.game, Tally()).add(one.fresh)
    medians = {game: tally.median_length for game, tally in tallies.items()}
    print(f"  Median rounds: {medians}", file=sys.stderr)
    what = "Sized missions: median length, in the game with the"
    return [
        Row(f"{what} shortest", "rounds", {OURS: min(medians.values())}, 4, at_least=True),
        Row(f"{what} longest", "rounds", {OURS: max(medians.values())}, 8),
    ]


def _missions() -> Iterator[tuple[str, Shelf, Mission]]:
    for name, game in GAMES.items():
        sheets = samples_of(game)
        shelf = Shelf(sheets, game.rules({}))
        yield from ((name, shelf, mission) for mission in shelf.all(Mission))


def _cases() -> Iterator[tuple[str, str, int, str]]:
    """Every mission for every party, with the difficulties in turn."""
    difficulties = cycle(_IN_TURN)
    for game, _, mission in _missions():
        yield from ((game, mission.name, party, next(difficulties)) for party in range(1, 6))


def _size(
    bot: Bot,
    players: list[Player],
    roller: Player,
    channel: str,
    case: tuple[str, str, int, str],
    fights: int,
) -> _Sized:
    """With no mission and no difficulty, it is a plain start, and only the wait is measured."""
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
        rolling, started = pool.submit(slowest_roll, roller, bot, answered), time.monotonic()
        gm.say(f"!mission start {mission} {difficulty}", channel)
        try:
            told = re.search("(Sized|It cannot be made).*", gm.expect("Sized|It cannot be made"))
        finally:
            seconds = time.monotonic() - started
            answered.set()
    for player in players[:party]:
        player.send(f"PART {channel}")
    if not mission:
        print(f"  {game}, {party}, first mission: {seconds:.1f} s", file=sys.stderr)
        return _Sized(seconds, 0, rolling.result(), game, Tally())
    with Store(bot.database) as store:
        start = msgspec.json.encode(store.history(channel, 1)[0].start.fight)
    fresh = played(Matchup(game, (channel,), start, ()), fights)
    share = fresh.winners[0] / fights
    result = f"{share:.0%} afresh, in {fresh.median_length} rounds"
    print(f"  {mission}, {party}, {seconds:.1f} s: {result}. {told[0][:90]}", file=sys.stderr)
    return _Sized(seconds, 100 * (share - DIFFICULTIES[difficulty]), rolling.result(), game, fresh)


def slowest_roll(roller: Player, bot: Bot, until: threading.Event) -> float:
    waits = [roller.time_roll(bot)]
    while not until.wait(0.25):
        waits.append(roller.time_roll(bot))
    return max(waits)


def played(matchup: Matchup, fights: int, seed: int = 1) -> Tally:
    (tally,) = simulate(
        [matchup],
        fights=fights,
        seed=seed,
        jobs=os.cpu_count() or 1,
        load=loaders_of(PLUGINS)[matchup.game],
    )
    return tally


def main() -> None:
    print("| Mission | One | Two | Three | Four |\n|---|---|---|---|---|")
    for name, shelf, mission in _missions():
        game, shares = GAMES[name], []
        for party in range(1, 5):
            entrants = muster.read_entrants(", ".join(PARTIES[name][:party]), game, shelf)
            fight = arrange_mission(game, mission, entrants, FightSetup("", shelf, {}))
            tally = played(matchup_of(game, fight), _FIGHTS_FOR_THE_TABLE)
            shares.append(f"{tally.winners[0] / tally.fights:.0%}")
        print(f"| {mission.name} | {' | '.join(shares)} |")


if __name__ == "__main__":
    main()
