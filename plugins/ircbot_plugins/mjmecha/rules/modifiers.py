"""What is added to the die in each kind of roll, by name."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import TypeVar

from ircbot.engine import Modifiers, Roll, Throw, fold, is_spotted
from ircbot_plugins.mjmecha.rules.state import Battle, Play, Unit
from ircbot_plugins.mjmecha.sheets.machine import Mount, Part
from ircbot_plugins.mjmecha.sheets.tables import TABLES
from ircbot_plugins.mjmecha.sheets.types import ATTRIBUTES, Perk

T = TypeVar("T")

ROLLS = ("initiative", "range", "attack", "evasion", "allocation", "damage", "viral", "check")

#: The pilot's stat and the machine's attribute for each kind of weapon.
SKILLS = {
    "close": ("reactions", "agility"),
    "ranged": ("perception", "targeting"),
    "ai": ("knowledge", "electronics"),
}
#: Together, they are Strain as far as they exceed Knowledge.
_NEED_ATTENTION = ("targeting", "electronics", "ecm", "energy_shield")
#: Modifiers from which one of the foe's figures has been taken.
_LESS_THE_FOES = ("stealth", "electronics lead")
_IN_WORDS = {name: name.replace("_", " ") for name in ATTRIBUTES}
_PLUCKY_STRAIN = 3
_ANGELOID_WINGS = 2
_PERKS = {
    "clout": TABLES.house.clout,
    "heirloom": TABLES.house.heirloom,
    "glowing lines": TABLES.house.glowing_lines,
    "super robot": TABLES.house.super_robot,
}


def roll_open(
    play: Play, unit: Unit, what: str, against: Unit | None, modifiers: Modifiers, action: int = 0
) -> Roll:
    throw = play.dice_for(unit, what, against).open_ended(10)
    if action and unit.destiny_round == play.fight.round:
        throw = _better_of_two(play, unit, what, against, throw)
    if against and against.is_secret and any(map(modifiers.get, _LESS_THE_FOES)):
        return play.roll(unit, what, throw, modifiers, action, draws_on=against)
    return play.roll(unit, what, throw, modifiers, action)


def _better_of_two(play: Play, unit: Unit, what: str, against: Unit | None, first: Throw) -> Throw:
    second = play.dice_for(unit, f"{what} again", against).open_ended(10)
    worse, better = (second, first) if second.value <= first.value else (first, second)
    play.rolls.append(
        Roll(unit.name, f"{what}, set aside by Destiny", worse.faces, {}, worse.value, play.action)
    )
    return better


def remembered(work_out: Callable[[Battle, Unit], T]) -> Callable[[Battle, Unit], T]:
    """For what changes only with the machine's condition. Callers must not change the result."""

    @wraps(work_out)
    def recall(battle: Battle, unit: Unit) -> T:
        memo = unit.machine.condition.memo
        if (known := memo.get(work_out)) is None:
            known = memo[work_out] = work_out(battle, unit)
        return known

    return recall


def standing_of(total: int) -> int:
    """A total as a contest counts it: every critical failure is as bad as any other."""
    return max(total, -1)


def attribute(unit: Unit, name: str) -> int:
    condition = unit.machine.condition
    if name != "agility":
        return condition.attributes[name]
    return min(condition.attributes[name], max(0, unit.pilot.body - condition.cockpit_hits))


def strain(unit: Unit) -> int:
    """The Strain that the pilot feels."""
    condition, perks = unit.machine.condition, unit.pilot.perks
    load = sum([condition.attributes[name] for name in _NEED_ATTENTION])
    felt = condition.strain + max(0, load - unit.pilot.knowledge)
    eased = sum(_own_wings(unit)) + _PLUCKY_STRAIN * ("plucky" in perks)
    return max(0, felt - eased - max(0, unit.pilot.aptitudes.get("logistics", 0)))


def piloting(
    battle: Battle, unit: Unit, attributes: tuple[str, ...], using: Iterable[Part] = ()
) -> Modifiers:
    """What the machine brings to an open-ended roll, with what bears on all such rolls."""
    modifiers = {_IN_WORDS[name]: attribute(unit, name) for name in attributes}
    modifiers |= _on_every_roll(battle, unit)
    if unit.machine.condition.jammed:
        modifiers["interference"] = -interference(unit, attributes, using)
    return modifiers


