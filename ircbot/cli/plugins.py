"""`ircbot check-plugin`."""

from collections.abc import Sequence
from pathlib import Path

import click

from ircbot.campaign.seasons.checking import faults_in
from ircbot.engine import Sheet, Shelf, by_name, read_fields, unknown
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.refusal import GameFault, Refusal
from ircbot.referee.discovery import Problem, load_plugins
from ircbot.sheets.files import read_files, read_samples
from ircbot.sheets.merging import checked
from ircbot.text import plural

_WHERE = (
    "A plugin is found by its entry point, or in a folder called ircbot_plugins whose parent is "
    "on PYTHONPATH."
)


@click.command("check-plugin")
@click.argument("name")
@click.option("--fights", type=click.IntRange(1, 10_000), default=20, help="Default: 20.")
@click.option(
    "--file",
    "files",
    type=click.Path(path_type=Path),
    multiple=True,
    help="Play this file's sheets, in place of the samples.",
)
def check_plugin(name: str, fights: int, files: Sequence[Path]) -> None:
    """Load a plugin beside all the others, play its game at random, and name what is wrong."""
    from ircbot.referee.game_check import check_game  # The bot does not pay.

    name, problems = name.lower(), list[Problem]()
    plugins = by_name(load_plugins(warn=problems.append))
    faults = [str(problem) for problem in problems if problem.plugin == name]
    if name not in plugins:
        missing = f"{unknown(name, plugins, 'plugin')} {_WHERE}"
        raise Refusal("\n".join(faults) or missing)
    plugin = plugins[name]
    faults += (
        f"The plugin {name} has no help for !{command.name}. Give its function a docstring."
        for command in plugin.commands
        if not command.summary
    )
    covered = plural(len(plugin.commands), "command")
    if game := plugin.game:
        try:
            sheets = _sheets(game, files)
            asked = sum(check_game(game, sheets, seed) for seed in range(fights))
            covered += f", and {plural(fights, 'fight')} with {plural(asked, 'question')}"
            found = faults_in(game) if game.seasons else []
            faults += (f"The plugin {name} has a fault in its seasons. {one}" for one in found)
            covered += ", and its seasons" if game.seasons else ""
        except GameFault as fault:
            faults.append(f"The plugin {name} has a fault. {fault.cause}")
        except Refusal as refusal:
            faults.append(f"The plugin {name} has no sheets to play. {refusal}")
    if faults:
        raise Refusal("\n".join(faults))
    click.echo(f"No fault found in the plugin {name}: {covered}.")


def _sheets(game: AnyGame, files: Sequence[Path]) -> list[Sheet]:
    """With no files and no samples, a fighter whose every field has its default."""
    if not files and not game.samples:
        try:
            return [read_fields({"name": "Test"}, game.fighter.type)]
        except Refusal as refusal:
            raise Refusal(f"Give it samples, or add --file. {refusal}") from None
    games = {game.id: game}
    placed = read_files(files, games, game.id) if files else read_samples(game)
    return [one.sheet for one in checked(game, placed, Shelf((), game.rules({})))]
