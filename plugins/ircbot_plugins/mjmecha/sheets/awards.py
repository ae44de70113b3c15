"""What a pilot can be awarded."""

from functools import partial

from ircbot.engine import Award, Dice, Shelf
from ircbot_plugins.mjmecha.sheets.hangar import own_mbp
from ircbot_plugins.mjmecha.sheets.types import MOST_MBP, MOST_STAT, STATS, Growth, Pilot, Specialty

#: A sheet's lists hold a hundred.
_MOST_SPECIALTIES = 90


def _give_mbp(pilot: Pilot, amount: int, shelf: Shelf, dice: Dice) -> str:
    pilot.mbp = min(MOST_MBP, own_mbp(pilot, shelf) + amount)
    return "See what it buys with !shop."


def _give_points(pilot: Pilot, amount: int, shelf: Shelf, dice: Dice) -> str:
    growth = pilot.growth = pilot.growth or Growth()
    growth.earned = min(MOST_STAT, growth.earned + amount)
    return "Raise a stat with !spend."


def _give_specialties(pilot: Pilot, amount: int, shelf: Shelf, dice: Dice) -> str:
    """Those of one award must differ."""
    growth = pilot.growth = pilot.growth or Growth()
    group = f"Award {len(growth.specialties) + 1}"
    growth.specialties += (Specialty(1, group) for _ in range(amount))
    del growth.specialties[_MOST_SPECIALTIES:]
    return "Choose with !train."


def _give_stat(stat: str, pilot: Pilot, amount: int, shelf: Shelf, dice: Dice) -> str:
    setattr(pilot, stat, min(MOST_STAT, getattr(pilot, stat) + amount))
    return ""


AWARDS = (
    Award("MBP", "MBP", 1000, _give_mbp),
    Award("stat point", "stat points", 10, _give_points),
    Award("specialty", "specialties", 5, _give_specialties),
    *(Award(stat.title(), stat.title(), 10, partial(_give_stat, stat)) for stat in STATS),
)
