"""Skill checks, and the damage formula with no sheet."""

from ircbot.engine import Arguments, find, show_faces, signed
from ircbot.referee import Call, command
from ircbot_plugins.srw.game import GAME
from ircbot_plugins.srw.sheets.tables import TABLES
from ircbot_plugins.srw.sheets.weapons import damage_dealt

_SKILLS = {"perception": "perception", "reflexes": "reflexes", "reaction": "reflexes"}


@command(
    "damage BASE vs ARMOUR [terrain GRADE] [resist GRADE] [critical]",
    group="Dice",
    example="725 vs 600 terrain A",
    sheetless=True,
)
def damage(call: Call, args: Arguments) -> str:
    """Works out a hit's damage. A grade that is left out is C."""
    base, terrain, armour, resistance, critical = read_damage(args)
    dealt = damage_dealt(base, terrain, armour, resistance, critical)
    hit = f"{base}{' critical' if critical else ''} at terrain {terrain}"
    return f"{hit}, against armour {armour} and resistance {resistance} = {dealt}"


@command(
    "check perception|reflexes|BONUS [vs N] [comment]",
    group="Dice",
    example="perception vs 12",
    dice_change_nothing=True,
    gives_way=True,
)
def check(call: Call, args: Arguments) -> str:
    """Rolls a d20 with your pilot's Perception or Reflexes, or with a bonus."""
    unit, name = None, "bonus"
    if args.text[:1].isalpha():
        name, unit = find(args.word(), _SKILLS, "skill"), call.own_unit(GAME)[1]
    terms = {name: unit.stats[name] if unit else args.number("the bonus", -99, 99)}
    goal = args.number("the total", -99, 999) if args.accept("vs", ">=") else None
    die = call.dice.plain(20)
    total = call.roll(unit, "check", die, terms).total if unit else die.value + terms[name]
    remark = f" ({comment})" if (comment := args.comment()) else ""
    verdict = "" if goal is None else f", which {'passes' if total >= goal else 'fails'}"
    rolled = f"{show_faces(die.faces)}{signed(total - die.value)} = {total}"
    skill = f" {name.title()}" if unit else ""
    return f"{call.speaker.nick} checks{skill}{remark}: {rolled}{verdict}"


def read_damage(args: Arguments) -> tuple[int, str, int, str, bool]:
    terrain = args.word_option("terrain", TABLES.grades, "C")
    resistance = args.word_option("resist", TABLES.grades, "C")
    critical = bool(args.flag("critical", "crit"))
    base, armour = args.versus("the base damage", "the armour", 0, 1_000_000)
    return base, terrain, armour, resistance, critical
