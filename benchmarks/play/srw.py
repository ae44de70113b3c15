"""Lazy play and fixed tricks in SRW: Front Missions."""

from functools import partial

from benchmarks.play.arena import Policy, Scene, without
from benchmarks.play.shared import guarding, lazy_on_a_grid
from ircbot_plugins.srw.rules import attacks
from ircbot_plugins.srw.rules.orders import Attack, Cast, Fly, Move, TakeStance, castable
from ircbot_plugins.srw.rules.state import STANCES
from ircbot_plugins.srw.sheets.tables import TABLES
from ircbot_plugins.srw.tactics.autopilot import best_order


def _first_attack(battle, unit, foe):
    usable = (
        key for key, one in enumerate(unit.arsenal) if not attacks.obstacle(battle, unit, foe, one)
    )
    return next((Attack(foe.id, key) for key in usable), None)


def _reaches(unit, away):
    usable = (one for one in unit.arsenal if unit.is_ready(one) and not (one.shape or one.torpedo))
    return any(one.range[0] <= away <= one.range[1] for one in usable)


lazy = lazy_on_a_grid(_first_attack, Move, lambda unit: unit.mobility, _reaches)


def _casting_only(*names):
    def orders(battle, unit):
        due = (name for name in names if name in castable(unit))
        due = (name for name in due if name != "vigor" or unit.hp < 0.7 * unit.stats["hp"])
        return [Cast(name)] if (name := next(due, None)) else best_order(battle, unit)

    return Policy(f"only {' and '.join(names)}", orders, weights=without(*TABLES.seishin).weights)


def _in_stance(stance):
    def orders(battle, unit):
        return best_order(battle, unit) if unit.stance else [TakeStance(stance)]

    return Policy(f"always {stance}", orders, weights=without(*STANCES).weights)


def _flying(battle, unit):
    takes_off = unit.can_fly and not unit.flying and not unit.moved
    return [Fly(up=True)] if takes_off else best_order(battle, unit)


_scene = partial(Scene, "srw")

LAZY = Policy("lazy", lazy)
TRICKS = (
    *(_casting_only(name) for name in TABLES.seishin if name != "accelerate"),
    _casting_only("flash", "vigor"),
    _casting_only("valor", "bullseye"),
    *map(_in_stance, STANCES),
    Policy("always fly", _flying, weights=without("fly").weights),
    Policy("rush in", weights={"caution": 0, "patience": 0}),
    Policy("keep away", weights={"caution": 5}),
    Policy("wait for them", weights={"patience": 9, "caution": 2}),
    *guarding(best_order),
)
#: For each order, a fight in which the autopilot should miss it.
USES = {
    "flash": _scene("Paladin"),
    "bullseye": _scene("Dart"),
    "focus": _scene("Merlin", "4"),
    "valor": _scene("Veteran, Veteran"),
    "wall": _scene("Paladin"),
    "accelerate": _scene("Dart", "15"),
    "vigor": _scene("Veteran"),
    "yell": _scene("Paladin, Paladin"),
    "evade": _scene("Merlin"),
    "defend": _scene("Colossus, Colossus"),
    "counter": _scene("Paladin"),
    "fly": _scene("Tern, Paladin, Merlin", mission="Low Tide"),
    "transform": _scene("Outrider", "12"),
    "transfer": _scene("Glutton, Tender", "5"),
    "guard": _scene("Colossus, Tern, Paladin"),
    "spot": _scene("Tender, Merlin, Merlin"),
}

#: What a party that spends sensibly buys in a season, in turn: any ware whose name ends so.
#: Damage comes a step at a time, since an attack of 5,000 cannot be used until morale has risen.
WISHES = (
    *("ap", "ap", "hp", "rt", "sensitivity", "armour", "dexterity", "wisdom"),
    *("damage", "damage", "accuracy", "land", "critical"),
)
