"""What commands are written against. The rest of this package is private."""

from ircbot.referee.commands.call import Call
from ircbot.referee.commands.checks import read_check_terms, run_check
from ircbot.referee.commands.command import Command, command, commands_in
from ircbot.referee.commands.maps import map_command
from ircbot.referee.commands.orders import alternatives, order_command, with_fallbacks
from ircbot.referee.commands.plugin import Plugin
from ircbot.referee.commands.stock import (
    USUAL_TRAITS,
    grid_commands,
    guard_command,
    new_command,
    pass_command,
)

__all__ = [
    "USUAL_TRAITS",
    "Call",
    "Command",
    "Plugin",
    "alternatives",
    "command",
    "commands_in",
    "grid_commands",
    "guard_command",
    "map_command",
    "new_command",
    "order_command",
    "pass_command",
    "read_check_terms",
    "run_check",
    "with_fallbacks",
]  # fmt: skip
