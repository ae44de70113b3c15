"""What a mecha's pilot can be awarded."""

from ircbot.engine import Award, Dice, Shelf
from ircbot_plugins.pilz.sheets.types import MOST_EARNED, Mecha


def _give_weapon_points(mecha: Mecha, amount: int, shelf: Shelf, dice: Dice) -> None:
    mecha.earned_weapon_points = min(MOST_EARNED, mecha.earned_weapon_points + amount)


AWARDS = (Award("weapon point", "weapon points", 100, _give_weapon_points),)
