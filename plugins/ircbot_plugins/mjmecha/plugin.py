"""The game and its commands."""

from ircbot.referee import Plugin, commands_in
from ircbot_plugins.mjmecha.commands import creation, gm, odds, orders, rolls, workshop
from ircbot_plugins.mjmecha.game import GAME

PLUGIN = Plugin(
    commands=commands_in(orders, gm, rolls, creation, workshop),
    game=GAME,
    odds={"vs": odds.opposed, "check": odds.check, "damage": odds.damage, "viral": odds.viral},
    shorthand=creation.menu_answer,
)
