"""MechaStellar: squads on a grid, where the defender rolls."""

from ircbot.referee import Plugin, commands_in
from ircbot_plugins.mechastellar import commands
from ircbot_plugins.mechastellar.game import GAME

PLUGIN = Plugin(commands=commands_in(commands), game=GAME, requires=("table",), rank=2)
