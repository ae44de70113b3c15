"""For games that have no order types, and whose commands change the fight themselves.

The first release knew no other kind, so these must keep working.
"""

from collections.abc import Callable
from dataclasses import replace

from ircbot.engine.kernel.dice import ScriptedDice
from ircbot.engine.parsing.arguments import Arguments
from ircbot.referee.channel_dice import ChannelDice
from ircbot.referee.commands.call import Call
from ircbot.referee.commands.command import Command, Handler
from ircbot.referee.commands.plugin import Plugin
from ircbot.referee.commands.stock import USUAL_TRAITS, grid_commands
from ircbot.referee.fights.open_table import OpenTable
from ircbot.referee.tables.state import decode_table


def with_traits(plugin: Plugin) -> Plugin:
    """Such a game's orders are known by their heading, and their traits by their names."""

    def adapted(command: Command) -> Command:
        if command.read_order or command.group != "Orders":
            return command
        return replace(command, **USUAL_TRAITS.get(command.name, {}) | {"gives_orders": True})

    if not plugin.game or plugin.game.orders:
        return plugin
    return replace(plugin, commands=tuple(map(adapted, plugin.commands)))


def move_commands(move: Callable[[Call, Arguments], None]) -> tuple[Command, ...]:
    """As `grid_commands`, from a function that makes the move."""

    def heading(way: str) -> Handler:
        return lambda call, args: move(call, Arguments(f"{way} {args.rest()}"))

    *moves, hold = grid_commands(lambda fight, unit, args: None)
    handlers = zip(moves, (move, heading("toward"), heading("away")), strict=True)
    return *(replace(command, run=run, read_order=None) for command, run in handlers), hold


def on_a_copy(call: Call) -> Call:
    """The same speaker at a copy of the table, which has no dice and is never stored."""
    fight = call.table.fight
    fight.stored.write(fight.game, fight.state)
    services = replace(
        call.table.services, dice_of=lambda channel: ChannelDice(ScriptedDice([]), None)
    )
    table = OpenTable(services, call.channel)
    table.transaction.replace_state(decode_table(call.table.state.encode()))
    return Call(table, call.speaker, call.private)
