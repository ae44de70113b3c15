"""Orders in a battle, and rolls that need no sheet."""

from functools import partial

from ircbot.engine import (
    Arguments,
    Misuse,
    check_may_move,
    keyboard,
    move,
    plural,
    read_attack,
    show_faces,
    whole_number,
)
from ircbot.referee import Call, command, move_commands, new_command, pass_command
from ircbot_plugins.mechastellar import combat, narration, rounds
from ircbot_plugins.mechastellar.game import GAME
from ircbot_plugins.mechastellar.sheets import MAX_DICE, TABLES, Weapon
from ircbot_plugins.mechastellar.state import Battle, Unit


def _move(call: Call, args: Arguments) -> None:
    battle, unit = call.bout.fight, call.bout.on_turn()
    check_may_move(unit)
    call.bout.play.emit(move(battle, unit, *battle.read_move(args, unit, unit.figures.move)))


move_, close, open_, hold = move_commands(_move)
pass_ = pass_command
new = new_command(
    "LEVEL, FRAME, WEAPON, ...",
    "Comet: 4, light, beam rifle, ace",
    "Builds a unit from a Performance level. Add light, medium or heavy; stock weapons; sniper, "
    "ace or unarmed; and any figure outright, such as evade 5.",
)


@command("aim", group="Orders")
def aim(call: Call, args: Arguments) -> None:
    """Takes the place of your move, and lets you shoot any foe in range this turn."""
    rounds.aim(call.bout.play, call.bout.on_turn())


@command("attack [TARGET] [WEAPON]", group="Orders", example="beam rifle", aliases=("a",))
def attack(call: Call, args: Arguments) -> None:
    """Shoots, or strikes an adjacent foe, and ends your turn. Move first."""
    unit = call.bout.on_turn()
    combat.declare_attack(call.bout.play, unit, *chosen_attack(call.bout.fight, unit, args))


@command("look", group="Orders", aliases=("targets",))
def look(call: Call, args: Arguments) -> str:
    """Shows how far off each foe is, and which of your weapons may attack it from here."""
    return narration.look(*call.own_unit())


@command(
    "evade SHOOTING vs EVADE [acc N] [shots N]",
    group="Dice",
    example="7 vs 2 acc -1",
    sheetless=True,
)
def evade(call: Call, args: Arguments) -> str:
    """Rolls to evade, with one die for each shot."""
    shots, needs = read_evade(args)
    faces, evaded = call.dice.pool(shots, 10, needs)
    hits = plural(shots - evaded, "hit")
    return f"{call.speaker.nick} evades on {needs}+: {show_faces(faces)}, {hits}"


@command(
    "clash DICE@TARGET vs DICE@TARGET [damage N]",
    group="Dice",
    example="6@6 vs 3@6",
    sheetless=True,
)
def clash(call: Call, args: Arguments) -> str:
    """Rolls a melee: the attacker with the free reroll, and then the defender."""
    attacker, defender, each = read_clash(args)
    hits = combat.attack_pool(call.dice, *attacker)
    blocks = call.dice.pool(defender[0], 10, defender[1])
    damage = combat.clash(hits.value, blocks.value, (each, each), call.rules(GAME))
    result = f"{abs(damage)} damage" + " to the attacker, who is overpowered" * (damage < 0)
    return (
        f"{call.speaker.nick} clashes: {narration.melee_faces(hits, attacker[0])} against "
        f"{show_faces(blocks.faces)} {plural(blocks.value, 'block')}, "
        + ("swords lock, " * (hits.value == blocks.value) + result)
    )


def chosen_attack(battle: Battle, unit: Unit, args: Arguments) -> tuple[Unit, Weapon]:
    obstacle = partial(combat.obstacle, battle, unit)
    return read_attack(args.rest(), unit, battle.nearest_foes(unit), unit.weapons, obstacle)


def read_evade(args: Arguments) -> tuple[int, int]:
    """The shots, and the number that evades one."""
    accuracy, shots = args.option("acc", -99, 99), args.option("shots", 1, MAX_DICE, default=1)
    shooting, evading = args.versus("Shooting", "Evade", -99, 99)
    return shots, combat.evade_number(shooting, accuracy, evading)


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
