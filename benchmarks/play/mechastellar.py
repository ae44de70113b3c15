"""Lazy play and fixed tricks in MechaStellar."""

from functools import partial

from benchmarks.play.arena import Policy, Scene, without
from benchmarks.play.shared import guarding, lazy_on_a_grid
from ircbot.engine import distance
from ircbot_plugins.mechastellar.rules import attacks
from ircbot_plugins.mechastellar.rules.orders import Aim, Attack, Move
from ircbot_plugins.mechastellar.tactics.autopilot import best_order


def _first_attack(battle, unit, foe):
    usable = (one for one in unit.weapons if not attacks.obstacle(battle, unit, foe, one))
    return next((Attack(foe.id, weapon.name) for weapon in usable), None)


def _reaches(unit, away):
    return any(away <= weapon.range for weapon in unit.weapons)


lazy = lazy_on_a_grid(_first_attack, Move, lambda unit: unit.figures.move, _reaches)


def _aiming(battle, unit):
    """Whenever a gun reaches."""
    in_reach = (
        distance(unit.at, foe.at) <= gun.range and battle.sees(unit.at, foe.at)
        for foe in battle.foes(unit)
        for gun in unit.guns
    )
    return [Aim()] if not unit.moved and any(in_reach) else best_order(battle, unit)


_scene = partial(Scene, "mechastellar")

LAZY = Policy("lazy", lazy)
TRICKS = (
    Policy("stand and aim", _aiming),
    Policy("never aim", weights=without("aim").weights),
    Policy("charge with the blade", weights={"caution": 0, "patience": 0, "blade": 10}),
    Policy("rush in", weights={"caution": 0, "patience": 0}),
    Policy("keep away", weights={"caution": 5, "blade": 0.1}),
    Policy("wait for them", weights={"patience": 9, "caution": 2}),
    Policy("always reroll", weights={"reroll_worth": 0}),
    *guarding(best_order),
)
#: For each order, a fight in which the autopilot should miss it.
USES = {
    "aim": _scene("Heron"),
    "reroll": _scene("Lark"),
    "guard": _scene("Shrike, Anvil, Heron", mission="Screening Force"),
    "spot": _scene("Lark, Shrike, Anvil", "16"),
}

#: What a party that spends sensibly buys in a season, in turn: any ware whose name ends so.
WISHES = ("evade", "damage", "shooting", "hp", "rerolls")