@remembered
def _on_every_roll(battle: Battle, unit: Unit) -> Modifiers:
    return {
        "strain": min(0, unit.pilot.psyche - strain(unit)),
        "habitat": int(TABLES.home_terrain.get(unit.pilot.habitat) == battle.terrain),
        "glowing lines": unit.machine.condition.cockpit_hits and _perk(unit, "glowing lines"),
    }


def interference(unit: Unit, attributes: Iterable[str], using: Iterable[Part] = ()) -> int:
    """How many jammed parts have a share in a roll."""
    if not (jammed := unit.machine.condition.jammed):
        return 0
    return sum(part in using or any(name in part.gives for name in attributes) for part in jammed)


@remembered
def initiative(battle: Battle, unit: Unit) -> Modifiers:
    return {
        "reactions": unit.pilot.reactions,
        **piloting(battle, unit, ("electronics",)),
        "command": unit.pilot.aptitudes.get("command", 0),
        "heirloom": _perk(unit, "heirloom"),
    }


def range_change(battle: Battle, unit: Unit, foe: Unit) -> Modifiers:
    own, theirs = unit.machine.condition, foe.machine.condition
    stealth = max(0, own.attributes["stealth"] - theirs.attributes["sensors"])
    modifiers = _footwork(battle, unit) | {
        "stealth": stealth // 2,
        "initiative": int(unit.place < foe.place),
    }
    if own.jammed and stealth > 1:
        modifiers["interference"] = -interference(unit, ("agility", "stealth"))
    return modifiers


@remembered
def _footwork(battle: Battle, unit: Unit) -> Modifiers:
    return {
        "body": unit.pilot.body,
        **piloting(battle, unit, ("agility",)),
        "stealth": 0,
        "recon": unit.pilot.aptitudes.get("recon", 0),
        "flight": int(bool(_own_wings(unit))),
    }


def attack(battle: Battle, unit: Unit, mount: Mount) -> Modifiers:
    """Before any manoeuvre."""
    memo, key = unit.machine.condition.memo, ("attack", mount.id)
    modifiers: Modifiers = memo.get(key) or memo.setdefault(key, _attack(battle, unit, mount))
    return modifiers


def circumstances(battle: Battle, unit: Unit, target: Unit) -> Modifiers:
    """What else bears on an attack. It pays for no manoeuvre."""
    return {
        "spotted": TABLES.house.spotted if is_spotted(battle, unit, target) else 0,
        "riposte": TABLES.house.riposte["attack"] if unit.riposte_on == target.id else 0,
        "turning": -unsteadiness(unit.turn),
    }


def unsteadiness(turn: int) -> int:
    """What that much turning into the blow costs one's own attacks."""
    return max(0, turn - TABLES.house.steady_turn)


def _attack(battle: Battle, unit: Unit, mount: Mount) -> Modifiers:
    weapon, aptitudes = mount.weapon, unit.pilot.aptitudes
    stat, skill = SKILLS[weapon.kind]
    modifiers = {stat: getattr(unit.pilot, stat), **piloting(battle, unit, (skill,), mount.uses)}
    if aptitudes:
        # A weapon's name and its style are one skill, so only the better counts.
        trained = (name for name in map(fold, (weapon.name, weapon.style)) if name in aptitudes)
        own = max(trained, key=aptitudes.__getitem__, default="")
        suited = (own, "ship gunnery" if unit.machine.ship else "")
        modifiers |= {f"{name} aptitude": aptitudes[name] for name in suited if name in aptitudes}
    return modifiers | mount.accuracy


@remembered
def evasion(battle: Battle, unit: Unit) -> Modifiers:
    """Before any manoeuvre, and whatever the weapon."""
    return {
        "reactions": unit.pilot.reactions,
        **piloting(battle, unit, ("agility", "ecm", "energy_shield")),
    }


