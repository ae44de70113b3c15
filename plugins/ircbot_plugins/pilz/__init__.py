"""Pilz MechaHomebrew: pools of ten dice, built weapons, zones and Engages."""

from ircbot.referee import DeferredPlugin

PLUGIN = DeferredPlugin(
    module=f"{__name__}.plugin",
    game_id="pilz",
    rank=3,
    listed="""
        guard pass spot move close engage disengage open attack a charge shield lock jam defend pd
        fix look targets allow map check new refit mount specialty unmount tune reactor train
    """,
)
