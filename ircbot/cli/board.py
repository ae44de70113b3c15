"""The commands that need the `web` extra."""

import logging
import os
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import click

from ircbot.cli.context import Site, channel_argument, pass_site, pass_site_to_read
from ircbot.cli.records import check_not_the_store, fight_history, fight_option
from ircbot.engine.refusal import Refusal
from ircbot.store.files import check_may_replace

#: How far below the bot's priority the board runs.
_NICENESS = 10
_START_OF_A_REPORT = b"<!doctype html>"


@click.command()
@click.option("--host", help="Default: 127.0.0.1, or the config's.")
@click.option("--port", type=click.IntRange(0, 65535), help="Default: 8067, or the config's.")
@pass_site
def web(site: Site, host: str | None, port: int | None) -> None:
    """Serve the live boards that GMs open with !board."""
    _require_extra()
    from ircbot.web.server import create_app, listen

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    if hasattr(os, "nice"):  # Before there are threads, which would keep the old priority.
        os.nice(_NICENESS)
    config = site.config
    app = create_app(site.store, site.games, prep=config.web_prep, prefix=config.prefix)
    host = host or config.web_host
    server, port = listen(app, host, config.web_port if port is None else port)
    here = replace(config, web_host=host, web_port=port, web_url="").board_url
    click.echo(f"Serving boards at {here}. A GM opens one by typing {config.prefix}board.")
    if here != config.board_url and not config.web_url:
        click.echo(f"The bot gives out {config.board_url}. Set [web] in its config.", err=True)
    with suppress(KeyboardInterrupt):
        server.run()


@click.command()
@channel_argument
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), required=True, metavar="FILE"
)
@fight_option
@pass_site_to_read
def report(site: Site, channel: str | None, output: Path, fight: int | None) -> None:
    """Write a channel's fight as one HTML file, with nothing private in it."""
    _require_extra()
    from ircbot.web.report import render_report

    check_not_the_store(site, output)
    check_may_replace(output, "report", _is_report)
    history = fight_history(site, channel or site.config.first_channel, fight)
    output.write_text(render_report(site.store, site.games, history), encoding="utf-8")
    click.echo(f"Wrote fight {history[0].fight} of {history[0].channel} to {output}")


def _is_report(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(len(_START_OF_A_REPORT)) == _START_OF_A_REPORT


def has_web_extra() -> bool:
    return all(find_spec(package) for package in ("flask", "jinja2", "waitress"))


def _require_extra() -> None:
    if not has_web_extra():
        raise Refusal("That needs the web extra. In the project's folder: pip install '.[web]'")
