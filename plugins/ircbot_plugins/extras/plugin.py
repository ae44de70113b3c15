"""The commands. Each gives way, since a plugin may have had its name first."""

from dataclasses import replace

from ircbot.referee import Plugin, commands_in
from ircbot_plugins.extras import counters, fairness, inline, macros, tables

_COMMANDS = commands_in(macros, counters, tables, inline, fairness)
PLUGIN = Plugin(commands=tuple(replace(one, gives_way=True) for one in _COMMANDS))
