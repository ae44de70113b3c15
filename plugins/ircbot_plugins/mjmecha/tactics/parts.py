"""What a machine's parts are worth, and so where a hit should go."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from ircbot_plugins.mjmecha.rules import modifiers
from ircbot_plugins.mjmecha.rules.damage import BreakSubsystems, PlaceHits
from ircbot_plugins.mjmecha.rules.state import Battle, Unit
from ircbot_plugins.mjmecha.sheets.machine import Mount, Part, Section
from ircbot_plugins.mjmecha.sheets.tables import TABLES, Damage, damage_band, subsystem_points
from ircbot_plugins.mjmecha.tactics.style import Style

#: Each point to hit makes a weapon this much better.
_POINT_TO_HIT = 1.2
#: How much of a weapon's worth goes with its limb's musculature.
_MUSCLE = 0.4
_FACES = range(1, 11)
#: Past these, the dice make no difference.
_LEAST_NET, _MOST_NET = -7, 19

_Worths = dict[int, tuple[float, int]]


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


def share(net: int, needed: int, times: int, crack: float) -> float:
    """How much of those points one hit is likely to take. `net` is penetration less armour."""
    return _share(min(max(net, _LEAST_NET), _MOST_NET), min(needed, 8), times, crack)


@cache
def _share(net: int, needed: int, times: int, crack: float) -> float:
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
    times, crack, losses = weapon.devastating, style.crack, []
    for key in keys:
        section = sections[key]
        net, worths = power - section.armour, _worths(battle, target, section, style)
        if is_own:  # A defender gives up the cheapest points, and a heavy hit takes more than one.
            cheapest = sorted([worth / left for worth, left in worths.values()])[:2]
            losses.append(-share(net, 8, times, crack) * (0.01 + sum(cheapest) / len(cheapest)))
        else:
            worth, left = max(worths.values(), key=lambda pair: pair[0] / pair[1])
            losses.append(worth * share(net, left, times, crack))
    return keys[losses.index(max(losses))]


def best_subsystems(battle: Battle, step: BreakSubsystems, style: Style) -> list[int]:
    blow = step.blow
    target, choose = battle.units[blow.target], min if blow.chooser == blow.target else max
    section = target.machine.sections[step.section]
    worths, picks = _worths(battle, target, section, style), list(step.chosen)
    while len(picks) < step.points:
        rates = {
            key: worth / (left - taken)
            for key, (worth, left) in worths.items()
            if (taken := picks.count(key)) < min(left, section.part(key).left)
        }
        if not rates:
            break
        picks.append(choose(rates, key=rates.__getitem__))
    return picks[len(step.chosen) :] or [
        next(part.id for part in section.intact() if step.chosen.count(part.id) < part.left)
    ]


def best_infection(battle: Battle, target: Unit, keys: list[int], style: Style) -> int:
    shares, locate = _arsenal(battle, target)[1], target.machine.locate
    return max(keys, key=lambda key: _worth(locate(key)[1], shares, style))


def firepower(weapon_of: Mount | Part) -> float:
    if not (weapon := weapon_of.weapon):
        return 0
    punch = 1 + weapon.penetration * weapon.devastating + weapon.viral
    return punch * weapon.hits * (1 + len(weapon.ranges))


def _worths(battle: Battle, unit: Unit, section: Section, style: Style) -> _Worths:
    """For each part that can be hit: what goes with it, and how many points that takes."""
    condition = unit.machine.condition
    if (known := condition.memo.get(key := (section.id, style))) is None:
        known = condition.memo[key] = _worths_but_structure(battle, unit, section, style)
    worths, whole, frame = known
    left = sum([part.points - part.lost for part in frame])
    return worths | {part.id: (whole, left) for part in frame if part.lost < part.points}


def _worths_but_structure(
    battle: Battle, unit: Unit, section: Section, style: Style
) -> tuple[_Worths, float, list[Part]]:
    """With what the whole component is worth, and its structure, whose points change oftener."""
    shares, worths, whole, frame = _arsenal(battle, unit)[1], _Worths(), 0.0, []
    for part in section.intact():
        if part.kind == "structure":
            frame.append(part)
        elif part.kind == "cockpit" or part.kind == "generator":
            left = unit.machine.condition.power if part.kind == "generator" else part.left
            worths[part.id], whole = (1, left), 1
        else:
            worths[part.id] = (worth := _worth(part, shares, style)), part.left
            whole += worth if part.weapon or part.gives else 0
    return worths, min(1, whole), frame


def _worth(part: Part, shares: dict[int, float], style: Style) -> float:
    """Of a part other than structure, cockpit or generator."""
    worth = style.bonus * sum(part.gives.values()) if part.gives and part.running else 0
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
    powers = [
        firepower(mount) * _POINT_TO_HIT ** sum(modifiers.attack(battle, unit, mount).values())
        for mount in mounts
    ]
    shares: dict[int, float] = defaultdict(float)
    whole = sum(powers)
    for mount, power in zip(mounts, powers, strict=True):
        for part in mount.uses:
            shares[part.id] += power / whole
    return mounts[powers.index(max(powers))], shares
