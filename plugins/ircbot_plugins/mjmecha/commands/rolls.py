"""Rolls that need no fight."""

import re

from ircbot.engine import (
    Arguments,
    Misuse,
    Modifiers,
    Roll,
    find_word,
    keyboard,
    plural,
    show_faces,
    signed,
    whole_number,
)
from ircbot.referee import Call, command
from ircbot_plugins.mjmecha.game import GAME
from ircbot_plugins.mjmecha.rules import modifiers
from ircbot_plugins.mjmecha.rules.damage import damage_die
from ircbot_plugins.mjmecha.rules.state import Battle, Unit
from ircbot_plugins.mjmecha.sheets.tables import Damage, damage_band, subsystem_points, viral_band
from ircbot_plugins.mjmecha.sheets.types import ATTRIBUTES, STATS
from ircbot_plugins.mjmecha.views.narration import VIRAL_EFFECTS

_MOST = 999
_NUMBERS = re.compile(r"[+-]?\s*[0-9]+(?:\s*[+-]\s*[0-9]+)*(?=[.,]?(?:\s+[^\s+-]|$))")
_TERM = re.compile(r"([+-]?)\s*([^+-]*)")


@command(
    "check MODIFIER [comment]",
    group="Dice",
    example="reactions+agility",
    sheetless=True,
    dice_change_nothing=True,
)
def check(call: Call, args: Arguments) -> str:
    """Rolls an open-ended d10 with a number, or with your pilot's stats, attributes and aptitudes
    joined by + or -. A negative total is a critical failure."""
    terms, unit = read_check(call, args)
    throw = call.dice.open_ended(10)
    if unit:
        roll = call.roll(unit, "check", throw, terms)
        shown = roll.explain()
    else:
        modifier = sum(terms.values())
        roll = Roll(call.speaker.nick, "check", throw.faces, terms, throw.value + modifier)
        call.keep(roll)
        shown = f"{show_faces(throw.faces)}{signed(modifier)} = {roll.total}"
    comment = args.comment()
    failure = ", a critical failure" if roll.total < 0 else ""
    return f"{roll.who} checks{f' ({comment})' if comment else ''}: {shown}{failure}"


@command(
    "damage PENETRATION vs DURABILITY",
    group="Dice",
    example="6 vs 4",
    sheetless=True,
    dice_change_nothing=True,
)
def damage(call: Call, args: Arguments) -> str:
    """Rolls one hit on the damage table."""
    penetration, durability = read_damage(args)
    result, shown = _table_roll(call, penetration, durability)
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
    "viral ATTACK vs DEFENCE",
    group="Dice",
    example="9 vs 7",
    sheetless=True,
    dice_change_nothing=True,
)
def viral(call: Call, args: Arguments) -> str:
    """Rolls on the viral table: Subversion plus viral power, against Firewall plus Psyche."""
    result, shown = _table_roll(call, *read_contest(args))
    band = viral_band(result)
    return f"{shown}: {band.value}, {VIRAL_EFFECTS[band]}"


def read_check(call: Call, args: Arguments) -> tuple[Modifiers, Unit | None]:
    """The modifiers, and the unit if they are its own. Any comment is left unread."""
    if not args:
        raise Misuse("Give a modifier.")
    if numbers := _NUMBERS.match(keyboard(args.text)):
        args.text = args.text[numbers.end() :].lstrip(".,").strip()
        return {"modifier": sum(sign * _number(term) for sign, term in _terms(numbers[0]))}, None
    remark = args.split_off(",")
    battle, unit = call.own_unit(GAME)
    terms = _named_terms(battle, unit, args.rest())
    args.text = remark
    return terms, unit


def read_damage(args: Arguments) -> tuple[int, int]:
    return args.versus("penetration", "Durability", -_MOST, _MOST)


def read_contest(args: Arguments) -> tuple[int, int]:
    return args.versus("the attack", "the defence", -_MOST, _MOST)


def _table_roll(call: Call, plus: int, minus: int) -> tuple[int, str]:
    faces, value = damage_die(call.dice, call.rules(GAME))
    result = plus - minus + value
    return (
        result,
        f"{call.speaker.nick} rolls {plus}{signed(-minus)} + {show_faces(faces)} = {result}",
    )


def _terms(text: str) -> list[tuple[int, str]]:
    found = [(sign, term.strip()) for sign, term in _TERM.findall(keyboard(text)) if sign or term]
    if not all(term for _, term in found):
        raise Misuse("A + or - needs something after it.")
    return [(-1 if sign == "-" else 1, term) for sign, term in found]


def _number(text: str) -> int:
    return whole_number(text, "the modifier", 0, _MOST)


def _named_terms(battle: Battle, unit: Unit, text: str) -> Modifiers:
    known = {stat: getattr(unit.pilot, stat) for stat in STATS}
    known |= {name: modifiers.attribute(unit, name) for name in ATTRIBUTES}
    known = unit.pilot.aptitudes | known
    terms: Modifiers = {}
    for sign, term in _terms(text):
        name = "modifier" if term[0].isdigit() else find_word(term, known, "stat")
        terms[name] = terms.get(name, 0) + sign * (known[name] if name in known else _number(term))
    always = modifiers.piloting(battle, unit, ())
    always["interference"] = -modifiers.interference(unit, terms)
    return terms | always
