"""Orders in a fight."""

from ircbot.engine import (
    Arguments,
    Refusal,
    as_called,
    by_name,
    exact,
    find,
    find_pair,
    fold,
    matching,
    which,
)
from ircbot.referee import USUAL_TRAITS, alternatives, guard_command, order_command, spot_command
from ircbot_plugins.mjmecha.rules import rearming
from ircbot_plugins.mjmecha.rules.orders import (
    Attack,
    Defend,
    Move,
    Pass,
    PickUp,
    SpendDestiny,
    Spot,
)
from ircbot_plugins.mjmecha.rules.state import CLOSE, HOLD, OPEN, Battle, Unit
from ircbot_plugins.mjmecha.sheets.machine import RAM
from ircbot_plugins.mjmecha.views.warnings import query_attack, reach_warning

_MOST = 99

guard = guard_command
spot = spot_command(Spot)


@order_command("close [TARGET]", **USUAL_TRAITS["close"])
def close(battle: Battle, unit: Unit, args: Arguments) -> Move:
    """Tries to get one range bracket nearer. Add your attack after a semicolon."""
    return _move(battle, unit, args, CLOSE)


@order_command("open [TARGET]", **USUAL_TRAITS["open"])
def open_(battle: Battle, unit: Unit, args: Arguments) -> Move:
    """Tries to get one range bracket further off. From Disengaging, it leaves the fight."""
    return _move(battle, unit, args, OPEN)


@order_command("hold [TARGET]", **USUAL_TRAITS["hold"])
def hold(battle: Battle, unit: Unit, args: Arguments) -> Move:
    """Tries to keep the range as it is."""
    return _move(battle, unit, args, HOLD)


@order_command(
    "attack [TARGET] [WEAPON] [aim N] [call N] [else ...]",
    example="aim 1",
    aliases=("a",),
    warn=reach_warning,
    query=query_attack,
    **USUAL_TRAITS["attack"],
)
def attack(battle: Battle, unit: Unit, args: Arguments) -> Attack:
    """Fires one weapon after movement, and holds the range if you gave no move. Each aim is -2 to
    hit for +1 penetration; each call is -1 to hit for +1 to place the hit. With "else flak else
    pass", a weapon that cannot reach asks you nothing."""
    aim, call = args.option("aim", 0, _MOST), args.option("call", 0, _MOST)
    first, *others = (one.rest() for one in alternatives(args.rest()))
    if or_passes := bool(others) and fold(others[-1]) == "pass":
        others.pop()
    target, weapon = _read_shot(battle, unit, first)
    shots = (_read_shot(battle, unit, text) for text in others)
    fallbacks = tuple((target if foe is None else foe, mount) for foe, mount in shots)
    return Attack(target, weapon, aim, call, fallbacks, or_passes)


@order_command("pass", **USUAL_TRAITS["pass"])
def pass_(battle: Battle, unit: Unit, args: Arguments) -> Pass:
    """Makes no attack this round, and holds the range if you gave no move."""
    return Pass()


@order_command("pickup [WEAPON]", guesses=("grab", "retrieve"))
def pickup(battle: Battle, unit: Unit, args: Arguments) -> PickUp:
    """In place of your attack, picks up a weapon that a destroyed hand dropped. With no hand
    free, you let your weakest weapon fall."""
    if not (weapons := rearming.dropped(unit)):
        raise Refusal(f"{unit.name} has dropped no weapon.")
    only = len(weapons) == 1 and not args
    return PickUp((weapons[0] if only else args.name(by_name(weapons), "dropped weapon")).id)


@order_command(
    "defend [parry N] [turn N]",
    example="parry 2",
    confirm=lambda stance: f"Stance, for all to see: parry {stance.parry}, turn {stance.turn}.",
    **USUAL_TRAITS["defend"],
)
def defend(battle: Battle, unit: Unit, args: Arguments) -> Defend:
    """Sets your stance until you change it. Each parry is -1 to evade for +1 to place the hit,
    and 3 can earn a riposte. Each turn is -3 to evade for +1 Durability, and past 2 is -1 to your
    attacks. Alone, it is plain evasion."""
    return Defend(args.option("parry", 0, _MOST), args.option("turn", 0, _MOST))


@order_command("destiny", guesses=("reroll", "fate"))
def destiny(battle: Battle, unit: Unit, args: Arguments) -> SpendDestiny:
    """Spends a point of Destiny: this round, you roll each attack and evasion twice, and keep the
    better (house). Most pilots have 2 a fight. Give it before your attack: !destiny; attack"""
    return SpendDestiny()


def _read_shot(battle: Battle, unit: Unit, names: str) -> tuple[int | None, int | None]:
    parts = (part for section in unit.machine.sections for part in section.parts)
    weapons = by_name(part for part in parts if part.weapon)
    is_named = RAM.name in fold(names).split() and not matching(RAM.name, weapons)
    if is_named or not unit.machine.condition.is_armed:
        weapons[RAM.name] = RAM
    foe, weapon = find_pair(names, (_foes(battle, unit, names), "foe"), (weapons, "weapon"))
    return foe.id if foe else None, weapon.id if weapon else None


def _move(battle: Battle, unit: Unit, args: Arguments, direction: int) -> Move:
    args.accept("on", "from", "to", "with")
    name = args.rest()
    if not fold(name):
        return Move(direction, _usual_foe(battle, unit, direction))
    return Move(direction, find(name, _foes(battle, unit, name), "foe").id)


def _foes(battle: Battle, unit: Unit, text: str) -> dict[str, Unit]:
    """The unit's foes. One who is named exactly, and is no foe, must not be taken for a prefix."""
    reach = unit.machine.condition.reach

    def unlikeliness(foe: Unit) -> tuple[bool, bool, int]:
        away = battle.range(unit, foe)
        return foe.id != unit.last_target, away not in reach, away

    foes = as_called(text, sorted(battle.foes(unit), key=unlikeliness))
    if not exact(text, foes) and (named := exact(text, by_name(battle.units))):
        battle.foe(unit, named.id)
    return foes


def _usual_foe(battle: Battle, unit: Unit, direction: int) -> int | None:
    foes = battle.foes(unit)
    usual = foes if len(foes) == 1 else [foe for foe in foes if foe.id == unit.last_target]
    if not usual and direction != HOLD:
        if not foes:
            raise Refusal("No foe is in sight.")
        verb = "close" if direction == CLOSE else "open"
        raise Refusal(which("foe", by_name(foes), f"{verb} {foes[0].name}"))
    return usual[0].id if usual else None
