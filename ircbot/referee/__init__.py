"""What commands are written against. The rest of this package is private."""

from ircbot.chat.call import Call
from ircbot.chat.command import Command, command, commands_in
from ircbot.chat.kits.building import edit_command, new_command, rebuild
from ircbot.chat.kits.checks import read_check_terms, run_check
from ircbot.chat.kits.maps import map_command
from ircbot.chat.kits.orders import alternatives, order_command, with_fallbacks
from ircbot.chat.kits.stock import (
    USUAL_TRAITS,
    grid_commands,
    guard_command,
    pass_command,
    spot_command,
)
from ircbot.chat.plugin import DeferredPlugin, Plugin
from ircbot.table.operations.building import first_steps

__all__ = [
    "USUAL_TRAITS",
    "Call",
    "Command",
    "DeferredPlugin",
    "Plugin",
    "alternatives",
    "command",
    "commands_in",
    "edit_command",
    "first_steps",
    "grid_commands",
    "guard_command",
    "map_command",
    "new_command",
    "order_command",
    "pass_command",
    "read_check_terms",
    "rebuild",
    "run_check",
    "spot_command",
    "with_fallbacks",
]  # fmt: skip
