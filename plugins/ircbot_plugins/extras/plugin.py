"""The commands."""

from ircbot.referee import Plugin, commands_in
from ircbot_plugins.extras import counters, fairness, inline, macros, tables

_COMMANDS = commands_in(macros, counters, tables, inline, fairness)
PLUGIN = Plugin(commands=_COMMANDS)