def countermeasures(defender: Unit, attacker: Unit, mount: Mount) -> Modifiers:
    """What the defender adds to evasion against this weapon in particular."""
    modifiers = {}
    if mount.weapon.guided:
        lead = attribute(defender, "electronics") - attribute(attacker, "electronics")
        modifiers["electronics lead"] = max(0, lead)
    if guard := interceptor(defender, mount):
        modifiers["point defense"] = _interception(guard)
    return modifiers


def interceptor(defender: Unit, mount: Mount) -> Mount | None:
    """The best Point Defense weapon that can still meet this attack."""
    if not mount.weapon.can_be_met:
        return None
    ready = [
        guard
        for guard in defender.machine.condition.mounts.values()
        if guard.weapon.point_defense
        and guard.id not in defender.intercepted
        and _interception(guard) > 0
    ]
    return max(ready, key=_interception, default=None)


def placing(battle: Battle, unit: Unit, mount: Mount) -> Modifiers:
    """The attacker's side of the allocation contest, before a called shot."""
    memo, key = unit.machine.condition.memo, ("placing", mount.id)
    if key not in memo:
        memo[key] = {
            **_charisma(battle, unit),
            **piloting(battle, unit, SKILLS[mount.weapon.kind][1:]),
            "precision": mount.weapon.precision,
            "tactics": unit.pilot.aptitudes.get("tactics", 0),
        }
    modifiers: Modifiers = memo[key]
    return modifiers


@remembered
def deflecting(battle: Battle, unit: Unit) -> Modifiers:
    """The defender's side of the allocation contest, before a parry."""
    return _charisma(battle, unit) | piloting(battle, unit, ("agility", "shield"))


def breaching(unit: Unit, target: Unit) -> Modifiers:
    """What the two pilots bring to a damage roll."""
    demolitions = max(0, unit.pilot.aptitudes.get("demolitions", 0))
    return {
        "demolitions": demolitions // TABLES.house.demolitions_for_a_point,
        "super robot": -_perk(target, "super robot"),
    }


def aiming(unit: Unit, aim: int, call: int) -> Modifiers:
    """What an aimed or called shot costs the attack."""
    cost = aim * TABLES.penalty.aim
    return {"aim": -cost, "sniper": _offset(unit, "sniper", cost), "call": -call}


def bracing(unit: Unit, turn: int, parry: int) -> Modifiers:
    """What turning into the blow or a parry costs the evasion."""
    cost = turn * TABLES.penalty.turn
    return {"turn": -cost, "hard to kill": _offset(unit, "hard to kill", cost), "parry": -parry}


def price(penalty: int, offset: int, dear: int, cheap: int) -> int:
    """The sum of `aiming` or `bracing`, as a cost. `offset` is the aptitude that eases the dear."""
    cost = dear * penalty - offset if offset > 0 else dear * penalty
    return cheap + cost if cost > 0 else cheap


def aim_price(unit: Unit, aim: int, call: int) -> int:
    return price(TABLES.penalty.aim, unit.pilot.aptitudes.get("sniper", 0), aim, call)


def stance_price(unit: Unit, turn: int, parry: int) -> int:
    return price(TABLES.penalty.turn, unit.pilot.aptitudes.get("hard to kill", 0), turn, parry)


def _offset(unit: Unit, aptitude: str, cost: int) -> int:
    return min(cost, max(0, unit.pilot.aptitudes.get(aptitude, 0)))


@remembered
def _charisma(battle: Battle, unit: Unit) -> Modifiers:
    charisma = unit.pilot.charisma
    plucky = charisma if "plucky" in unit.pilot.perks else 0
    return {"charisma": charisma, "plucky": plucky, "clout": _perk(unit, "clout")}


def _perk(unit: Unit, name: Perk) -> int:
    return _PERKS[name] if name in unit.pilot.perks else 0


def _own_wings(unit: Unit) -> list[int]:
    """The Strain of each wing that is second nature to an Angeloid."""
    if "angeloid" not in unit.pilot.perks:
        return []
    standing = unit.machine.condition.standing
    return sorted(one.strain for one in standing if one.limb == "wing")[-_ANGELOID_WINGS:]


def _interception(guard: Mount) -> int:
    return sum(guard.accuracy.values()) - sum(bool(part.jammed) for part in guard.uses)
