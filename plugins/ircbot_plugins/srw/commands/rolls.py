"""Skill checks, and the damage formula with no sheet."""

from ircbot.engine import Arguments, read_remark
from ircbot.referee import Call, command, run_check
from ircbot_plugins.srw.game import GAME
from ircbot_plugins.srw.sheets.tables import TABLES
from ircbot_plugins.srw.sheets.weapons import damage_dealt


@command(
    "damage BASE vs ARMOUR [terrain GRADE] [resist GRADE] [critical] [comment]",
    group="Dice",
    example="725 vs 600 terrain A",
    sheetless=True,
)
def damage(call: Call, args: Arguments) -> str:
    """Works out a hit's damage. A grade that is left out is C."""
    base, terrain, armour, resistance, critical = read_damage(args)
    dealt = damage_dealt(base, terrain, armour, resistance, critical)
    hit = f"{base}{' critical' if critical else ''} at terrain {terrain}"
    return (
        f"{hit}, against armour {armour} and resistance {resistance}{read_remark(args)} = {dealt}"
    )


@command(
    "check SKILL|SCORE|BONUS [vs N | vs NAME STAT] [comment]",
    group="Dice",
    example="perception vs 12",
    dice_change_nothing=True,
)
def check(call: Call, args: Arguments) -> str:
    """Rolls a d20 with your pilot's Perception or Reflexes, a score's modifier, or a bonus."""
    return run_check(call, args, GAME)


def read_damage(args: Arguments) -> tuple[int, str, int, str, bool]:
    terrain = args.word_option("terrain", TABLES.grades, "C")
    resistance = args.word_option("resist", TABLES.grades, "C")
    critical = bool(args.flag("critical", "crit"))
    base, armour = args.versus("the base damage", "the armour", 0, 1_000_000)
    return base, terrain, armour, resistance, critical
