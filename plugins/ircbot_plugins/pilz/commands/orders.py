"""Orders in a fight."""

from functools import partial

from ircbot.engine import (
    Arguments,
    Refusal,
    by_name,
    find_word,
    read_attack,
)
from ircbot.referee import Call, command, pass_command
from ircbot_plugins.pilz.game import GAME
from ircbot_plugins.pilz.rules import attacks, rounds
from ircbot_plugins.pilz.rules.state import Battle, System, Unit
from ircbot_plugins.pilz.views import status

pass_ = pass_command


@command("move ZONE", group="Orders", example="Middle")
def move(call: Call, args: Arguments) -> None:
    """Moves up to your Max Speed in zones. Add your action after a semicolon."""
    if args.accept("toward", "towards"):
        close.run(call, args)
        return
    args.accept("to")
    acting = call.acting
    rounds.move(acting.play, acting.on_turn(), find_word(args.rest(), acting.fight.zones, "zone"))


@command("close [NAME]", group="Orders")
def close(call: Call, args: Arguments) -> None:
    """Moves toward a foe's zone, or tries to enter their Engage if it is in yours."""
    battle, unit = call.acting.fight, call.acting.on_turn()
    steps, foes = battle.steps(unit), battle.foes(unit)
    foe = args.name(by_name(foes), "foe") if args else min(foes, key=lambda foe: steps[foe.zone])
    if foe.zone != unit.zone:
        nearest = min(rounds.destinations(battle, unit), key=battle.steps(foe).__getitem__)
        rounds.move(call.acting.play, unit, nearest)
    elif battle.engage_of(foe) and not battle.engage_of(unit):
        rounds.enter(call.acting.play, unit, foe)
    call.table.fight.ask_again = True


@command("engage NAME", group="Orders", example="Adder")
def engage(call: Call, args: Arguments) -> None:
    """Tries to enter the Engage that a unit is in, with a Piloting check. It is your move."""
    member = args.name(by_name(call.acting.fight.standing()), "unit")
    rounds.enter(call.acting.play, call.acting.on_turn(), member)


@command("disengage", group="Orders", aliases=("open",))
def disengage(call: Call, args: Arguments) -> None:
    """Tries to leave your Engage, with opposed Piloting. It is your move."""
    rounds.leave(call.acting.play, call.acting.on_turn())


@command("attack [TARGET] [WEAPON] [area|zone] [extra N] [boost N]", group="Orders", aliases=("a",))
def attack(call: Call, args: Arguments) -> None:
    """Fires, and ends your turn. With area it takes the target's whole Engage, and with zone its
    zone. Extra fires again, and boost spends energy on damage, if the subtype allows."""
    acting, unit = call.acting, call.acting.on_turn()
    if any(isinstance(step, rounds.Cross) for step in acting.fight.agenda):
        raise Refusal("Entering or leaving an Engage takes a roll, so attack on the next line.")
    attacks.declare(acting.play, unit, chosen_attack(acting.fight, unit, args))


@command("charge [WEAPON]", group="Orders")
def charge(call: Call, args: Arguments) -> None:
    """Spends 2 energy to charge a weapon with the beam cannon subtype. It is free, once a turn."""
    unit = call.acting.on_turn()
    able = [gun for gun in unit.guns if gun.gear.subtype == "beam cannon"]
    rounds.charge(call.acting.play, unit, _one_of(able, args, "weapon that charges"))


@command("shield solid|laser|missile", group="Orders", example="laser")
def shield(call: Call, args: Arguments) -> None:
    """Spends 3 energy and an Engineering check to negate one family until your next turn."""
    families = {"solid": "solid", "sp": "solid", "laser": "laser", "missile": "missile"}
    rounds.raise_shield(call.acting.play, call.acting.on_turn(), args.name(families, "family"))


@command("defend [on|off]", group="Orders", example="off", aliases=("pd",))
def defend(call: Call, args: Arguments) -> None:
    """Switches point defence: 1 energy a round and -1 evasion, for less damage from each shot."""
    rounds.switch_point_defence(
        call.acting.play, call.acting.on_turn(), args.accept("on", "off") != "off"
    )


@command("fix [GEAR]", group="Orders")
def fix(call: Call, args: Arguments) -> None:
    """Uses your action on an Engineering check, to bring gear back online."""
    unit = call.acting.on_turn()
    rounds.fix(call.acting.play, unit, _one_of(rounds.fixable(unit), args, "gear to fix"))


@command("look", group="Orders", aliases=("targets",))
def look(call: Call, args: Arguments) -> str:
    """Shows where each foe is, which of your weapons may attack it, and where you can move."""
    return status.look(*call.own_unit(GAME))


def chosen_attack(battle: Battle, unit: Unit, args: Arguments) -> attacks.Order:
    area = {"area": "engage", "zone": "zone"}.get(args.flag("area", "zone") or "", "")
    extra, boost = args.option("extra", 0, 9), args.option("boost", 0, 9)
    obstacle = partial(attacks.obstacle, battle, unit)
    target, weapon = read_attack(args.rest(), unit, battle.foes(unit), unit.guns, obstacle)
    return attacks.Order(target, weapon, area, extra, boost)


def _one_of(systems: list[System], args: Arguments, what: str) -> System:
    if not systems:
        raise Refusal(f"You have no {what}.")
    return args.name(by_name(systems), what) if args or len(systems) > 1 else systems[0]
