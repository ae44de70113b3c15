"""The game and its commands."""

from ircbot.referee import Plugin, commands_in
from ircbot_plugins.srw.commands import odds, orders, rolls, workshop
from ircbot_plugins.srw.game import GAME

PLUGIN = Plugin(
    commands=commands_in(orders, rolls, workshop),
    game=GAME,
    odds={"vs": odds.to_hit, "damage": odds.damage},
)
