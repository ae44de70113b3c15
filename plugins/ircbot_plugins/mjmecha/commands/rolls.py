"""Rolls that need no fight."""

from ircbot.engine import (
    Arguments,
    plural,
    read_remark,
    show_faces,
    signed,
)
from ircbot.referee import Call, command, run_check
from ircbot_plugins.mjmecha.game import GAME
from ircbot_plugins.mjmecha.rules.damage import damage_die
from ircbot_plugins.mjmecha.sheets.tables import Damage, damage_band, subsystem_points, viral_band
from ircbot_plugins.mjmecha.views.narration import VIRAL_EFFECTS

_MOST = 999


@command(
    "check MODIFIER [vs N | vs NAME STAT] [comment]",
    group="Dice",
    example="reactions+agility vs 15",
    sheetless=True,
    dice_change_nothing=True,
)
def check(call: Call, args: Arguments) -> str:
    """Rolls an open-ended d10 with a number, or with your pilot's stats, attributes and aptitudes
    joined by + or -. A negative total is a critical failure."""
    return run_check(call, args, GAME)


@command(
    "damage PENETRATION vs DURABILITY [comment]",
    group="Dice",
    example="6 vs 4",
    sheetless=True,
    dice_change_nothing=True,
)
def damage(call: Call, args: Arguments) -> str:
    """Rolls one hit on the damage table."""
    penetration, durability = read_damage(args)
    result, shown = _table_roll(call, penetration, durability, read_remark(args))
    band = damage_band(result)
    points = plural(subsystem_points(result, call.rules(GAME)), "subsystem point")
    effect = {
        Damage.NO_EFFECT: "",
        Damage.MINOR: " Damage, -1 Durability",
        Damage.MAJOR: f" Damage, {points} and -1 Durability",
        Damage.SEVERE: f" Damage, {points} and -1 Durability; then roll again:"
        f" !damage {penetration} vs {max(0, durability - 1)}",
        Damage.CRITICAL: f" Damage, {points} and -1 Durability",
        Damage.DESTRUCTION: ", the component is gone",
    }[band]
    return f"{shown}: {band.value}{effect}"


@command(
    "viral ATTACK vs DEFENCE [comment]",
    group="Dice",
    example="9 vs 7",
    sheetless=True,
    dice_change_nothing=True,
)
def viral(call: Call, args: Arguments) -> str:
    """Rolls on the viral table: Subversion plus viral power, against Firewall plus Psyche."""
    result, shown = _table_roll(call, *read_contest(args), read_remark(args))
    band = viral_band(result)
    return f"{shown}: {band.value}, {VIRAL_EFFECTS[band]}"


def read_damage(args: Arguments) -> tuple[int, int]:
    return args.versus("penetration", "Durability", -_MOST, _MOST)


def read_contest(args: Arguments) -> tuple[int, int]:
    return args.versus("the attack", "the defence", -_MOST, _MOST)


def _table_roll(call: Call, plus: int, minus: int, remark: str) -> tuple[int, str]:
    faces, value = damage_die(call.dice, call.rules(GAME))
    result = plus - minus + value
    terms = f"{plus}{signed(-minus)} + {show_faces(faces)} = {result}"
    return result, f"{call.speaker.nick} rolls{remark and f'{remark}:'} {terms}"
