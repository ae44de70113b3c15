"""Checks, with a sheet or without."""

from ircbot.engine import Arguments
from ircbot.referee import Call, command, run_check
from ircbot_plugins.pilz.game import GAME


@command(
    "check BONUS|TRAIT [vs N | vs NAME TRAIT] [comment]",
    group="Dice",
    example="3",
    sheetless=True,
    dice_change_nothing=True,
)
def check(call: Call, args: Arguments) -> str:
    """Rolls ten dice at 7+, with a bonus or one of your traits. Unopposed, it needs 6."""
    args.text = args.text or "0"
    return run_check(call, args, GAME)
