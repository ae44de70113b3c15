"""Orders in a battle."""

from functools import partial

from ircbot.engine import Arguments, Refusal, by_name, find_word, fold, read_attack
from ircbot.referee import Call, command, move_commands, pass_command
from ircbot_plugins.srw.game import GAME
from ircbot_plugins.srw.rules import attacks, rounds
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.sheets.tables import TABLES
from ircbot_plugins.srw.sheets.weapons import Weapon
from ircbot_plugins.srw.views import status


def _move(call: Call, args: Arguments) -> None:
    acting, unit = call.acting, call.acting.on_turn()
    rounds.travel(acting.play, unit, *acting.fight.read_move(args, unit, unit.mobility))
    call.table.fight.ask_again = True


move, close, open_, hold = move_commands(_move)
pass_ = pass_command


@command(
    "attack [TARGET] [WEAPON] [north|south|east|west]",
    group="Orders",
    example="beam rifle",
    aliases=("a",),
)
def attack(call: Call, args: Arguments) -> None:
    """Attacks, and ends your turn. After a move, the weapon needs Move & Attack. A MAP attack
    faces so as to cover its target, or the way that you say."""
    unit = call.acting.on_turn()
    attacks.declare(call.acting.play, unit, *chosen_attack(call.acting.fight, unit, args))


@command("cast SEISHIN", group="Orders", example="flash", aliases=("seishin",))
def cast(call: Call, args: Arguments) -> None:
    """Spends SP on your turn, and is not your action. Flash 10: the next attack misses you.
    Bullseye 20: hit this turn. Focus 15: +3 to hit and evade. Valor 40: double damage. Wall 25:
    take a quarter. Accelerate 5: +3 move. Vigor 20: heal 30%. Yell 20: +10 morale."""
    rounds.cast(
        call.acting.play, call.acting.on_turn(), find_word(args.rest(), TABLES.seishin, "Seishin")
    )


@command("fly", group="Orders")
def fly(call: Call, args: Arguments) -> None:
    """Takes off, before you move. In the air you count as Air, and pay 1 EN a square."""
    rounds.fly(call.acting.play, call.acting.on_turn(), True)


@command("land", group="Orders")
def land(call: Call, args: Arguments) -> None:
    """Lands, before you move."""
    rounds.fly(call.acting.play, call.acting.on_turn(), False)


@command("transform", group="Orders")
def transform(call: Call, args: Arguments) -> None:
    """Changes a Transposer's form, once a turn and before it moves."""
    rounds.transform(call.acting.play, call.acting.on_turn())


@command("transfer ALLY", group="Orders", example="Tern")
def transfer(call: Call, args: Arguments) -> None:
    """Gives an adjacent ally up to 50 EN, in place of moving. It needs Energy Transfer."""
    ally = args.name(by_name(call.acting.fight.standing()), "ally")
    rounds.transfer(call.acting.play, call.acting.on_turn(), ally)


@command("look", group="Orders", aliases=("targets",))
def look(call: Call, args: Arguments) -> str:
    """Shows how far off each foe is, and which of your weapons may attack it from here."""
    return status.look(*call.own_unit(GAME))


def chosen_attack(battle: Battle, unit: Unit, args: Arguments) -> tuple[Unit, Weapon, str]:
    names = map(fold, (*by_name(battle.units), *by_name(unit.weapons)))
    ends_in_name = any(fold(args.text).endswith(name) for name in names)
    facing = "" if ends_in_name else args.accept_last(*attacks.FACINGS) or ""
    text, foes, weapons = args.rest(), battle.nearest_foes(unit), unit.weapons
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
        *read_attack(text, unit, foes, weapons, partial(attacks.obstacle, battle, unit)),
        facing,
    )


def _is_named(unit: Unit, text: str) -> bool:
    return f" {fold(unit.name)} " in f" {fold(text)} "
