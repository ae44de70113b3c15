"""MechaStellar: squads on a grid, where the defender rolls."""

from ircbot.referee import DeferredPlugin

PLUGIN = DeferredPlugin(
    module=f"{__name__}.plugin",
    game_id="mechastellar",
    rank=2,
    listed="""
        guard pass move close open hold spot map aim attack a look targets new refit evade clash
        check
    """,
)
