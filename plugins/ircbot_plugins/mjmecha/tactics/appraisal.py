"""The autopilot's rules of thumb: what a part is worth, and what an attack is likely to do."""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from ircbot.engine import open_ended_odds
from ircbot_plugins.mjmecha.rules import modifiers, viral
from ircbot_plugins.mjmecha.rules.state import Battle, Unit
from ircbot_plugins.mjmecha.sheets.machine import Condition, Machine, Mount, Part, Section
from ircbot_plugins.mjmecha.sheets.tables import (
    TABLES,
    Damage,
    Range,
    Viral,
    damage_band,
    subsystem_points,
    viral_band,
)
from ircbot_plugins.mjmecha.sheets.types import Weapon

#: Worth is on a scale where putting a machine out of the fight is 10.
_KILL = 10.0
_ALL_WEAPONS = 7.0
_POINT_OF_BONUS = 0.5
_POINT_OF_ARMOUR = 0.3
#: A typical point of damage, when the attacker places it and when the defender does.
_WELL_PLACED, _DEFLECTED = 3.0, 0.8
_VIRAL_WORTH = {
    Viral.NO_EFFECT: 0.0,
    Viral.INTERFERENCE: 0.4,
    Viral.SHUTDOWN: 1.5,
    Viral.DAMAGE: 2.0,
    Viral.PERMANENT_SHUTDOWN: 3.0,
    Viral.DESTRUCTION: 3.0,
}
_AIMS, _CALLS = range(5), (0, 2, 4, 6)
_DEAREST = _AIMS[-1] * TABLES.penalty.aim + _CALLS[-1]
_FEW = 3


class Plan(NamedTuple):
    worth: float
    aim: int
    call: int


class Outlook(NamedTuple):
    """What one unit could do to another, wherever the two stand."""

    #: For each weapon, the best few ways to fire it, best first.
    plans: dict[int, list[Plan]]
    #: The worth of its best attack from each bracket.
    threat: list[float]


class _Rating(NamedTuple):
    """The sums of a unit's modifiers, with no manoeuvre."""

    evasion: int
    deflecting: int
    #: To hit and to place the hit, by weapon.
    mounts: dict[int, tuple[int, int]]


def plan(battle: Battle, unit: Unit, target: Unit, mount: Mount) -> Plan:
    return plans(battle, unit, target)[mount.id][0]


def plans(battle: Battle, unit: Unit, target: Unit) -> dict[int, list[Plan]]:
    return outlook(battle, unit, target).plans


def outlook(battle: Battle, unit: Unit, target: Unit) -> Outlook:
    ours, theirs = unit.machine.condition, target.machine.condition
    armours = target.machine.cockpit.armour, max([section.armour for section in theirs.standing])
    situation, key = (theirs.token, armours, len(target.intercepted)), ("outlook", target.id)
    known: tuple[object, Outlook] | None = ours.memo.get(key)
    if known and known[0] == situation:
        return known[1]
    found = Outlook({}, [0.0] * Range.DISENGAGING)
    for mount in ours.mounts.values():
        ways = found.plans[mount.id] = _plans(battle, unit, target, mount, *armours)
        for bracket in mount.brackets:
            found.threat[bracket] = max(found.threat[bracket], ways[0].worth)
    ours.memo[key] = situation, found
    return found


def _plans(
    battle: Battle, unit: Unit, target: Unit, mount: Mount, cockpit: int, toughest: int
) -> list[Plan]:
    weapon, defence = mount.weapon, _rating(battle, target)
    attack, placing = _rating(battle, unit).mounts[mount.id]
    infects = weapon.viral and viral.exposed(target)
    penetration = weapon.penetration + sum(modifiers.breaching(unit, target).values())
    return _best_manoeuvres(
        attack - defence.evasion - sum(modifiers.countermeasures(target, unit, mount).values()),
        placing - defence.deflecting,
        (penetration - cockpit, penetration - toughest) if weapon.physical else None,
        weapon.devastating,
        weapon.hits,
        sum(viral.infection(unit, target, weapon).values()) if infects else None,
        min(attack, _DEAREST),
        unit.pilot.aptitudes.get("sniper", 0),
    )


def _rating(battle: Battle, unit: Unit) -> _Rating:
    condition = unit.machine.condition
    if not (rating := condition.memo.get("rating")):
        rating = condition.memo["rating"] = _Rating(
            sum(modifiers.evasion(battle, unit).values()),
            sum(modifiers.deflecting(battle, unit, 0).values()),
            {
                mount.id: (
                    sum(modifiers.attack(battle, unit, mount).values()),
                    sum(modifiers.placing(battle, unit, mount, 0).values()),
                )
                for mount in condition.mounts.values()
            },
        )
    assert isinstance(rating, _Rating)
    return rating


