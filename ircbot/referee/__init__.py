"""What commands are written against. The rest of this package is private."""

from ircbot.referee.call import Call
from ircbot.referee.plugin import Command, Plugin, command, commands_in
from ircbot.referee.stock_commands import move_commands, new_command, pass_command

__all__ = [
    "Call", "Command", "Plugin", "command", "commands_in", "move_commands", "new_command",
    "pass_command",
]  # fmt: skip
