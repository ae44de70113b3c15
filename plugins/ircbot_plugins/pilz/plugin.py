"""The game and its commands."""

from ircbot.referee import Plugin, commands_in
from ircbot_plugins.pilz.commands import gm, odds, orders, rolls, workshop
from ircbot_plugins.pilz.game import GAME

PLUGIN = Plugin(
    commands=commands_in(orders, gm, rolls, workshop),
    game=GAME,
    odds={"vs": odds.opposed, "check": odds.check},
)
