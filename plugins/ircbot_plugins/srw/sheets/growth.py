"""What a pilot can be awarded."""

from ircbot.engine import Award, Dice, Shelf
from ircbot_plugins.srw.sheets import ledger
from ircbot_plugins.srw.sheets.tables import TABLES
from ircbot_plugins.srw.sheets.types import MOST_LEVEL, UnitSheet

#: The largest number that a sheet's file can hold.
_MOST_CREDITS = 1_000_000


def level_up(sheet: UnitSheet, dice: Dice) -> None:
    sides = TABLES.classes[sheet.pilot_class]
    for field, die in (("hp_rolls", sides["hit_die"]), ("sp_rolls", sides["seishin_die"])):
        earlier = ledger.level_dice(getattr(sheet, field), sheet.level, die)
        setattr(sheet, field, [*earlier, dice.die(die)])
    sheet.level += 1


def _give_levels(sheet: UnitSheet, amount: int, shelf: Shelf, dice: Dice) -> None:
    for _ in range(min(amount, MOST_LEVEL - sheet.level)):
        level_up(sheet, dice)


def _give_credits(sheet: UnitSheet, amount: int, shelf: Shelf, dice: Dice) -> None:
    sheet.credits = min(_MOST_CREDITS, sheet.credits + amount)


AWARDS = (
    Award("level", "levels", 10, _give_levels),
    Award("credit", "credits", _MOST_CREDITS, _give_credits),
)
