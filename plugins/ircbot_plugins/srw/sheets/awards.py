"""What a pilot can be awarded."""

from ircbot.engine import Award, Dice, Shelf, series
from ircbot_plugins.srw.sheets import profile
from ircbot_plugins.srw.sheets.tables import TABLES
from ircbot_plugins.srw.sheets.types import MOST_LEVEL, UnitSheet

#: The largest number that a sheet's file can hold.
_MOST_CREDITS = 1_000_000


def level_up(sheet: UnitSheet, dice: Dice) -> None:
    sides = TABLES.classes[sheet.pilot_class]
    for field, die in (("hp_rolls", sides["hit_die"]), ("sp_rolls", sides["seishin_die"])):
        earlier = profile.level_dice(getattr(sheet, field), sheet.level, die)
        setattr(sheet, field, [*earlier, dice.die(die)])
    sheet.level += 1


def _give_levels(sheet: UnitSheet, amount: int, shelf: Shelf, dice: Dice) -> str:
    for _ in range(min(amount, MOST_LEVEL - sheet.level)):
        level_up(sheet, dice)
    return "See what the new points buy with !shop."


def _give_credits(sheet: UnitSheet, amount: int, shelf: Shelf, dice: Dice) -> str:
    sheet.credits = min(_MOST_CREDITS, sheet.credits + amount)
    return f"!upgrade ap turns {TABLES.credits_for_ap['credits']} credits into AP."


def _give_seishin(sheet: UnitSheet, amount: int, shelf: Shelf, dice: Dice) -> str:
    before = profile.learned_seishin(sheet)
    sheet.extra_seishin = min(len(TABLES.seishin), sheet.extra_seishin + amount)
    if not profile.is_learning(shelf.rules):
        return "That changes nothing until the GM types !rules seishin learned: now all have all."
    new = (name.title() for name in profile.learned_seishin(sheet) if name not in before)
    return f"{sheet.name} learns {series(new) or 'nothing, having learned them all'}."


AWARDS = (
    Award("level", "levels", 10, _give_levels),
    Award("credit", "credits", _MOST_CREDITS, _give_credits),
    Award("Seishin", "Seishin", len(TABLES.seishin), _give_seishin),
)
