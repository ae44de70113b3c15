"""`ircbot simulate`."""

import json
import os
import secrets
import sys
from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

import click

from ircbot.cli.context import Site, channel_option, game_option, pass_site
from ircbot.engine import Arguments, Refusal, Rules, Shelf, by_name, find
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.kernel.muster import Entrant
from ircbot.engine.kernel.settings import Setup, read_value
from ircbot.referee.discovery import loaders_of
from ircbot.sheets.files import read_files
from ircbot.sheets.merging import checked
from ircbot.simulation import lineup, results, sizing, trials, workers
from ircbot.store import Store
from ircbot.store.database import IN_MEMORY
from ircbot.table.contents.state import decode_table
from ircbot.text import plural, series

MAX_FIGHTS = 1_000_000
_SEEDED_SECONDS = 3600


@click.command()
@click.argument("words", nargs=-1, metavar="A, B vs C, D [at PLACE]")
@click.option("--fights", type=click.IntRange(1, MAX_FIGHTS), default=1000, help="Default: 1000.")
@click.option("--seed", type=int, help="Makes the result repeatable.")
@click.option("--matrix", is_flag=True, help="Play every pair of the names, or of a game's sheets.")
@click.option("--mission", metavar="NAME", help="Play this mission. The names are the party.")
@click.option(
    "--difficulty", type=click.Choice(["gentle", "easy", "fair", "hard"]), help="Size it first."
)
@click.option(
    "--file",
    "files",
    type=click.Path(path_type=Path),
    multiple=True,
    help="Also use this file's sheets, without storing them.",
)
@click.option("--samples", is_flag=True, help="Use the sample sheets in place of the store.")
@click.option("--rule", "rules", metavar="NAME=VALUE", multiple=True, help="Set a house rule.")
@click.option(
    "--random", type=click.IntRange(1), metavar="SIDE", help="A side that plays at random."
)
@game_option
@channel_option
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes. Default: one for each core.")
@click.option("--json", "as_json", is_flag=True, help="Print an object, for scripts.")
@pass_site
def simulate(site: Site, /, words: Sequence[str], matrix: bool, **options: Any) -> None:
    """Play a fight many times on autopilot, to see whether it is fair.

    Sides are written as for !fight: ircbot simulate Wren vs 2 Grunt at short
    """
    line = Arguments(" ".join(words))
    _check_usage(line, matrix, options)
    line.text = f" {line.text}"
    place = line.split_off(" at ") if matrix else ""
    (game, shelf, sides), notes = _line_up(site, line.text.strip(), matrix, options)
    shelf.rules |= _rules(game, options["rules"])
    setup, facts = Setup(place, shelf, notes), dict[str, Any]()
    if options["mission"]:
        matchups, facts = _mission(site, game, sides[0], setup, options)
    else:
        matchups = _fights(game, sides, setup, matrix, options["random"] or 0)
    seed = secrets.randbelow(10**6) if options["seed"] is None else options["seed"]
    total = options["fights"] * len(matchups)
    watched = sys.stderr.isatty()
    with click.progressbar(length=total, show_pos=True, file=sys.stderr, hidden=not watched) as bar:
        tallies = workers.simulate(
            matchups,
            fights=options["fights"],
            seed=seed,
            jobs=options["jobs"] or os.cpu_count() or 1,
            load=loaders_of(site.plugins)[game.id],
            on_progress=bar.update,
        )
    result = (results.Matrix if matrix else results.Single)(matchups, tallies)
    if options["as_json"]:
        click.echo(
            json.dumps({"game": game.id, "seed": seed, **facts, **result.as_json()}, indent=2)
        )
    else:
        each = plural(options["fights"], "fight") + (" a pair" if matrix else "")
        heading = filter(None, (f"{game.title}, {each}, seed {seed}", facts.get("sizing")))
        click.echo("\n".join([*heading, "", *result.as_text()]))


