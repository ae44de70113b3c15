"""The commands that run the referee."""

import contextlib
import gc
import io
import logging
import re
import signal
import sys
from collections.abc import Iterator
from importlib.resources import files

import click

from ircbot.cli.context import Site, pass_site
from ircbot.config import DEFAULT_FILE
from ircbot.console import Console
from ircbot.engine.kernel.dice import RandomDice, ScriptedDice
from ircbot.engine.refusal import Refusal
from ircbot.store import Store
from ircbot.store.claim import claim
from ircbot.store.files import OWNER_ONLY

#: How long the bot blocks for another writer. After that it serves others, and tries again.
_BOT_PATIENCE = 0.005


@click.command()
@pass_site
def run(site: Site) -> None:
    """Connect, and referee until stopped."""
    from ircbot.net.bot import Bot  # Only the commands that connect pay for importing irc.

    _log_to_stderr(logging.INFO)
    with claim(site.config.database), Store(site.config.database, _BOT_PATIENCE) as store:
        bot = Bot(site.config, store, site.plugins)
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: bot.stop())
        gc.collect()  # Or the garbage of starting up would be kept for good.
        gc.freeze()  # Or a full collection would walk every module in the middle of an answer.
        bot.run()


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help="Default: 6667, or any that is free.")
@pass_site
def demo(site: Site, port: int | None) -> None:
    """Try the bot on a server of its own, on this machine."""
    from ircbot.cli.demonstration import demonstrate

    _log_to_stderr(logging.WARNING)
    with contextlib.suppress(KeyboardInterrupt):
        demonstrate(site, port, _typed_lines())


@click.command()
@click.option("--dice", metavar="7,10,3", help="The faces that the dice will show, in order.")
@click.option("--seed", type=int, help="Makes the dice repeatable.")
@pass_site
def console(site: Site, dice: str | None, seed: int | None) -> None:
    """Referee lines of `<nick> text` from standard input, with no network.

    `<nick> /msg text` is private, `<nick> /me text` is an action, `<nick> /quit` drops a player,
    and `/wait 5m` lets time pass.
    """
    if dice is not None and seed is not None:
        raise click.UsageError("Give --dice or --seed, not both.")
    if dice is not None and not re.fullmatch(r"[\s,]*(?:[0-9]{1,9}(?:[\s,]+|$))*", dice):
        raise click.BadParameter("Give whole numbers with commas.", param_hint="--dice")
    script = ScriptedDice(map(int, re.findall("[0-9]+", dice or "")))
    _log_to_stderr(logging.WARNING)
    table = Console(
        site.config, site.store, site.plugins, RandomDice(seed) if dice is None else script
    )
    for number, line in enumerate(_typed_lines(), 1):
        try:
            for reply in table.feed(line):
                click.echo(reply)
        except Refusal as refusal:
            click.echo(f"Line {number} is skipped. {refusal}", err=True)
    if script.left:
        click.echo(f"Warning: scripted dice left over: {','.join(map(str, script.left))}", err=True)


@click.command()
@pass_site
def init(site: Site) -> None:
    """Write a commented config.ini."""
    path = site.config_path or DEFAULT_FILE
    try:
        path.touch(OWNER_ONLY, exist_ok=False)  # It will hold passwords.
    except FileExistsError:
        raise Refusal(f"{path} already exists, and is left as it is.") from None
    path.write_bytes(files("ircbot").joinpath("config.ini").read_bytes())
    click.echo(f"Wrote {path}. Edit it, then: ircbot samples, ircbot run")


def _typed_lines() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        # A terminal knows its own encoding. For a pipe, Windows would assume its code page.
        sys.stdin.reconfigure(encoding=None if sys.stdin.isatty() else "utf-8", errors="replace")
    return iter(sys.stdin)


def _log_to_stderr(level: int) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(message)s")
