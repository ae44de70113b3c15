"""SRW: Front Missions: point-built mechs and attacks, fought out on a grid."""

from ircbot.referee import Plugin, commands_in
from ircbot_plugins.srw import commands, odds, workshop
from ircbot_plugins.srw.game import GAME

PLUGIN = Plugin(
    commands=commands_in(commands, workshop),
    game=GAME,
    odds={"vs": odds.to_hit, "damage": odds.damage},
    requires=("table",),
    rank=4,
)
