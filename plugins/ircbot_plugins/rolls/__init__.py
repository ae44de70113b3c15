"""Dice for any channel."""

from ircbot.referee import Plugin, commands_in
from ircbot_plugins.rolls import commands, odds

PLUGIN = Plugin(
    commands=commands_in(commands),
    odds=dict.fromkeys(("roll", "gmroll"), odds.expression),
    read_dice=commands.read_dice,
)
