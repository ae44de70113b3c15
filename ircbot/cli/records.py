"""The commands that read out what the store has kept."""

from itertools import groupby
from pathlib import Path

import click

from ircbot.cli.context import (
    Site,
    channel_argument,
    keep_output_private,
    pass_site,
    pass_site_to_read,
)
from ircbot.engine.refusal import Refusal
from ircbot.store import Revision
from ircbot.store.copying import back_up
from ircbot.store.files import files_of
from ircbot.table.contents.things import Session, sessions_of
from ircbot.table.visibility import PUBLIC
from ircbot.text import paragraphs

_FORMATS = ("text", "markdown", "bbcode", "html")
fight_option = click.option(
    "--fight", type=click.IntRange(1, 10**9), metavar="N", help="Which fight. Default: the last."
)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@pass_site
def backup(site: Site, file: Path) -> None:
    """Copy the store, even while the bot runs."""
    check_not_the_store(site, file)
    back_up(site.config.database, file)
    click.echo(f"Copied {site.config.database} to {file}")


@click.command()
@channel_argument
@fight_option
@click.option("--private", is_flag=True, help="Include private orders and rolls.")
@click.option(
    "--session", type=click.IntRange(1, 10**9), metavar="N", help="A session, as a story."
)
@click.option("--format", "form", type=click.Choice(_FORMATS), help="Of a session. Default: text.")
@click.option("--brief", is_flag=True, help="Tell a session's fights in brief.")
@pass_site_to_read
def log(
    site: Site,
    channel: str | None,
    fight: int | None,
    private: bool,
    session: int | None,
    form: str | None,
    brief: bool,
) -> None:
    """Print a channel's fight, or a session. Lines that were undone are left out."""
    channel = channel or site.config.first_channel
    if session is None and not (form or brief):
        _print_fight(fight_history(site, channel, fight), private)
    elif fight or private:
        raise click.UsageError("--fight and --private are for a fight's log, and not a session's.")
    else:
        _print_session(site, channel, _session(site, channel, session), form or "text", brief)


def _session(site: Site, channel: str, number: int | None) -> Session:
    if not (sessions := sessions_of(site.store, channel)):
        raise Refusal(f"{channel} has had no session. A GM starts one with !session start.")
    if (number or 0) > len(sessions):
        raise Refusal(f"{channel} has no session {number}. Its last is {len(sessions)}.")
    return sessions[(number or 0) - 1]


def _print_session(site: Site, channel: str, session: Session, form: str, brief: bool) -> None:
    # A running bot does not pay for these.
    from ircbot.story.formats import FORMATS
    from ircbot.story.telling import story_of

    story = story_of(site.store, site.games, channel, session, brief=brief)
    click.echo(FORMATS[form].render(story).encode(), nl=False)


def _print_fight(history: list[Revision], private: bool) -> None:
    if private:
        keep_output_private()
    for revision in (one for one in history if one.is_on_record):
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
    is_the_store = file.exists() and file.samefile(site.config.database)
    if is_the_store or file.resolve() in files_of(site.config.database):
        raise Refusal(f"{file} is the store itself, or a part of it. Name another file.")


def fight_history(site: Site, channel: str, number: int | None) -> list[Revision]:
    last = site.store.last_fight(channel)
    if not last:
        raise Refusal(f"No fight has been fought in {channel}.")
    history = site.store.history(channel, number or last)
    if not any(revision.undoable and not revision.undone for revision in history):
        raise Refusal(f"{channel} has no fight {number}. Its last is {last}.")
    return [revision for revision in history if not revision.undone]
