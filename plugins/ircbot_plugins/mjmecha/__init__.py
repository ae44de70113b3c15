"""MJMecha: range brackets, opposed rolls, and damage placed on components."""

from ircbot.referee import Plugin, commands_in
from ircbot_plugins.mjmecha import commands, creation, quick_rolls, workshop
from ircbot_plugins.mjmecha.game import GAME

PLUGIN = Plugin(
    commands=commands_in(commands, quick_rolls, creation, workshop),
    game=GAME,
    requires=("table",),
    shorthand=creation.menu_answer,
    rank=1,
)
