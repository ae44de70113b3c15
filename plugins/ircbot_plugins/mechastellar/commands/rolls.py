"""Rolls that need no sheet."""

from ircbot.engine import (
    Arguments,
    Misuse,
    keyboard,
    plural,
    read_remark,
    show_faces,
    whole_number,
)
from ircbot.referee import Call, command, run_check
from ircbot_plugins.mechastellar.game import GAME
from ircbot_plugins.mechastellar.rules import attacks
from ircbot_plugins.mechastellar.sheets.tables import TABLES
from ircbot_plugins.mechastellar.sheets.types import MAX_DICE
from ircbot_plugins.mechastellar.views import narration


@command(
    "evade SHOOTING vs EVADE [acc N] [shots N] [comment]",
    group="Dice",
    example="7 vs 2 acc -1",
    sheetless=True,
    dice_change_nothing=True,
)
def evade(call: Call, args: Arguments) -> str:
    """Rolls to evade, with one die for each shot."""
    shots, needs = read_evade(args)
    faces, evaded = call.dice.pool(shots, 10, needs)
    hits = plural(shots - evaded, "hit")
    return f"{call.speaker.nick} evades on {needs}+{read_remark(args)}: {show_faces(faces)}, {hits}"


@command(
    "clash DICE@TARGET vs DICE@TARGET [damage N] [comment]",
    group="Dice",
    example="6@6 vs 3@6",
    sheetless=True,
    dice_change_nothing=True,
)
def clash(call: Call, args: Arguments) -> str:
    """Rolls a melee: the attacker with the free reroll, and then the defender."""
    attacker, defender, each = read_clash(args)
    hits = attacks.attack_pool(call.dice, *attacker)
    blocks = call.dice.pool(defender[0], 10, defender[1])
    damage = attacks.clash(hits.value, blocks.value, (each, each), call.rules(GAME))
    result = f"{abs(damage)} damage" + (
        " to the attacker, who is overpowered" if damage < 0 else ""
    )
    return (
        f"{call.speaker.nick} clashes{read_remark(args)}: "
        f"{narration.melee_faces(hits, attacker[0])} against "
        f"{show_faces(blocks.faces)} {plural(blocks.value, 'block')}, "
        + (("swords lock, " if hits.value == blocks.value else "") + result)
    )


@command(
    "check FIGURE|BONUS [vs N | vs NAME FIGURE] [comment]",
    group="Dice",
    example="sensors vs 9",
    dice_change_nothing=True,
)
def check(call: Call, args: Arguments) -> str:
    """Rolls a d10 with your Performance, Shooting, Evade, Melee or Sensors, or with a bonus
    (house)."""
    return run_check(call, args, GAME)


def read_evade(args: Arguments) -> tuple[int, int]:
    """The shots, and the number that evades one."""
    accuracy, shots = args.option("acc", -99, 99), args.option("shots", 1, MAX_DICE, default=1)
    shooting, evading = args.versus("Shooting", "Evade", -99, 99)
    return shots, attacks.evade_number(shooting, accuracy, evading)


def read_clash(args: Arguments) -> tuple[tuple[int, int], tuple[int, int], int]:
    each = args.option("damage", 0, 99_999, default=TABLES.melee_damage)
    attacker = _pool(args.word())
    args.accept("vs", "v")
    return attacker, _pool(args.word()), each


def _pool(text: str) -> tuple[int, int]:
    count, at, target = keyboard(text).partition("@")
    if not at:
        raise Misuse("Give each side as dice@target.")
    return whole_number(count, "the dice", 0, MAX_DICE), whole_number(
        target.rstrip("+"), "the target", 1, 10
    )
