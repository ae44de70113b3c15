"""The game and its commands."""

from ircbot.referee import Plugin, commands_in
from ircbot_plugins.mechastellar.commands import odds, orders, rolls, workshop
from ircbot_plugins.mechastellar.game import GAME

PLUGIN = Plugin(
    commands=commands_in(orders, workshop, rolls),
    game=GAME,
    odds={"vs": odds.evade, "evade": odds.evade, "clash": odds.clash},
)