def point_worth(machine: Machine, section: Section, part: Part, already: int = 0) -> float:
    """What the machine loses with the part's next point, after `already` more are gone."""
    if part.kind in ("cockpit", "generator"):
        left = machine.condition.power if part.kind == "generator" else part.left
        return _KILL / (left - already)
    if part.kind == "structure":
        left = sum(other.left for other in section.parts if other.kind == "structure")
        return section_worth(machine, section) / (left - already)
    return whole_worth(machine, part) / (part.left - already)


def point_worths(machine: Machine, section: Section) -> list[float]:
    """Of each part's next point, cheapest first."""
    condition, memo = machine.condition, machine.memo_of(section)
    key = condition.power, *condition.mounts
    if key not in memo:
        memo[key] = sorted([point_worth(machine, section, part) for part in section.intact()])
    worths: list[float] = memo[key]
    return worths


def whole_worth(machine: Machine, part: Part) -> float:
    """What a part other than structure, cockpit or generator adds to the machine."""
    worth = _POINT_OF_BONUS * sum(part.gives.values()) if part.gives and part.running else 0
    share = _shares_of_firepower(machine.condition).get(part.id, 0)
    return worth + _ALL_WEAPONS * share * (0.4 if part.kind == "musculature" else 1)


def section_worth(machine: Machine, section: Section) -> float:
    parts = section.intact()
    if any(part.kind in ("cockpit", "generator") for part in parts):
        return _KILL
    return sum(whole_worth(machine, part) for part in parts if part.weapon or part.gives)


@cache
def expected_points(net: int) -> float:
    """The subsystem points that a hit takes, with cracked armour as a fraction of one."""
    return sum(_points(net + face, net) for face in range(1, 11)) / 10


def _points(result: int, net: int) -> float:
    band = damage_band(result)
    if band is Damage.DESTRUCTION:
        return 8
    points = subsystem_points(result, {"critical": "standard"})
    points_again = expected_points(net + 1) if band is Damage.SEVERE else 0
    return points + points_again + (_POINT_OF_ARMOUR if band is not Damage.NO_EFFECT else 0)


@lru_cache(maxsize=1024)
def _best_manoeuvres(
    lead: int,
    allocation_lead: int,
    nets: tuple[int, int] | None,
    times: int,
    hits: int,
    viral_net: int | None,
    budget: int,
    sniper: int,
) -> list[Plan]:
    infection = 0.0
    if viral_net is not None:
        infection = sum(_VIRAL_WORTH[viral_band(viral_net + face)] for face in range(1, 11)) / 10
    if not nets:
        return [Plan(_chance_to_beat(lead) * infection * hits, 0, 0)]
    found = []
    for aim, call in product(_AIMS, _CALLS):
        cost = max(0, aim * TABLES.penalty.aim - max(0, sniper)) + call
        if cost <= max(0, budget):
            placed = _chance_to_beat(allocation_lead + call)
            harm = placed * _WELL_PLACED * expected_points(nets[0] + aim)
            harm += (1 - placed) * _DEFLECTED * expected_points(nets[1] + aim)
            worth = _chance_to_beat(lead - cost) * (harm * times + infection)
            found.append(Plan(worth * hits, aim, call))
    return sorted(found, key=lambda plan: -plan.worth)[:_FEW]


@cache
def _chance_to_beat(lead: int) -> float:
    """Never quite 0, so that a long shot still beats running away."""
    odds = [(total, chance) for total, chance in open_ended_odds(10).items() if chance > 1e-4]
    return 1e-6 + sum(p * q for mine, p in odds for other, q in odds if mine + lead > other)


def _shares_of_firepower(condition: Condition) -> dict[int, float]:
    """How much of it depends on each part."""
    shares: dict[int, float] | None = condition.memo.get("shares")
    if shares is None:
        shares = condition.memo["shares"] = defaultdict(float)
        powers = [(mount, firepower(mount.weapon)) for mount in condition.mounts.values()]
        whole = sum([power for _, power in powers])
        for mount, power in powers:
            for part in mount.uses:
                shares[part.id] += power / whole
    return shares


def firepower(weapon: Weapon) -> float:
    punch = 1 + weapon.penetration * weapon.devastating + weapon.viral
    return punch * weapon.hits * (1 + len(weapon.ranges))
