"""Missions, goals, and sizing a fight by simulation."""

from ircbot.chat.plugin import DeferredPlugin

PLUGIN = DeferredPlugin(module=f"{__name__}.plugin", listed="missions mission goal goals simulate")