def _check_usage(line: Arguments, matrix: bool, options: dict[str, Any]) -> None:
    if line.chained:
        raise click.UsageError("Give one fight, with no semicolon.")
    if matrix and options["random"]:
        raise click.UsageError(
            "--random is for a side of one fight, so it cannot go with --matrix."
        )
    if options["mission"] and (matrix or options["random"]):
        raise click.UsageError("--mission cannot go with --matrix or --random.")
    if options["difficulty"] and not options["mission"]:
        raise click.UsageError("--difficulty is for a --mission.")
    if options["mission"] and not line:
        raise click.UsageError("Name the party, as in: Wren, Swift")
    if not matrix and not line:
        raise click.UsageError("Name the sides, as in: ircbot simulate Wren vs 2 Grunt")


def _line_up(
    site: Site, text: str, matrix: bool, options: dict[str, Any]
) -> tuple[lineup.Lineup, dict[str, str]]:
    """With the channel's notes for that game."""
    only, channel = site.game_id(options["game"]), options["channel"] or ""
    with _store(site, options["samples"]) as store:
        shelves = _shelves(site, store, options["files"], options["samples"], only, channel)
        try:
            if options["mission"]:
                found = lineup.party_for(options["mission"], text, shelves)
            else:
                found = lineup.line_up(text, shelves, matrix)
        except Refusal as refusal:
            owners = sorted({sheet.key.channel for sheet in store.sheets()} - {""})
            if channel or not owners:
                raise
            hint = f"For sheets made in chat, add --channel {series(owners, 'or', most=3)}."
            raise Refusal(f"{refusal} {hint}") from None
        campaign = decode_table(store.state(channel)[1]).campaigns.get(found.game.id)
    return found, campaign.notes if campaign else {}


def _fights(
    game: AnyGame, sides: list[list[Entrant]], setup: Setup, matrix: bool, at_random: int
) -> list[trials.Matchup]:
    fights = [list(pair) for pair in combinations(sides, 2)] if matrix else [sides]
    if at_random > len(fights[0]):
        raise Refusal(f"--random {at_random}: The fight has {len(fights[0])} sides.")
    return [trials.arrange(game, one, setup, [at_random - 1]) for one in fights]


def _mission(
    site: Site, game: AnyGame, party: list[Entrant], setup: Setup, options: dict[str, Any]
) -> tuple[list[trials.Matchup], dict[str, Any]]:
    """With what the report says of it. A seed lifts the time limit, which would vary the size."""
    mission = find(options["mission"], by_name(setup.shelf.all(Mission)), "mission")
    fight, facts = trials.arrange_mission(game, mission, party, setup), {"mission": mission.name}
    if not (difficulty := options["difficulty"]):
        return [sizing.matchup_of(game, fight)], facts
    seconds = sizing.SECONDS if options["seed"] is None else _SEEDED_SECONDS
    with workers.Sampler(loaders_of(site.plugins)[game.id], options["jobs"], seconds) as sampler:
        found = sizing.find_size(game, fight, difficulty, sampler)
    told = {"difficulty": difficulty, "reached": found.is_reached, "sizing": found.in_words(game)}
    return [sizing.matchup_of(game, fight, found.size)], facts | told


def _store(site: Site, samples: bool) -> Store:
    """A simulation leaves no store behind where there was none."""
    stored = not samples and site.config.database.exists()
    return Store(site.config.database if stored else IN_MEMORY)


def _shelves(
    site: Site, store: Store, files: Sequence[Path], samples: bool, game: str, channel: str
) -> list[tuple[AnyGame, Shelf]]:
    """With the samples and the files' sheets on them. Nothing is stored."""
    collection, shelves = site.collection_in(store), []
    shipped, given = site.samples() if samples else [], read_files(files, site.games, game)
    for played in (one for one in site.games.values() if game in ("", one.id)):
        shelf = collection.shelf(played, channel)
        for sheets in (shipped, given):
            own = [placed for placed in sheets if placed.game is played]
            shelf = shelf.plus(placed.sheet for placed in checked(played, own, shelf))
        shelves.append((played, shelf))
    return shelves


def _rules(game: AnyGame, settings: Iterable[str]) -> Rules:
    rules: Rules = {}
    for setting in settings:
        name, _, value = setting.partition("=")
        if not value:
            raise click.BadParameter(f"Write NAME=VALUE, not {setting}.", param_hint="--rule")
        switch = find(name, by_name(game.switches), "rule")
        rules[switch.name] = read_value(value, switch.name, switch.values)
    return rules
