"""Dice for any channel."""

from ircbot.referee import Plugin, commands_in
from ircbot_plugins.rolls import commands

PLUGIN = Plugin(commands=commands_in(commands))
