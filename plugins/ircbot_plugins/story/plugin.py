"""The commands."""

from ircbot.referee import Plugin, commands_in
from ircbot_plugins.story import (
    amending,
    awards,
    by_post,
    journal,
    prep,
    recap,
    salvage,
    scanning,
    scenes,
    secrets,
    sessions,
    workbench,
)

_COMMANDS = commands_in(
    secrets,
    scanning,
    scenes,
    amending,
    sessions,
    journal,
    recap,
    awards,
    workbench,
    by_post,
    prep,
    salvage,
)
PLUGIN = Plugin(commands=_COMMANDS)
