"""The commands that move a campaign, and that keep a store small."""

from pathlib import Path

import click

from ircbot.chat.plugin import games_of
from ircbot.cli.context import Site, channel_argument, channel_option, pass_site, pass_site_to_read
from ircbot.cli.records import check_not_the_store
from ircbot.engine.refusal import Refusal
from ircbot.referee.discovery import load_plugins
from ircbot.store import Store, pruning
from ircbot.store.moving.exporting import export_campaign
from ircbot.table.importing import import_campaign
from ircbot.text import plural

#: Pruning gives way to a bot that is busy, and waits for it.
_PATIENCE = 60


@click.command("export")
@channel_argument
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), required=True, metavar="FILE"
)
@pass_site_to_read
def _export(site: Site, channel: str | None, output: Path) -> None:
    """Write a channel's whole table to a file, even while the bot runs."""
    check_not_the_store(site, output)
    channel = channel or site.config.first_channel
    export_campaign(site.store, channel, output)
    click.echo(f"Wrote {channel} to {output}. It holds the GM's secrets and all private lines.")


@click.command("import")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@channel_option
@click.option("--strangers", is_flag=True, help="Trust none of its accounts or hosts here.")
@pass_site
def _import(site: Site, file: Path, channel: str | None, strangers: bool) -> None:
    """Add the table in a file to this store. It never overwrites one."""
    games = games_of(load_plugins(warn=lambda problem: None))  # Even those that are switched off.
    channel = import_campaign(site.store, games, file, channel or "", as_strangers=strangers)
    prefix = site.config.prefix
    click.echo(
        f"Imported {channel}. If the bot is not in it, an admin types: {prefix}join {channel}"
    )
    click.echo(
        f"For anyone whom it does not recognise: {prefix}gm NICK, and {prefix}seat NAME NICK"
    )


campaign = click.Group("campaign", [_export, _import], help="Move a table to another bot.")


@click.command()
@pass_site
def prune(site: Site) -> None:
    """Drop what only a deep undo needs, even while the bot runs. Logs and reports stay whole."""
    if not (path := site.config.database).exists():
        raise Refusal(f"There is no store at {path}.")
    with Store(path, _PATIENCE) as store:
        before = store.size()
        pruned = plural(pruning.prune(store), "line")
        click.echo(f"Pruned {pruned}: {before / 1e6:.1f} MB to {store.size() / 1e6:.1f} MB.")
