"""What commands are written against. The rest of this package is private."""

from ircbot import aliases
from ircbot.referee.commands.call import Call
from ircbot.referee.commands.command import Command, command, commands_in
from ircbot.referee.commands.plugin import Plugin
from ircbot.referee.commands.stock import move_commands, new_command, pass_command

__all__ = [
    "Call", "Command", "Plugin", "command", "commands_in", "move_commands", "new_command",
    "pass_command",
]  # fmt: skip


aliases.install(globals())
