"""Orders in a battle."""

from functools import partial

from ircbot.engine import Arguments, Refusal, by_name, check_may_move, find_word, fold, read_attack
from ircbot.referee import (
    USUAL_TRAITS,
    Call,
    command,
    grid_commands,
    guard_command,
    map_command,
    order_command,
    pass_command,
    spot_command,
    with_fallbacks,
)
from ircbot_plugins.srw.game import GAME
from ircbot_plugins.srw.rules import attacks
from ircbot_plugins.srw.rules.orders import Attack, Cast, Fly, Move, TakeStance, Transfer, Transform
from ircbot_plugins.srw.rules.state import PUNCH, STANCES, Battle, Unit
from ircbot_plugins.srw.sheets.tables import TABLES
from ircbot_plugins.srw.sheets.types import GROUND
from ircbot_plugins.srw.sheets.weapons import Weapon
from ircbot_plugins.srw.views import status


def _read_move(battle: Battle, unit: Unit, args: Arguments) -> Move:
    check_may_move(unit)
    return Move(battle.read_move(args, unit, unit.mobility)[0])


move, close, open_, hold = grid_commands(_read_move)
pass_ = pass_command
_DEFENCES = (*USUAL_TRAITS["defend"]["guesses"], "evade", "stance")
guard = guard_command
spot = spot_command()
map_ = map_command(GROUND)


@order_command(
    "attack [TARGET] [WEAPON] [north|south|east|west] [else ...]",
    example="beam rifle",
    aliases=("a",),
    **USUAL_TRAITS["attack"],
)
@with_fallbacks
def attack(battle: Battle, unit: Unit, args: Arguments) -> Attack:
    """Attacks, and ends your turn. After a move, the weapon needs Move & Attack. A MAP attack
    faces so as to cover its target, or the way that you say."""
    target, weapon, facing = _chosen_attack(battle, unit, args)
    return Attack(target.id, unit.arsenal.index(weapon), facing)


@order_command("cast SEISHIN", example="flash", aliases=("seishin",), guesses=("use", "spirit"))
def cast(battle: Battle, unit: Unit, args: Arguments) -> Cast:
    """Spends SP, and is free. A repeat costs that much more. Flash 10: the next attack misses you.
    Focus 5: +3 to hit and evade. Bullseye 15: hit. Yell 15: +15% damage. Wall 15: take a quarter.
    Vigor 20: heal 30%. Valor 20, at morale 35: double damage. Accelerate 5: +3 move."""
    return Cast(find_word(args.rest(), TABLES.seishin, "Seishin"))


@order_command("defend [evade|counter]", example="counter", guesses=_DEFENCES)
def defend(battle: Battle, unit: Unit, args: Arguments) -> TakeStance:
    """Sets how you meet attacks until you change it, and is free (house). Alone: take 35% less.
    Evade: +3 defence. Counter: once a round, fire back for half damage."""
    return TakeStance(find_word(args.rest(), STANCES, "stance") if args else "defend")


@order_command("fly")
def fly(battle: Battle, unit: Unit, args: Arguments) -> Fly:
    """Takes off, before you move. In the air you count as Air, and pay 1 EN a square."""
    return Fly(up=True)


@order_command("land")
def land(battle: Battle, unit: Unit, args: Arguments) -> Fly:
    """Lands, before you move."""
    return Fly(up=False)


@order_command("transform")
def transform(battle: Battle, unit: Unit, args: Arguments) -> Transform:
    """Changes a Transposer's form, once a turn and before it moves."""
    return Transform()


@order_command("transfer ALLY", example="Tern")
def transfer(battle: Battle, unit: Unit, args: Arguments) -> Transfer:
    """Gives an adjacent ally up to 50 EN, in place of moving. It needs Energy Transfer."""
    return Transfer(args.name(by_name(battle.standing()), "ally").id)


@command("look", group="Orders", aliases=("targets",), looks=True)
def look(call: Call) -> str:
    """Shows the foes and allies around you, which of your weapons may attack each foe from here,
    and the squares worth moving to. !map draws it."""
    return status.look(*call.own_unit(GAME))


def _chosen_attack(battle: Battle, unit: Unit, args: Arguments) -> tuple[Unit, Weapon, str]:
    names = map(fold, (*by_name(battle.units), *by_name(unit.arsenal)))
    ends_in_name = any(fold(args.text).endswith(name) for name in names)
    facing = "" if ends_in_name else args.accept_last(*attacks.FACINGS) or ""
    text, foes, weapons = args.rest(), battle.nearest_foes(unit), unit.arsenal
    # A disabled mech is a target only for one who names it.
    wrecks = (other for other in battle.occupants() if other.out and other.side != unit.side)
    foes += (wreck for wreck in wrecks if _is_named(wreck, text))
    if facing:
        weapons = [weapon for weapon in weapons if weapon.shape]
        under = [o for weapon in weapons for o in attacks.caught(battle, unit, weapon, facing)]
        if not (foes := [foe for foe in foes if foe in under]):
            raise Refusal(f"No MAP attack of {unit.name}'s covers a foe to the {facing}.")
        foes = [foe for foe in foes if _is_named(foe, text)] or foes[:1]
    return (
        *read_attack(
            text, unit, foes, weapons, partial(attacks.obstacle, battle, unit), PUNCH.name
        ),
        facing,
    )


def _is_named(unit: Unit, text: str) -> bool:
    return f" {fold(unit.name)} " in f" {fold(text)} "
