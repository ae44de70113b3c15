"""MJMecha: range brackets, opposed rolls, and damage placed on components."""

from ircbot.referee import DeferredPlugin

PLUGIN = DeferredPlugin(
    module=f"{__name__}.plugin",
    game_id="mjmecha",
    rank=1,
    listed="""
        guard spot
        close open hold attack a pass pickup defend destiny terrain check damage viral new choose
        spend train prototype release allow parts catalogue build refit
    """,
)
