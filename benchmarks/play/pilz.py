"""Lazy play and fixed tricks in Pilz."""

from functools import partial

from benchmarks.play.arena import Policy, Scene, without
from benchmarks.play.shared import guarding
from ircbot.engine import EndTurn
from ircbot_plugins.pilz.rules import attacks
from ircbot_plugins.pilz.rules.orders import Attack, PointDefence
from ircbot_plugins.pilz.tactics import movement
from ircbot_plugins.pilz.tactics.autopilot import best_order
from ircbot_plugins.pilz.tactics.style import STYLES


def lazy(battle, unit):
    steps = battle.steps(unit)
    if salvos := attacks.legal(battle, unit):
        salvo = min(salvos, key=lambda one: steps[one.target.zone])
        return [Attack(salvo.target.id, unit.key_of(salvo.weapon))]
    is_free = not unit.moved and not battle.engage_of(unit)
    return [
        (is_free and movement.approach(battle, unit, battle.foes(unit), STYLES[""])) or EndTurn()
    ]


def _defending(battle, unit):
    turns_on = unit.has("point defence") and not unit.point_defence and unit.energy
    return [PointDefence(on=True)] if turns_on else best_order(battle, unit)


_scene = partial(Scene, "pilz")

LAZY = Policy("lazy", lazy)
TRICKS = (
    Policy("always point defence", _defending, weights=without("point defence").weights),
    Policy("always disengage", weights={"breaking": 99}),
    Policy("only lock", weights=without("jam").weights),
    Policy("only jam", weights=without("lock").weights),
    Policy("all on attack", weights={"defence": 0, "energy_worth": 0}),
    Policy("all on defence", weights={"defence": 20}),
    Policy("only melee", weights={"blade": 10}),
    Policy("only guns", weights={"blade": 0.1}),
    *guarding(best_order),
)
#: For each order, a fight in which the autopilot should miss it.
USES = {
    "push": _scene("Warden"),
    "extra": _scene("Lantern"),
    "boost": _scene("Adder"),
    "charge": _scene("Dynamo"),
    "shield": _scene("Pavise"),
    "lock": _scene("Warden, Adder", mission="The Kiln"),
    "jam": _scene("Heckler, Dynamo"),
    "point defence": _scene("Hedgehog"),
    "disengage": _scene("Lantern, Quiver"),
    "engage": _scene("Warden, Adder", mission="The Kiln"),
    "area": _scene("Lantern, Quiver"),
    "fix": _scene("Jalopy"),
    "guard": _scene("Adder, Warden"),
    "spot": _scene("Heckler, Quiver, Warden"),
}

#: What a party that spends sensibly buys in a season, in turn: any ware whose name ends so.
WISHES = (
    "weapons",
    "power",
    "piloting",
    "engineering",
    "with pulsed",
    "with imbued",
    "with payload",
    "with beam cannon",
    "with machine gun",
    "with flak",
)
