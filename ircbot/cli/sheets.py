"""The commands that keep sheets."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from ircbot.cli.context import (
    Site,
    channel_option,
    game_option,
    keep_output_private,
    pass_site,
    pass_site_to_read,
)
from ircbot.engine import Refusal, valid_name
from ircbot.engine.kernel.dice import RandomDice
from ircbot.engine.workshop.ledger import remarks_on, sheet_in_words
from ircbot.referee.outside import perform_outside
from ircbot.sheets.collection import Collection, by_place, in_file_order
from ircbot.sheets.files import Placed, read_files, write_toml
from ircbot.sheets.merging import on_trial
from ircbot.sheets.secrets import id_of
from ircbot.store import Store
from ircbot.table.operation import Operation
from ircbot.table.operations import loading
from ircbot.table.operations.loading import WouldLose
from ircbot.text import plural


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@channel_option
@click.option("--game", metavar="ID", help="The game of a CSV, or of a file that names none.")
@click.option("--dry-run", is_flag=True, help="Check the sheets, and store nothing.")
@pass_site
def load(site: Site, files: Sequence[Path], channel: str | None, game: str, dry_run: bool) -> None:
    """Store the sheets in TOML, JSON or CSV files: all of them or none."""
    sheets = read_files(files, site.games, site.game_id(game), partial(click.echo, err=True))
    if channel is not None:
        sheets = [one._replace(channel=channel, stated=one.stated | {"channel"}) for one in sheets]
    given, first = [one for one in sheets if "channel" in one.stated], site.config.first_channel
    routed: list[Placed] = []
    for played, _, group in by_place(one for one in sheets if "channel" not in one.stated):
        routed += site.collection.with_secrets_in(first, played, group)
    kept = {id_of(one.sheet) for one in routed if one.channel}
    try:
        _store(site, [*given, *routed], dry_run=dry_run, may_replace=not kept)
    except WouldLose as question:
        way_on = f"Secrets go to {first}. If you mean it, add: --channel '{first}'"
        raise Refusal(f"{question}\n{way_on}") from None
    for placed in (one for one in routed if not one.channel):
        for other in site.collection.covering(placed):
            if other != first or id_of(placed.sheet) not in kept:
                name = placed.sheet.name
                click.echo(f"{other} keeps its own {name}. To change that, add --channel '{other}'")
    if kept:
        click.echo(f"What is secret is for {first} alone. To share it with all, add: --channel ''")


@click.command()
@pass_site
def samples(site: Site) -> None:
    """Store the sample sheets of every game."""
    stored, kept = store_samples(site, site.store)
    click.echo(f"Stored {plural(stored, 'sample sheet')}. See them with: ircbot list")
    if kept:
        click.echo(f"Left {plural(kept, 'sheet')} of the same names as they were.")


@click.command()
@click.argument("line", nargs=-1, required=True, metavar="NAME: CHOICE, CHOICE, ...")
@game_option
@channel_option
@click.option("--seed", type=int, help="Makes random choices repeatable.")
@pass_site
def new(site: Site, line: Sequence[str], game: str, channel: str | None, seed: int | None) -> None:
    """Make a sheet as !new does in chat. The game is the first, unless --game says."""
    name, _, choices = " ".join(line).partition(":")
    if not choices.strip():
        raise click.UsageError("Give a name, a colon and the choices, as in: 'Ash: random'")
    played = site.games[site.game_id(game or next(iter(site.games), "none"))]
    shelf = site.collection.shelf(played, channel or "")
    made = played.create(valid_name(name), choices, shelf, RandomDice(seed))
    sheets = [Placed(played, sheet, channel or "", sheet.name) for sheet in made]
    if taken := next(filter(site.collection.has, sheets), None):
        raise Refusal(f"There is already a {taken.label}. Remove it, or choose another name.")
    _store(site, sheets)
    _describe(site.collection_in(site.store), sheets[0])


@click.command("list")
@game_option
@channel_option
@click.option("--json", "as_json", is_flag=True, help="Print an array, for scripts.")
@pass_site_to_read
def list_(site: Site, game: str, channel: str | None, as_json: bool) -> None:
    """List the stored sheets. Those that are ready can enter a fight."""
    rows = [
        {
            "game": placed.game.id,
            "kind": placed.game.kind_of(placed.sheet).name,
            "name": placed.sheet.name,
            "ready": site.collection.ready(placed),
            "channel": placed.channel or None,
        }
        for placed in site.collection.sheets(site.game_id(game), channel)
    ]
    if as_json:
        click.echo(json.dumps(rows, ensure_ascii=False, indent=2))
        return
    for row in rows:
        notes = f"{'ready' if row['ready'] else '':6} {row['channel'] or ''}"
        click.echo(f"{row['game']:13} {row['kind']:7} {row['name']:24} {notes}".rstrip())
    if not rows:
        click.echo("No sheets are stored. Try: ircbot samples")


@click.command()
@click.argument("name", nargs=-1, required=True)
@game_option
@channel_option
@pass_site_to_read
def show(site: Site, name: Sequence[str], game: str, channel: str | None) -> None:
    """Print a sheet as !sheet shows it. A secret one is marked."""
    for placed in site.collection.find(" ".join(name), site.game_id(game), channel):
        if placed.sheet.secret:
            keep_output_private()
            click.echo(f"{placed.sheet.name} is secret: players cannot see this sheet.")
        _describe(site.collection, placed)


@click.command()
@click.argument("names", nargs=-1)
@game_option
@channel_option
@pass_site_to_read
def export(site: Site, names: Sequence[str], game: str, channel: str | None) -> None:
    """Print sheets as TOML, with those that they need. With no name, print all."""
    collection, game = site.collection, site.game_id(game)
    named = [placed for name in names for placed in collection.find(name, game, channel)]
    sheets = [one for placed in named for one in (placed, *collection.needs(placed))]
    if not names:
        sheets = collection.sheets(game, channel)
    sheets = [collection.as_written(placed, channel) for placed in sheets]
    if any(one.sheet.secret or one.sheet.gm_notes for one in sheets):
        keep_output_private()
    if names or channel is not None:
        sheets = [placed._replace(channel="") for placed in sheets]
    elif any(one.sheet.secret or one.sheet.gm_notes for one in sheets if not one.channel):
        # Each says that it is the library's, so that it is loaded back there.
        sheets = [placed._replace(stated=frozenset(["channel"])) for placed in sheets]
    click.echo(write_toml(in_file_order(sheets)).encode(), nl=False)


@click.command()
@click.argument("names", nargs=-1, required=True)
@game_option
@channel_option
@pass_site
def remove(site: Site, names: Sequence[str], game: str, channel: str | None) -> None:
    """Remove sheets, by their full names. A fight that is on keeps its copies."""
    collection = site.collection
    sheets = [
        placed
        for name in names
        for placed in collection.find(name, site.game_id(game), channel, whole_name=True)
    ]
    sheets = in_file_order(sheets)
    if channel and (shared := [placed for placed in sheets if not placed.channel]):
        raise Refusal(f"{shared[0].sheet.name} is the library's. Leave out --channel to remove it.")
    with site.store.together():
        collection.remove(sheets)
        for _, owner, own in by_place(placed for placed in sheets if placed.channel):
            perform_outside(site.store, site.games, owner, [loading.remove(own)])
    for placed in sheets:
        click.echo(f"Removed {placed.label}")


def store_samples(site: Site, store: Store) -> tuple[int, int]:
    """Never replaces a sheet, which may be the user's own. Returns how many it stored and left."""
    collection = site.collection_in(store)
    sheets = site.samples()
    missing = [placed for placed in sheets if not collection.has(placed)]
    collection.save(
        one
        for game, _, group in by_place(missing)
        for one in collection.for_the_library(game, group)
    )
    return len(missing), len(sheets) - len(missing)


