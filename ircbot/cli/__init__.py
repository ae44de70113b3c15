"""The `ircbot` command."""

import io
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from ircbot.cli.context import Site
from ircbot.engine.refusal import Refusal

#: Those with commands. Each is imported only if those before it lack the one that is asked for, so
#: that a running bot has just the first in memory.
_MODULES = ("serving", "sheets", "records", "simulation", "board", "plugins", "campaigns", "seals")


def _commands() -> Iterator[click.Command]:
    for name in _MODULES:
        found = vars(import_module(f"{__name__}.{name}")).items()
        yield from (one for key, one in found if isinstance(one, click.Command) and key[0] != "_")


class _Main(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({command.name or "" for command in _commands()})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return next((command for command in _commands() if command.name == cmd_name), None)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from refusal
        except BrokenPipeError:
            raise
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            raise click.ClickException(cause) from error


@click.group(cls=_Main, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The settings. Default: config.ini, if there is one here.",
)
@click.version_option(package_name="mecha-ircbot")
@click.pass_context
def main(ctx: click.Context, config: Path | None) -> None:
    """A referee for mecha role-playing games on IRC. To try it: ircbot demo"""
    if isinstance(sys.stdout, io.TextIOWrapper):  # Windows would write a file in its own code page.
        sys.stdout.reconfigure(encoding="utf-8")
    ctx.obj = Site(config, ctx)
