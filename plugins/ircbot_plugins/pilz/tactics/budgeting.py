"""How the autopilot shares a turn's energy between its attack and its defences."""

from collections import defaultdict
from collections.abc import Callable
from itertools import product

from msgspec import Struct

from ircbot.engine import Order
from ircbot_plugins.pilz.rules import attacks, rounds
from ircbot_plugins.pilz.rules.orders import (
    ELECTRONICS,
    TUNING,
    Charge,
    Electronics,
    PointDefence,
    Shield,
)
from ircbot_plugins.pilz.rules.state import Battle, System, Unit
from ircbot_plugins.pilz.sheets.tables import HOUSE, TABLES
from ircbot_plugins.pilz.tactics import appraisal
from ircbot_plugins.pilz.tactics.appraisal import Volley
from ircbot_plugins.pilz.tactics.style import Style

#: What a foe will add to its attack, as a rule, by a push and a lock.
_BOUGHT_TO_HIT = 3


class Threat(Struct):
    """What a foe is likely to fire at the unit, and the worth of each point of its damage."""

    foe: Unit
    volley: Volley
    #: The damage to be expected of its best weapon of another family.
    next_best: float
    weight: float


class Use(Struct):
    """A free order, with its energy and its worth."""

    order: Order[Battle, Unit]
    energy: int
    worth: float


def threats_to(battle: Battle, unit: Unit, foes: list[Unit], style: Style) -> list[Threat]:
    found, sturdiness = [], appraisal.sturdiness(unit)
    for foe in foes:
        engage = battle.engage_of(foe)
        if engage and foe.engage != unit.engage:
            continue
        # The unit's own point defence is left out, so that it can be weighed afresh.
        lead = (
            appraisal.basic_lead(battle, foe, unit)
            + HOUSE["point_defence_evasion"] * unit.defending
            + _BOUGHT_TO_HIT
        )
        guns = (
            gun
            for gun in foe.guns
            if foe.works(gun) and (gun.shots_left != 0 or gun.reloading == 1)
        )
        volleys = [appraisal.heaviest(battle, foe, gun, unit, lead) for gun in guns]
        if volleys:
            best = max(volleys, key=Volley.expected)
            family = best.gear.kind.family
            others = [one.expected() for one in volleys if one.gear.kind.family != family]
            targets = [one for one in engage or battle.foes(foe) if one.side != foe.side]
            attention = foe.actions / (1 if foe.winds_up_on == unit.id else len(targets))
            nearness = 1 if rounds.is_in_signal_range(battle, unit, foe) else 0.5
            weight = style.defence * attention * nearness / sturdiness
            found.append(Threat(foe, best, max(others, default=0), weight))
    return found


def energy_bar(unit: Unit, spent: int, style: Style) -> float:
    """What it costs to have spent that much. Energy that could not be stored is free."""
    spare = unit.energy + unit.stats["power"] - unit.stats["storage"]
    return style.energy_worth * max(0, spent - spare) + 1e-5 * spent


def best_options(
    unit: Unit, salvo: attacks.Salvo, volley: Volley, weight: float, stopped: float, style: Style
) -> list[tuple[float, int, attacks.Salvo]]:
    """The ways to fire it that the unit can pay for, each with its worth and its energy."""
    gun, shuns = salvo.weapon, style.shuns
    extras = (
        0 if "extra" in shuns else min(gun.gear.limit("machine gun"), (gun.shots_left or 99) - 1)
    )
    boosts = 0 if "boost" in shuns else attacks.most_boost(gun.gear)
    pushes, ways = 0 if "push" in shuns else HOUSE["most_push"], []
    for extra, boost in product(range(extras + 1), range(boosts + 1)):
        for push in range(pushes + 1):
            way = attacks.Salvo(salvo.target, gun, salvo.area, extra, boost, push)
            if (energy := attacks.energy_cost(unit, way)) > unit.energy:
                break
            # A further firing from a magazine is one that it will not have later.
            firings = 1 + extra * (1 - 3 * style.ammo_worth if gun.shots_left else 1)
            ways.append((volley.expected(push, boost, stopped) * firings * weight, energy, way))
    return ways


def free_uses(
    battle: Battle, unit: Unit, threats: list[Threat], lock: tuple[Unit, float] | None, style: Style
) -> list[Use]:
    """The best first. `lock` is its target, and what a lock would add to its attack."""
    uses = [
        _shield(unit, threats, style),
        _electronics(battle, unit, threats, lock, style),
        _point_defence(unit, threats, style),
    ]
    worthwhile = [use for use in uses if use and use.worth > 0]
    return sorted(worthwhile, key=lambda use: -use.worth / max(0.1, use.energy))


def charge(unit: Unit, gun: System, worth_of: Callable[[int], float], style: Style) -> list[Use]:
    """None or one. `worth_of` takes the damage that it would add."""
    is_able = gun.charges < gun.gear.limit("beam cannon") and unit.works(gun)
    if not is_able or "charge" in style.shuns or f"charge the {gun.name}" in unit.spent_this_turn:
        return []
    price = unit.price(TABLES.subtypes["beam cannon"].energy)
    return [Use(Charge(unit.key_of(gun)), price, worth_of(gun.gear.amount("beam cannon")))]


def _shield(unit: Unit, threats: list[Threat], style: Style) -> Use | None:
    if TUNING in unit.spent_this_turn or "shield" in style.shuns or not unit.has("shield"):
        return None
    spared: dict[str, float] = defaultdict(float)
    for one in threats:
        if one.volley.gear.type != "melee":
            spared[one.volley.gear.kind.family] += (
                one.volley.expected() - one.next_best
            ) * one.weight
    if not spared:
        return None
    family = max(spared, key=spared.__getitem__)
    chance = appraisal.chance_to_pass(unit.stats["engineering"])
    return Use(Shield(family), unit.price(HOUSE["shield_energy"]), chance * spared[family])


def _electronics(
    battle: Battle, unit: Unit, threats: list[Threat], lock: tuple[Unit, float] | None, style: Style
) -> Use | None:
    if ELECTRONICS in unit.spent_this_turn:
        return None
    choices = [(*lock, False)] if lock and "lock" not in style.shuns else []
    for one in threats if "jam" not in style.shuns else ():
        if not one.foe.jammed:
            spared = one.volley.expected() - one.volley.expected(HOUSE["jamming"])
            choices.append((one.foe, spared * style.defence / appraisal.sturdiness(unit), True))
    own, price = sum(unit.terms("operating").values()), unit.price(HOUSE["electronics_energy"])
    uses = [
        Use(
            Electronics(foe.id, jams),
            price,
            worth * appraisal.chance_to_beat(own - sum(foe.terms("operating").values())),
        )
        for foe, worth, jams in choices
        if rounds.is_in_signal_range(battle, unit, foe)
    ]
    return max(uses, key=lambda use: use.worth, default=None)


def _point_defence(unit: Unit, threats: list[Threat], style: Style) -> Use | None:
    if "point defence" in style.shuns or not unit.has("point defence"):
        return None
    spared = 0.0
    for one in threats:
        stopped = appraisal.stopping(unit, one.volley.gear)
        met = one.volley.expected(-HOUSE["point_defence_evasion"], stopped=stopped)
        spared += (one.volley.expected() - met) * one.weight
    if unit.point_defence:
        return Use(PointDefence(on=False), 0, -spared)
    return Use(PointDefence(on=True), unit.price(HOUSE["point_defence_energy"]), spared)
