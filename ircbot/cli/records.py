"""The commands that read out what the store has kept."""

from itertools import groupby
from pathlib import Path

import click

from ircbot.cli.context import Site, channel_argument, pass_site
from ircbot.engine.refusal import Refusal
from ircbot.referee.visibility import PUBLIC
from ircbot.store import Revision
from ircbot.text import paragraphs

fight_option = click.option(
    "--fight", type=click.IntRange(1, 10**9), metavar="N", help="Which fight. Default: the last."
)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@pass_site
def backup(site: Site, file: Path) -> None:
    """Copy the store, even while the bot runs."""
    check_not_the_store(site, file)
    site.store.backup(file)
    click.echo(f"Copied {site.config.database} to {file}")


@click.command()
@channel_argument
@fight_option
@click.option("--private", is_flag=True, help="Include private orders and rolls.")
@pass_site
def log(site: Site, channel: str | None, fight: int | None, private: bool) -> None:
    """Print a channel's fight as text. Lines that were undone are left out."""
    for revision in fight_history(site, channel or site.config.first_channel, fight):
        if not revision.private or private:
            typed = f"/msg {revision.input}" if revision.private else revision.input
            click.echo(f"<{revision.actor}> {typed}")
        entries = [entry for entry in revision.entries if private or PUBLIC.sees_entry(entry)]
        for (reader, _), run in groupby(entries, lambda entry: (entry.reader, entry.unspoken)):
            for line in paragraphs(entry.text for entry in run):
                click.echo(f"-> {reader.nick}: {line}" if reader else line)


def check_not_the_store(site: Site, file: Path) -> None:
    """Before the store is read out into that file."""
    if not site.config.database.exists():
        raise Refusal(f"There is no store at {site.config.database}.")
    if file.exists() and file.samefile(site.config.database):
        raise Refusal(f"{file} is the store itself. Name another file.")


def fight_history(site: Site, channel: str, number: int | None) -> list[Revision]:
    last = site.store.last_fight(channel)
    if not last:
        raise Refusal(f"No fight has been fought in {channel}.")
    history = site.store.history(channel, number or last)
    if not any(revision.undoable and not revision.undone for revision in history):
        raise Refusal(f"{channel} has no fight {number}. Its last is {last}.")
    return [revision for revision in history if not revision.undone]
