"""What a machine's parts are worth, and so where a hit should go."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from ircbot_plugins.mjmecha.rules import modifiers
from ircbot_plugins.mjmecha.rules.damage import BreakSubsystems, PlaceHits
from ircbot_plugins.mjmecha.rules.state import Battle, Unit
from ircbot_plugins.mjmecha.sheets.machine import Mount, Part
from ircbot_plugins.mjmecha.sheets.tables import TABLES, Damage, damage_band, subsystem_points
from ircbot_plugins.mjmecha.tactics.style import Style

#: Each point to hit makes a weapon this much better.
_POINT_TO_HIT = 1.2
#: How much of a weapon's worth goes with its limb's musculature.
_MUSCLE = 0.4
_FACES = range(1, 11)
#: Hardly any hit takes more.
_MOST_POINTS = 8

#: What each point of a part is worth, how many it takes to get all of that, and the part's id.
_Rate = tuple[float, int, int]


class Frailty(NamedTuple):
    """The ways to take a machine apart: an armour, and the points that are needed behind it."""

    core: tuple[int, int]
    main_weapon: tuple[int, int]
    #: What that weapon is worth, in tenths.
    prize: int
    #: The armour on which its pilot would take a hit.
    spare: int
    is_mook: bool = False


def frailty(battle: Battle, unit: Unit, style: Style) -> Frailty:
    machine, is_mook = unit.machine, battle.goes_down_at_once(unit)
    known: Frailty | None = machine.memo.get(style)
    if known and known.is_mook == is_mook:
        return known
    core, condition = machine.cockpit, machine.condition
    others = [one.armour for one in condition.standing if one is not core] or [core.armour]
    if is_mook:
        softest = min(core.armour, *others), 1
        known = Frailty(softest, softest, 0, max(core.armour, *others), is_mook=True)
    else:
        main, shares = _arsenal(battle, unit)
        needed = min([part.left for part in main.uses if part.kind != "musculature"], default=1)
        prize = round(10 * style.weapons * shares[main.id])
        weapon = main.section.armour, needed
        known = Frailty((core.armour, _points_to_kill(unit)), weapon, prize, max(others))
    machine.memo[style] = known
    return known


def nominal_frailty(battle: Battle, unit: Unit) -> Frailty:
    """As if it were undamaged, and had only a core."""
    return _nominal(unit.machine.cockpit.durability, battle.goes_down_at_once(unit))


@lru_cache(maxsize=64)
def _nominal(armour: int, is_mook: bool) -> Frailty:
    core = armour, 1 if is_mook else 3
    return Frailty(core, core, 0, armour, is_mook)


@lru_cache(maxsize=1024)
def share(net: int, needed: int, times: int, crack: float) -> float:
    """How much of those points one hit is likely to take. `net` is penetration less armour."""

    def of(result: int) -> float:
        band = damage_band(result)
        if band in (Damage.NO_EFFECT, Damage.DESTRUCTION):
            return band is Damage.DESTRUCTION
        points = subsystem_points(result, {"critical": "standard"}) * times
        taken = (points + crack) / needed if points else crack / max(2, needed)
        return min(
            1, taken + (share(net + 1, needed, times, crack) if band is Damage.SEVERE else 0)
        )

    return sum(of(net + face) for face in _FACES) / len(_FACES)


def best_component(battle: Battle, step: PlaceHits, keys: list[int], style: Style) -> int:
    blow = step.blow
    target, weapon = battle.units[blow.target], blow.weapon_in(battle)
    sections, is_own = target.machine.sections, blow.chooser == blow.target
    if battle.goes_down_at_once(target):
        return (max if is_own else min)(keys, key=lambda key: sections[key].armour)
    power = weapon.penetration + blow.aim - blow.turn + TABLES.house.big_attack * blow.is_big
    times, crack, appeals = weapon.devastating, style.crack, []
    for key in keys:
        net, rates = power - sections[key].armour, _rates(battle, target, key, style)
        if is_own:  # A defender gives up the cheapest points, and a heavy hit takes more than one.
            cheapest = rates[0][0] + rates[len(rates) > 1][0]
            appeals.append(-share(net, _MOST_POINTS, times, crack) * (0.02 + cheapest))
        else:
            rate, left, _ = rates[-1]
            appeals.append(rate * left * share(net, left, times, crack))
    return keys[appeals.index(max(appeals))]


def best_subsystems(battle: Battle, step: BreakSubsystems, style: Style) -> list[int]:
    """A point at a time: the dearest for an attacker, and the cheapest for a defender."""
    blow = step.blow
    target, choose = battle.units[blow.target], min if blow.chooser == blow.target else max
    section, picks = target.machine.sections[step.section], list(step.chosen)
    rates = _rates(battle, target, step.section, style)
    if not picks and step.points == 1:
        return [choose(rates)[2]]
    while len(picks) < step.points:
        now = [
            (rate * left / max(1, left - taken), key)
            for rate, left, key in rates
            if (taken := picks.count(key)) < section.part(key).left
        ]
        if not now:
            break
        picks.append(choose(now)[1])
    return picks[len(step.chosen) :]


def best_infection(battle: Battle, target: Unit, keys: list[int], style: Style) -> int:
    shares, locate = _arsenal(battle, target)[1], target.machine.locate
    return max(keys, key=lambda key: _worth(locate(key)[1], shares, style))


def firepower(weapon_of: Mount | Part) -> float:
    if not (weapon := weapon_of.weapon):
        return 0
    punch = 1 + weapon.penetration * weapon.devastating + weapon.viral
    return punch * weapon.hits * (1 + len(weapon.ranges))


def _rates(battle: Battle, unit: Unit, section_id: int, style: Style) -> list[_Rate]:
    """For each part of a component that can be hit, cheapest first."""
    machine = unit.machine
    memo, key = (
        machine.memo_of(section_id),
        (style, machine.condition.power, *machine.condition.mounts),
    )
    known: list[_Rate] | None = memo.get(key)
    if known:
        return known
    shares, rates, whole, frame = _arsenal(battle, unit)[1], [], 0.0, []
    for part in machine.sections[section_id].intact():
        left = part.points - part.lost
        if part.kind == "structure":
            frame.append(part)
        elif part.kind == "cockpit" or part.kind == "generator":
            left = machine.condition.power if part.kind == "generator" else left
            rates.append((1 / left, left, part.id))
            whole = 1
        else:
            rates.append(((worth := _worth(part, shares, style)) / left, left, part.id))
            whole += worth if part.weapon or part.gives else 0
    left = sum([part.points - part.lost for part in frame])
    rates += [(min(1, whole) / left, left, part.id) for part in frame]
    memo[key] = rates = sorted(rates)
    return rates


def _worth(part: Part, shares: dict[int, float], style: Style) -> float:
    """Of a part other than structure, cockpit or generator."""
    worth = 0.0
    if part.gives and part.running:
        worth = style.bonus * sum(part.gives.values()) + style.agility * part.gives.get(
            "agility", 0
        )
    used = style.weapons * shares.get(part.id, 0)
    return worth + (used * _MUSCLE if part.kind == "musculature" else used)


def _points_to_kill(unit: Unit) -> int:
    fewest, structure = 99, 0
    for part in unit.machine.cockpit.parts:
        if part.kind == "structure":
            structure += part.points - part.lost
        elif part.kind == "cockpit":
            fewest = min(fewest, part.points - part.lost)
        elif part.kind == "generator":
            fewest = min(fewest, unit.machine.condition.power)
    return max(1, min(fewest, structure or fewest))


@modifiers.remembered
def _arsenal(battle: Battle, unit: Unit) -> tuple[Mount, dict[int, float]]:
    """Its best weapon, and how much of its firepower depends on each part."""
    mounts = list(unit.machine.condition.mounts.values())
    powers = [firepower(mount) * _POINT_TO_HIT ** _skill(unit, mount) for mount in mounts]
    shares: dict[int, float] = defaultdict(float)
    whole = sum(powers)
    for mount, power in zip(mounts, powers, strict=True):
        for part in mount.uses:
            shares[part.id] += power / whole
    return mounts[powers.index(max(powers))], shares


def _skill(unit: Unit, mount: Mount) -> int:
    """Most of its roll to hit, and all that damage leaves alone."""
    skill: int = getattr(unit.pilot, modifiers.SKILLS[mount.weapon.kind][0])
    return skill + mount.weapon.accuracy
