"""Orders in a fight."""

from functools import partial

from ircbot.engine import Arguments, Refusal, as_called, by_name, find_word, read_attack
from ircbot.referee import (
    USUAL_TRAITS,
    Call,
    command,
    guard_command,
    order_command,
    pass_command,
    spot_command,
    with_fallbacks,
)
from ircbot_plugins.pilz.game import GAME
from ircbot_plugins.pilz.rules import attacks, orders, rounds
from ircbot_plugins.pilz.rules.state import FIST, Battle, System, Unit
from ircbot_plugins.pilz.sheets.tables import HOUSE
from ircbot_plugins.pilz.views import status

pass_ = pass_command
guard = guard_command
spot = spot_command()


@order_command("move ZONE", example="Middle", **USUAL_TRAITS["move"])
def move(battle: Battle, unit: Unit, args: Arguments) -> orders.Move | orders.Engage | None:
    """Moves up to your Max Speed in zones. Add your action after a semicolon."""
    if args.accept("toward", "towards"):
        return _toward(battle, unit, args)
    args.accept("to")
    return orders.Move(find_word(args.rest(), battle.zones, "zone"))


@order_command("close [NAME]", **USUAL_TRAITS["close"])
def close(battle: Battle, unit: Unit, args: Arguments) -> orders.Move | orders.Engage | None:
    """Moves toward a foe's zone, or tries to enter their Engage if it is in yours."""
    return _toward(battle, unit, args)


@order_command("engage NAME", example="Adder")
def engage(battle: Battle, unit: Unit, args: Arguments) -> orders.Engage:
    """Tries to enter the Engage that a unit is in, with a Piloting check. It is your move."""
    return orders.Engage(args.name(by_name(battle.standing()), "unit").id)


@order_command("disengage", aliases=("open",), guesses=USUAL_TRAITS["open"]["guesses"])
def disengage(battle: Battle, unit: Unit, args: Arguments) -> orders.Disengage:
    """Tries to leave your Engage, with opposed Piloting. If you do, you shoot at +2 this turn and
    may still move. If not, you evade at -1 until your next turn (house)."""
    return orders.Disengage()


@order_command(
    "attack [TARGET] [WEAPON] [area|zone] [extra N] [boost N] [push N] [else ...]",
    aliases=("a",),
    **USUAL_TRAITS["attack"],
)
@with_fallbacks
def attack(battle: Battle, unit: Unit, args: Arguments) -> orders.Attack:
    """Fires, and ends your turn. With area it takes the target's whole Engage, and with zone its
    zone. Extra fires again, and boost spends energy on damage, if the subtype allows. Each push,
    up to 2, takes 4 energy for +1 to hit (house)."""
    orders.check_not_crossing(battle)
    area = {"area": "engage", "zone": "zone"}.get(args.flag("area", "zone") or "", "")
    extra, boost = args.option("extra", 0, 9), args.option("boost", 0, 9)
    push, obstacle = (
        args.option("push", 0, HOUSE["most_push"]),
        partial(attacks.obstacle, battle, unit),
    )
    foes, weapons = battle.foes(unit), unit.arsenal.values()
    last_resort = "" if unit.is_disarmed else FIST.name
    target, weapon = read_attack(args.rest(), unit, foes, weapons, obstacle, last_resort)
    return orders.Attack(target.id, unit.key_of(weapon), area, extra, boost, push)


@order_command("charge [WEAPON]")
def charge(battle: Battle, unit: Unit, args: Arguments) -> orders.Charge:
    """Spends 2 energy to charge a weapon with the beam cannon subtype. It is free, once a turn."""
    able = [gun for gun in unit.guns if gun.gear.subtype == "beam cannon"]
    return orders.Charge(unit.systems.index(_one_of(able, args, "weapon that charges")))


@order_command("shield solid|laser|missile", example="laser")
def shield(battle: Battle, unit: Unit, args: Arguments) -> orders.Shield:
    """Spends 3 energy and an Engineering check to negate one family until your next turn."""
    families = {"solid": "solid", "sp": "solid", "laser": "laser", "missile": "missile"}
    return orders.Shield(args.name(families, "family"))


@order_command("lock [FOE]", guesses=("radar",))
def lock(battle: Battle, unit: Unit, args: Arguments) -> orders.Electronics:
    """Locks radar on a foe with opposed Operating, for +2 to hit it this turn. It takes 1 energy
    and no action. You can lock or jam once a turn."""
    return orders.Electronics(_named_or_nearest(battle, unit, args).id, jams=False)


@order_command("jam [FOE]", guesses=("ecm",))
def jam(battle: Battle, unit: Unit, args: Arguments) -> orders.Electronics:
    """Jams a foe with opposed Operating, so that it attacks at -2 on its next turn. It takes 1
    energy and no action. You can lock or jam once a turn."""
    return orders.Electronics(_named_or_nearest(battle, unit, args).id, jams=True)


@order_command("defend [on|off]", example="off", aliases=("pd",), **USUAL_TRAITS["defend"])
def defend(battle: Battle, unit: Unit, args: Arguments) -> orders.PointDefence:
    """Switches point defence: 1 energy a round and -1 evasion, for less damage from each shot,
    and far less from a missile."""
    return orders.PointDefence(on=args.accept("on", "off") != "off")


@order_command("fix [GEAR]")
def fix(battle: Battle, unit: Unit, args: Arguments) -> orders.Fix:
    """Uses your action on an Engineering check, to bring gear back online."""
    return orders.Fix(unit.systems.index(_one_of(rounds.fixable(unit), args, "gear to fix")))


@command("look", group="Orders", aliases=("targets",), looks=True)
def look(call: Call) -> str:
    """Shows where each foe is, which of your weapons may attack it, and where you can move."""
    return status.look(*call.own_unit(GAME))


def _named_or_nearest(battle: Battle, unit: Unit, args: Arguments) -> Unit:
    steps, foes = battle.steps(unit), battle.foes(unit)
    if not foes:
        raise Refusal("No foe is in sight.")
    foes.sort(key=lambda foe: steps[foe.zone])
    return args.name(as_called(args.text, foes), "foe") if args else foes[0]


def _toward(battle: Battle, unit: Unit, args: Arguments) -> orders.Move | orders.Engage | None:
    foe = _named_or_nearest(battle, unit, args)
    if foe.zone != unit.zone:
        return orders.Move(
            min(rounds.destinations(battle, unit), key=battle.steps(foe).__getitem__)
        )
    return orders.Engage(foe.id) if battle.engage_of(foe) and not battle.engage_of(unit) else None


def _one_of(systems: list[System], args: Arguments, what: str) -> System:
    if not systems:
        raise Refusal(f"You have no {what}.")
    return args.name(by_name(systems), what) if args or len(systems) > 1 else systems[0]
