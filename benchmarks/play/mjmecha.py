"""Lazy play and fixed tricks in MJMecha."""

from functools import partial

from msgspec.structs import replace

from benchmarks.play.arena import Policy, Scene
from benchmarks.play.shared import guarding, with_orders
from ircbot_plugins.mjmecha.rules import modifiers, targeting
from ircbot_plugins.mjmecha.rules.orders import Attack, Defend, Move
from ircbot_plugins.mjmecha.rules.state import CLOSE, HOLD, OPEN
from ircbot_plugins.mjmecha.tactics.autopilot import best_order

_NO_STANCE = {"shuns": frozenset({"turn", "parry"})}


def lazy(battle, unit):
    if battle.phase != "movement":
        shot = min(targeting.shots(battle, unit), key=lambda one: battle.range(unit, one.target))
        return [Attack(shot.target.id, shot.mount.id)]
    foe = min(battle.foes(unit), key=partial(battle.range, unit))
    now = battle.range(unit, foe)
    gap = min((bracket - now for bracket in unit.machine.condition.reach), key=abs)
    return [Move((gap > 0) - (gap < 0), foe.id)]


def _in_stance(orders_of, turn, parry):
    """As much of it as the unit can pay for."""

    def orders(battle, unit):
        evasion = sum(modifiers.evasion(battle, unit).values())
        paid = targeting.affordable(modifiers.stance_price, unit, evasion, turn, parry)
        rest = [order for order in orders_of(battle, unit) if not isinstance(order, Defend)]
        return [Defend(paid[1], paid[0]), *rest]

    return orders


def _manoeuvring(aim, call):
    def change(battle, unit, order):
        mount = unit.machine.condition.mounts[order.weapon]
        budget = sum(modifiers.attack(battle, unit, mount).values())
        paid = targeting.affordable(modifiers.aim_price, unit, budget, aim, call)
        return replace(order, aim=paid[0], call=paid[1]) if mount.weapon.physical else order

    return with_orders(best_order, Attack, change)


def _moving(direction):
    def change(battle, unit, order):
        foe = min(battle.foes(unit), key=partial(battle.range, unit))
        is_far = battle.range(unit, foe) >= max(unit.machine.condition.reach)
        if not targeting.has_shot(battle, unit):
            return order
        return Move(HOLD if direction == OPEN and is_far else direction, foe.id)

    return with_orders(best_order, Move, change)


def _preferring(*names):
    def picks(battle, question):
        options = question.options if question.topic == "hit" else ()
        return [one.key for name in names for one in options if name in one.name][:1]

    return picks


_scene = partial(Scene, "mjmecha")

LAZY = Policy("lazy", lazy)
TRICKS = (
    *(Policy(f"turn {n}", _in_stance(best_order, n, 0), weights=_NO_STANCE) for n in (2, 4, 6)),
    *(Policy(f"parry {n}", _in_stance(best_order, 0, n), weights=_NO_STANCE) for n in (3, 6)),
    *(Policy(f"aim {n}", _manoeuvring(n, 0)) for n in (2, 4)),
    Policy("aim 2, call 3", _manoeuvring(2, 3)),
    Policy("stand still", _moving(HOLD)),
    Policy("always close", _moving(CLOSE)),
    Policy("always open", _moving(OPEN)),
    Policy("hit the generator", picks=_preferring("generator", "core")),
    Policy("hit the arms", picks=_preferring("hand", "arm")),
    Policy("hit the legs", picks=_preferring("musculature", "legs")),
    Policy(
        "turn 6, hit the generator", _in_stance(best_order, 6, 0), _preferring("generator", "core")
    ),
    Policy(
        "lazy, turn 6, hit the generator", _in_stance(lazy, 6, 0), _preferring("generator", "core")
    ),
    Policy("Destiny at once", weights={"destiny_stake": 0}),
    *guarding(best_order),
)
#: For each order, a fight in which the autopilot should miss it.
USES = {
    "aim": _scene("Halcyon"),
    "call": _scene("Bastion"),
    "turn": _scene("Bastion, Swift"),
    "parry": _scene("Bastion, Bastion"),
    "destiny": _scene("Drover"),
    "pickup": _scene("Butterfingers"),
    "guard": _scene("Wren, Halcyon, Drover", mission="The Salt Road"),
    "spot": _scene("Wren, Swift, Cipher"),
}

#: What a party that spends sensibly buys in a season, in turn: any ware whose name ends so.
WISHES = ("reactions", "better core", "rifle", "sabre", "drones", "whip", "tactics", "recon")