def _store(
    site: Site, sheets: list[Placed], *, dry_run: bool = False, may_replace: bool = True
) -> None:
    """All of them or none. The library's are checked before the store is locked."""
    collection, said, shared = site.collection, list[str](), list[Placed]()
    operations: dict[str, list[Operation]] = {}
    for game, channel, group in by_place(sheets):
        if channel:
            agreed = None if may_replace else ()
            operations.setdefault(channel, []).append(loading.load(group, agreed))
            continue
        shared += (done := collection.for_the_library(game, group))
        shelf = on_trial(done, collection.shelf(game, ""))
        said += (f"{'Replaced' if collection.has(one) else 'Stored'} {one.label}" for one in done)
        said += (line for one in done for line in remarks_on(game, one.sheet, shelf))
    with site.store.together(is_a_trial=dry_run):
        collection.save(shared)
        for channel, loads in operations.items():
            said += perform_outside(site.store, site.games, channel, loads)
    for line in said:
        click.echo(loading.as_if(line) if dry_run else line)


def _describe(collection: Collection, placed: Placed) -> None:
    game, sheet, channel, *_ = placed
    shelf = collection.shelf(game, channel)
    lines = (*sheet_in_words(game, sheet, shelf), game.over_budget(sheet, shelf))
    for line in filter(None, lines):
        click.echo(line)
