"""Orders for a unit that no person is playing. An order here is the deed itself."""

from collections.abc import Callable
from typing import Any

from ircbot.engine import Autopilot, Question
from ircbot_plugins.pilz.rules import attacks, rounds
from ircbot_plugins.pilz.rules.damage import REROLL
from ircbot_plugins.pilz.rules.state import Battle, Play, System, Unit
from ircbot_plugins.pilz.sheets.tables import HOUSE, TABLES
from ircbot_plugins.pilz.sheets.zones import steps_from

Deed = Callable[[Play, Unit], None]


def best_order(battle: Battle, unit: Unit) -> Deed:
    orders = [o for o in _attacks(battle, unit) if not _risks_an_ally(battle, unit, o)]
    best = max(orders, key=lambda order: worth(battle, unit, order), default=None)
    spare = unit.energy - (attacks.energy_cost(unit, best) if best else 0)
    if deed := _use_of_spare_energy(battle, unit, spare):
        return deed
    if best:
        return _deed(attacks.declare, best)
    if not unit.moved and not battle.engage_of(unit) and (deed := _approach(battle, unit)):
        return deed
    return next((_deed(rounds.fix, system) for system in rounds.fixable(unit)), _end_turn)


def legal_orders(battle: Battle, unit: Unit) -> list[Deed]:
    deeds = [_end_turn, *(_deed(rounds.fix, system) for system in rounds.fixable(unit))]
    deeds += (_deed(attacks.declare, order) for order in _attacks(battle, unit))
    if unit.moved:
        return deeds
    if battle.engage_of(unit):
        return [*deeds, rounds.leave]
    engaged = [foe for foe in battle.foes(unit) if foe.zone == unit.zone and battle.engage_of(foe)]
    deeds += (_deed(rounds.enter, foe) for foe in engaged)
    return deeds + [_deed(rounds.move, zone) for zone in rounds.destinations(battle, unit)]


def best_picks(battle: Battle, question: Question) -> list[int]:
    if question.kind == "engage":
        return [0]
    places = battle.units[battle.agenda[0].target].locations
    keys = [option.key for option in question.options if option.key != REROLL]
    safest_first = sorted(keys, key=lambda i: (places[i].vital, -places[i].armour - places[i].left))
    if question.kind == "splash":
        return safest_first[: question.picks]
    return (
        [REROLL] if question.kind == "homing" and not places[keys[0]].vital else safest_first[-1:]
    )


def _deed(rule: Callable[[Play, Unit, Any], None], subject: object) -> Deed:
    return lambda play, unit: rule(play, unit, subject)


def _end_turn(play: Play, unit: Unit) -> None:
    unit.done = True


def _attacks(battle: Battle, unit: Unit) -> list[attacks.Order]:
    """Each legal attack, plain and with all the energy that it can take."""
    orders = []
    for plain in attacks.legal(battle, unit):
        enhanced = _enhanced(plain, plain.weapon)
        paid = [order for order in enhanced if attacks.energy_cost(unit, order) <= unit.energy]
        orders += [plain, *paid[-1:]]
    return orders


def _enhanced(order: attacks.Order, gun: System) -> list[attacks.Order]:
    extras = min(gun.gear.limit("machine gun"), (gun.shots_left or 99) - 1)
    boosted = [order._replace(boost=n + 1) for n in range(attacks.most_boost(gun.gear))]
    return boosted + [order._replace(extra=n + 1) for n in range(extras)]


def _risks_an_ally(battle: Battle, unit: Unit, order: attacks.Order) -> bool:
    blind = attacks.is_blind(battle, unit, order.target, order.weapon.gear)
    return blind and any(other.side == unit.side for other in battle.engage_of(order.target))


def worth(battle: Battle, unit: Unit, order: attacks.Order) -> float:
    gear, shot, target = order.weapon.gear, attacks.shot_of(unit, order), order.target
    damage = shot.damage + shot.charge + shot.boost + gear.at_level(gear.kind.splash)
    damage += gear.at_level(gear.kind.per_slot) * (3 if battle.rules["swarm"] == "struck" else 10)
    firings = max(1, gear.at_level(gear.kind.attacks)) * (1 + order.extra)
    accuracy = 1 + 0.15 * sum(attacks.attack_terms(unit, order.weapon).values())
    toughness = min(at.armour + at.left for at in target.locations if at.vital)
    return damage * firings * accuracy * (target.shield != gear.kind.family) / (toughness + 100)


def _use_of_spare_energy(battle: Battle, unit: Unit, spare: int) -> Deed | None:
    if unit.spent_this_turn:
        return None
    if unit.has("shield") and spare >= unit.price(HOUSE["shield_energy"]):
        guns = [
            gun.gear for foe in battle.foes(unit) for gun in foe.guns if gun.gear.type != "melee"
        ]
        if worst := max(guns, key=lambda gear: gear.at_level(gear.kind.damage), default=None):
            return _deed(rounds.raise_shield, worst.kind.family)
    if spare >= unit.price(TABLES.subtypes["beam cannon"].energy):
        for gun in unit.guns:
            if unit.works(gun) and gun.charges < gun.gear.limit("beam cannon"):
                return _deed(rounds.charge, gun)
    return None


def _approach(battle: Battle, unit: Unit) -> Deed | None:
    steps = battle.steps(unit)
    foe = min(battle.foes(unit), key=lambda foe: steps[foe.zone])
    if foe.zone == unit.zone:
        return _deed(rounds.enter, foe) if battle.engage_of(foe) else None
    to_foe = steps_from(battle.zones, foe.zone)
    return _deed(rounds.move, min(rounds.destinations(battle, unit), key=to_foe.__getitem__))


AUTOPILOT = Autopilot[Battle, Unit](
    best_order=best_order,
    legal_orders=legal_orders,
    obey=lambda play, unit, deed: deed(play, unit),
    best_picks=best_picks,
)
