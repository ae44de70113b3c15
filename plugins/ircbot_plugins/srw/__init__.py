"""SRW: Front Missions: point-built mechs and attacks, fought out on a grid."""

from ircbot.referee import DeferredPlugin

PLUGIN = DeferredPlugin(
    module=f"{__name__}.plugin",
    game_id="srw",
    rank=4,
    listed="""
        guard pass move close open hold spot map attack a cast seishin defend fly land transform
        transfer look targets damage check new ledger upgrade weapon scrap levelup
    """,
)
