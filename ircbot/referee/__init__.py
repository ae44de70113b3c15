"""What commands are written against. The rest of this package is private."""

from ircbot.referee.call import Call
from ircbot.referee.plugin import Command, Plugin, command, commands_in

__all__ = ["Call", "Command", "Plugin", "command", "commands_in"]
