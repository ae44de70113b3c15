"""The commands."""

from ircbot.referee import Plugin, commands_in
from ircbot_plugins.missions import goals, playing, simulating

_COMMANDS = commands_in(playing, goals, simulating)
PLUGIN = Plugin(commands=_COMMANDS)
