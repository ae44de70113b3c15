"""Whole campaigns, played on autopilot through the referee.

`python -m benchmarks.campaigns economy` shows what luck does to the shipped MJMecha campaign, with
salvage and paid repairs. `python -m benchmarks.campaigns year` sizes a store before and after
pruning.
"""

import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import click

from ircbot.store import pruning
from tests.support.table import GAMES, Table

PARTY = {"Ann": "Wren", "Bo": "Halcyon"}
#: What is typed after the first mission.
LUCK = {
    "Ordinary luck": [],
    "A prize: a full stash of scrap": ["stash +{room}"],
    "A bad night: all wrecked, and no scrap": [
        "stash -{scrap}",
        *(f"set {pilot} core cockpit 0" for pilot in PARTY.values()),
    ],
}
_MOST_SORTIES = 20


class Outcome(NamedTuple):
    is_finished: bool
    sorties: int
    wins: int
    scrap: int


def _seated(folder: str, seed: int, party: dict[str, str]) -> Table:
    table = Table(Path(folder, "table.db"), seed)
    table.load(GAMES["mjmecha"].samples, GAMES["mjmecha"].missions)
    table.say("<Mara> !game mjmecha", *(f"<{nick}> !play {name}" for nick, name in party.items()))
    return table


def play_campaign(party: dict[str, str], luck: str, seed: int) -> Outcome:
    pilots = list(party.values())
    with tempfile.TemporaryDirectory() as folder:
        table, wins = _seated(folder, seed, party), 0
        table.say("<Mara> !rules salvage on; rules repairs paid")
        for sortie in range(1, _MOST_SORTIES + 1):
            table.say(*(f"<Mara> !auto {pilot} on" for pilot in pilots))
            said = table.say("<Mara> !mission start written")
            if table.state.fight.number != sortie or table.state.fighting:
                raise RuntimeError(f"The campaign is stuck: {said}")
            wins += (is_won := table.fight.winner == 0)
            scrap = table.state.campaign.open_stash().scrap
            if is_won and "Mission: The Last Account" in said:
                return Outcome(True, sortie, wins, scrap)
            for line in LUCK[luck] if sortie == 1 else ():
                table.say("<Mara> !" + line.format(room=99 - scrap, scrap=scrap))
            _take_salvage(table, pilots[sortie % len(pilots)])
            table.say("<Mara> !repair all")
        return Outcome(False, _MOST_SORTIES, wins, scrap)


def _take_salvage(table: Table, pilot: str) -> None:
    """The dearest piece, fitted if there is room for it."""
    if pieces := table.state.campaign.open_stash().on_the_field:
        name = pieces[0].name
        table.say(f"<Mara> !salvage {name}", f"<Mara> !give {pilot} {name}")
        table.say(f"<Mara> !refit {pilot}: +{name}")


@click.command()
@click.option("--campaigns", default=100)
def economy(campaigns: int) -> None:
    click.echo("| Party | After the first mission | Finished | Sorties | Won | Scrap at the end |")
    click.echo("|---|---|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for party, luck in product(({"Ann": "Wren"}, PARTY), LUCK):
            outcomes = pool.map(partial(play_campaign, party, luck), range(campaigns))
            finished, sorties, wins, scrap = map(mean, zip(*outcomes, strict=True))
            figures = f"{finished:.0%} | {sorties:.1f} | {wins / sorties:.0%} | {scrap:.0f}"
            click.echo(f"| {' and '.join(party.values())} | {luck} | {figures} |")


@click.command()
@click.option("--weeks", default=52)
def year(weeks: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        table = play_weeks(folder, weeks)
        before, lines = table.path.stat().st_size, table.store.state("#mecha")[0]
        pruning.prune(table.store)
        after = table.path.stat().st_size
    click.echo(f"{lines} stored lines: {before / 1e6:.1f} MB, and pruned {after / 1e6:.1f} MB")


def play_weeks(folder: str, weeks: int) -> Table:
    party = PARTY | {"Cy": "Drover", "Di": "Swift"}
    table = _seated(folder, 1, party)
    for _ in range(weeks):
        _play_evening(table, party)
    table.restart()
    return table


def _play_evening(table: Table, party: dict[str, str]) -> None:
    """Three fights of four against six with every order typed, and 200 lines of talk."""
    nicks = {pilot: nick for nick, pilot in party.items()}
    table.say("<Mara> !session start")
    table.say(*(f"<Ann> Line {n} of what is said at the table, in character." for n in range(200)))
    for _ in range(3):
        table.say(f"<Mara> !repair all; fight {', '.join(nicks)} vs 6 Grunt at medium")
        while table.state.fighting and table.fight.round <= 15:
            fight, question = table.fight, table.question
            nick = nicks[fight.units[question.unit].name]
            foe = next(unit.name for unit in fight.units if unit.side and not unit.out)
            order = "pick 1" if question.options else f"close {foe}; attack {foe}"
            before = table.store.state("#mecha")[0]
            table.say(f"<{nick}> !{order}")
            if table.store.state("#mecha")[0] == before:
                table.say(f"<{nick}> !pass")
        table.say("<Mara> !end")
    table.say("<Mara> !session end")


if __name__ == "__main__":
    click.Group(commands=[economy, year])()
