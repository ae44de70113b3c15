"""Orders for a unit that no person is playing."""

from ircbot.engine import Autopilot, EndTurn, Intent, Order, Question, intent_of
from ircbot_plugins.pilz.rules import attacks, rounds
from ircbot_plugins.pilz.rules.damage import REROLL
from ircbot_plugins.pilz.rules.orders import (
    ELECTRONICS,
    TUNING,
    Attack,
    Charge,
    Disengage,
    Electronics,
    Engage,
    Fix,
    Move,
    PointDefence,
    Shield,
)
from ircbot_plugins.pilz.rules.state import Battle, System, Unit
from ircbot_plugins.pilz.sheets.tables import HOUSE, TABLES
from ircbot_plugins.pilz.sheets.types import Gear
from ircbot_plugins.pilz.sheets.zones import steps_from

_LIGHT_HIT = 20


def best_order(battle: Battle, unit: Unit) -> Order[Battle, Unit]:
    intent = intent_of(battle, unit)
    salvos = [one for one in _salvos(battle, unit) if not _risks_an_ally(battle, unit, one)]
    best = max(salvos, key=lambda s: worth(battle, unit, s) * intent.weight(s.target), default=None)
    if not unit.moved and (errand := _move_for_the_goal(battle, unit, intent, best)):
        return errand
    spare = unit.energy - (attacks.energy_cost(unit, best) if best else 0)
    if use := _use_of_spare_energy(battle, unit, spare, best):
        return use
    if best:
        return _attack(unit, best)
    is_free = not unit.moved and not battle.engage_of(unit) and not intent.place
    if is_free and (move := _approach(battle, unit, battle.foes(unit))):
        return move
    fixes = _fixes(unit)
    return fixes[0] if fixes else EndTurn()


def legal_orders(battle: Battle, unit: Unit) -> list[Order[Battle, Unit]]:
    legal: list[Order[Battle, Unit]] = [EndTurn(), *_fixes(unit)]
    legal += (_attack(unit, salvo) for salvo in _salvos(battle, unit))
    if unit.moved:
        return legal
    if battle.engage_of(unit):
        return [*legal, Disengage()]
    engaged = [foe for foe in battle.foes(unit) if foe.zone == unit.zone and battle.engage_of(foe)]
    legal += (Engage(foe.id) for foe in engaged)
    return [*legal, *map(Move, rounds.destinations(battle, unit))]


def best_picks(battle: Battle, question: Question) -> list[int]:
    if question.kind == "engage":
        return [_best_drag(battle, battle.units[question.unit], question)]
    places = battle.units[battle.agenda[0].target].locations
    keys = [option.key for option in question.options if option.key != REROLL]
    safest_first = sorted(keys, key=lambda i: (places[i].vital, -places[i].armour - places[i].left))
    if question.kind == "splash":
        return safest_first[: question.picks]
    return (
        [REROLL] if question.kind == "homing" and not places[keys[0]].vital else safest_first[-1:]
    )


def _attack(unit: Unit, salvo: attacks.Salvo) -> Attack:
    target, weapon, area, extra, boost = salvo
    return Attack(target.id, unit.systems.index(weapon), area, extra, boost)


def _fixes(unit: Unit) -> list[Fix]:
    return [Fix(unit.systems.index(system)) for system in rounds.fixable(unit)]


def _salvos(battle: Battle, unit: Unit) -> list[attacks.Salvo]:
    """Each legal attack, plain and with all the energy that it can take."""
    salvos = []
    for single in attacks.legal(battle, unit):
        plain = single._replace(area=_best_area(battle, unit, single))
        enhanced = _enhanced(plain, plain.weapon)
        paid = [salvo for salvo in enhanced if attacks.energy_cost(unit, salvo) <= unit.energy]
        salvos += [plain, *paid[-1:]]
    return salvos


def _best_area(battle: Battle, unit: Unit, salvo: attacks.Salvo) -> str:
    """The widest that catches more than one foe and no friend, or ""."""
    widest = salvo.weapon.gear.widest
    for area in ("zone", "engage") if widest == "zone" else (widest,) if widest else ():
        if area == "engage" or not battle.engage_of(unit):
            caught = _caught(battle, unit, salvo._replace(area=area))
            if len(caught) > 1 and all(other.side != unit.side for other in caught):
                return area
    return ""


def _caught(battle: Battle, unit: Unit, salvo: attacks.Salvo) -> list[Unit]:
    fire = attacks.firing(unit, salvo)
    return fire.caught(battle) if fire.area else [salvo.target]


def _enhanced(salvo: attacks.Salvo, gun: System) -> list[attacks.Salvo]:
    extras = min(gun.gear.limit("machine gun"), (gun.shots_left or 99) - 1)
    boosted = [salvo._replace(boost=n + 1) for n in range(attacks.most_boost(gun.gear))]
    return boosted + [salvo._replace(extra=n + 1) for n in range(extras)]


