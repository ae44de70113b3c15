"""The `ircbot` command."""

from pathlib import Path
from typing import Any

import click

from ircbot.cli import board, plugins, records, serving, sheets, simulation
from ircbot.cli.context import Site
from ircbot.engine.refusal import Refusal


class _Main(click.Group):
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
    ctx.obj = Site(config, ctx)


for _module in (serving, sheets, records, simulation, board, plugins):
    for _command in vars(_module).values():
        if isinstance(_command, click.Command):
            main.add_command(_command)
