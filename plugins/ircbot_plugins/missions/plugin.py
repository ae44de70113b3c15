"""The commands. Each gives way, since a plugin may have had its name first."""

from dataclasses import replace

from ircbot.referee import Plugin, commands_in
from ircbot_plugins.missions import goals, playing, simulating

_COMMANDS = commands_in(playing, goals, simulating)
PLUGIN = Plugin(commands=tuple(replace(one, gives_way=True) for one in _COMMANDS))