def _risks_an_ally(battle: Battle, unit: Unit, salvo: attacks.Salvo) -> bool:
    gear = salvo.weapon.gear
    aimed_at_all = salvo.area or gear.type == "swarm"
    blind = not aimed_at_all and attacks.is_blind(battle, unit, salvo.target, gear)
    return blind and any(other.side == unit.side for other in battle.engage_of(salvo.target))


def worth(battle: Battle, unit: Unit, salvo: attacks.Salvo) -> float:
    gear, shot, target = salvo.weapon.gear, attacks.shot_of(unit, salvo), salvo.target
    damage = shot.damage + shot.charge + shot.boost + gear.at_level(gear.kind.splash)
    damage += gear.at_level(gear.kind.per_slot) * (3 if battle.rules["swarm"] == "struck" else 10)
    firings = max(1, gear.at_level(gear.kind.attacks)) * (1 + salvo.extra)
    firings *= len(_caught(battle, unit, salvo)) if salvo.area else 1
    accuracy = 1 + 0.15 * sum(attacks.attack_terms(unit, salvo.weapon).values())
    toughness = min(at.armour + at.left for at in target.locations if at.vital)
    shielded = target.shield == gear.kind.family
    return 0 if shielded else damage * firings * accuracy / (toughness + 100)


def _use_of_spare_energy(
    battle: Battle, unit: Unit, spare: int, planned: attacks.Salvo | None
) -> Order[Battle, Unit] | None:
    near = [foe for foe in battle.foes(unit) if rounds.is_in_signal_range(battle, unit, foe)]
    threats = [gun.gear for foe in near for gun in foe.guns if foe.works(gun)]
    worst = max(threats, key=_punch, default=None)
    shots = worst if worst and worst.type != "melee" else None

    def can(deed: str, energy: int) -> bool:
        return deed not in unit.spent_this_turn and spare >= unit.price(energy)

    if shots and unit.has("shield") and can(TUNING, HOUSE["shield_energy"]):
        return Shield(shots.kind.family)
    if near and can(ELECTRONICS, HOUSE["electronics_energy"]):
        outgunned = planned and worst and _punch(worst) > _punch(planned.weapon.gear)
        if planned and planned.target in near and not outgunned:
            return Electronics(planned.target.id, jams=False)
        if worst:
            owner = next(foe for foe in near if any(gun.gear is worst for gun in foe.guns))
            return Electronics(owner.id, jams=True)
    # It costs evasion, so it pays only against light hits.
    wanted = shots is not None and shots.at_level(shots.kind.damage) <= _LIGHT_HIT
    affordable = not wanted or spare >= unit.price(HOUSE["point_defence_energy"])
    if wanted != unit.point_defence and unit.has("point defence") and affordable:
        return PointDefence(on=wanted)
    for gun in unit.guns:
        chargeable = unit.works(gun) and gun.charges < gun.gear.limit("beam cannon")
        if chargeable and can(f"charge the {gun.name}", TABLES.subtypes["beam cannon"].energy):
            return Charge(unit.systems.index(gun))
    return None


def _punch(gear: Gear) -> int:
    kind = gear.kind
    hit = gear.at_level(kind.damage) + gear.at_level(kind.splash) + 3 * gear.at_level(kind.per_slot)
    return hit * max(1, gear.at_level(kind.attacks)) * (1 + gear.limit("machine gun"))


def _move_for_the_goal(
    battle: Battle, unit: Unit, intent: Intent, planned: attacks.Salvo | None
) -> Disengage | Engage | Move | None:
    if intent.place and intent.place != unit.zone:
        return Disengage() if battle.engage_of(unit) else _toward(battle, unit, intent.place)
    quarry = [foe for foe in battle.foes(unit) if foe.id in intent.quarry]
    if intent.place or battle.engage_of(unit) or (planned and planned.target.id in intent.quarry):
        return None
    return _approach(battle, unit, quarry)


def _best_drag(battle: Battle, unit: Unit, question: Question) -> int:
    """It stays, unless it has a zone to get to."""
    if not (place := intent_of(battle, unit).place):
        return 0
    steps = steps_from(battle.zones, place)
    zones = [unit.zone, *battle.zones[unit.zone]]
    return min((option.key for option in question.options), key=lambda key: steps[zones[key]])


def _approach(battle: Battle, unit: Unit, foes: list[Unit]) -> Engage | Move | None:
    if not foes:
        return None
    steps = battle.steps(unit)
    foe = min(foes, key=lambda foe: steps[foe.zone])
    if foe.zone == unit.zone:
        return Engage(foe.id) if battle.engage_of(foe) else None
    return _toward(battle, unit, foe.zone)


def _toward(battle: Battle, unit: Unit, zone: str) -> Move:
    steps = steps_from(battle.zones, zone)
    return Move(min(rounds.destinations(battle, unit), key=steps.__getitem__))


AUTOPILOT = Autopilot[Battle, Unit](
    best_order=best_order,
    legal_orders=legal_orders,
    best_picks=best_picks,
)
