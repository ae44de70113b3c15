"""Attacks: what may be fired at whom, the roll, and the damage."""

from fractions import Fraction
from itertools import product

from ircbot.engine import (
    Choice,
    Event,
    Modifiers,
    Option,
    Question,
    Roll,
    Square,
    Step,
    distance,
)
from ircbot_plugins.srw.rules.state import Battle, Play, Unit
from ircbot_plugins.srw.sheets.tables import HOUSE
from ircbot_plugins.srw.sheets.types import FEATS
from ircbot_plugins.srw.sheets.weapons import CLOSE_KINDS, COATED, SHIELDED, Weapon, damage_dealt

#: Each turns a shape that was drawn facing east.
FACINGS = {"east": (1, 0), "south": (0, 1), "west": (-1, 0), "north": (0, -1)}
_NO_COUNTER = -1
_PILOT_SHARE = Fraction(2, 1000)


class Attacked(Event):
    weapon: str
    target: Unit
    roll: Roll
    defence: int
    #: "misses", "hits", "crits" or "flash".
    result: str
    damage: int
    hp: int
    pilot_damage: int
    lethal: bool

    def units_hit(self) -> list[Unit]:
        return [self.target] if self.result in ("hits", "crits") else []


def covered(unit: Unit, weapon: Weapon, facing: str) -> set[Square]:
    (left, top), (cos, sin) = unit.at, FACINGS[facing]
    return {(left + x * cos - y * sin, top + x * sin + y * cos) for x, y in weapon.shape}


def caught(battle: Battle, unit: Unit, weapon: Weapon, facing: str) -> list[Unit]:
    squares = covered(unit, weapon, facing)
    return [other for other in battle.occupants() if other.at in squares]


def best_facing(battle: Battle, unit: Unit, target: Unit, weapon: Weapon) -> str:
    """Of those that cover the target, the one with most foes and fewest allies; or ""."""

    def worth(facing: str) -> int:
        return sum(-2 if o.side == unit.side else 1 for o in caught(battle, unit, weapon, facing))

    return max((f for f in FACINGS if target.at in covered(unit, weapon, f)), key=worth, default="")


def unready(unit: Unit, weapon: Weapon) -> str:
    """Why the weapon cannot be used at all now, or ""."""
    if weapon.en > unit.en:
        return f"The {weapon.name} takes {weapon.en} EN, and {unit.name} has {unit.en}."
    if weapon.ammo and weapon.fired >= weapon.ammo:
        return f"The {weapon.name} is out of ammunition."
    if weapon.morale > unit.morale:
        return f"The {weapon.name} needs morale {weapon.morale}, and {unit.name} has {unit.morale}."
    return ""


def unsuited(battle: Battle, unit: Unit, target: Unit, weapon: Weapon) -> str:
    """Why the target's terrain rules the weapon out, or ""."""
    terrain = battle.terrain(target)
    if weapon.torpedo and terrain != "sea":
        return f"The {weapon.name} is for targets at sea."
    grounded = weapon.kind in CLOSE_KINDS and not unit.can_fly
    if terrain == "air" and grounded and "ranged grapple" not in weapon.options:
        return f"The {weapon.name} needs flight or Ranged Grapple to hit the air."
    return ""


def obstacle(
    battle: Battle, unit: Unit, target: Unit, weapon: Weapon, *, counter: bool = False
) -> str:
    if unit.moved and not counter and "move and attack" not in weapon.options:
        return f"The {weapon.name} cannot be used after moving."
    if reason := unready(unit, weapon) or unsuited(battle, unit, target, weapon):
        return reason
    if weapon.shape:
        covers = not counter and best_facing(battle, unit, target, weapon)
        return "" if covers else f"The {weapon.name} does not cover {target.name}."
    (low, high), away = weapon.range, distance(unit.at, target.at)
    out_of_range = f"{target.name} is {away} away, and the {weapon.name} reaches {low} to {high}."
    return "" if low <= away <= high else out_of_range


def legal_attacks(battle: Battle, unit: Unit) -> list[tuple[Unit, Weapon]]:
    pairs = product(battle.nearest_foes(unit), unit.weapons)
    return [pair for pair in pairs if not obstacle(battle, unit, *pair)]


def to_hit(battle: Battle, unit: Unit, weapon: Weapon, away: int) -> Modifiers:
    free = weapon.range[0] if battle.rules["falloff"] == "minimum" else 0
    return {
        "accuracy": weapon.accuracy,
        "falloff": 0 if weapon.shape else free - away,
        "sensitivity": unit.stats["sensitivity"],
        "perception": unit.stats["perception"],
        "focus": unit.spirit("focus"),
    }


def evasion(unit: Unit) -> Modifiers:
    return {
        "base": HOUSE["defence"],
        "rt": unit.rt,
        "reflexes": unit.stats["reflexes"],
        "focus": unit.spirit("focus"),
    }


def connects(face: int, lead: int) -> bool:
    """`lead` is the attack's total less the defence."""
    return face == 20 or (face != 1 and lead >= 0)


def result_of(unit: Unit, target: Unit, weapon: Weapon, face: int, lead: int) -> str:
    if "flash" in target.spirits and "ignore flash" not in weapon.options:
        return "flash"
    if "bullseye" not in unit.spirits and not connects(face, lead):
        return "misses"
    return "crits" if face >= weapon.critical and "valor" not in unit.spirits else "hits"


def damage_to(battle: Battle, unit: Unit, target: Unit, weapon: Weapon, critical: bool) -> int:
    scale = Fraction(unit.spirit("valor") or 1, target.spirit("wall") or 1)
    for guard, word, properties in (
        ("beam coat", "coat", COATED),
        ("force shield", "shield", SHIELDED),
    ):
        pierces = [f"pierce {word}", f"pierce {word} on critical" if critical else ""]
        if guard in target.traits and weapon.property in properties:
            scale /= 1 if any(option in weapon.options for option in pierces) else 2
    terrain, resistance = (
        weapon.terrain[battle.terrain(target)],
        target.resistances[weapon.property],
    )
    return damage_dealt(weapon.damage, terrain, target.stats["armour"], resistance, critical, scale)


class Fire(Step[Battle], tag="fire"):
    unit: int
    weapon: int
    targets: list[int]
    counter: bool = False

    def run(self, play: Play) -> None:
        battle = play.fight
        unit, targets = battle.units[self.unit], [battle.units[i] for i in self.targets]
        if unit.out:
            return
        weapon = unit.weapons[self.weapon]
        action = play.next_action(unit, weapon.name)
        unit.en -= weapon.en
        weapon.fired += bool(weapon.ammo)
        for target in targets:
            _strike(play, unit, target, weapon, action)
        unit.dispel("valor")
        if battle.rules["counterattacks"] == "on" and not self.counter and not weapon.shape:
            play.then(Counter(targets[0].id, unit.id))


class Counter(Choice[Battle], tag="counter"):
    unit: int
    target: int

    def question(self, fight: Battle) -> Question | None:
        unit, target = fight.units[self.unit], fight.units[self.target]
        options = [
            Option(index, weapon.name)
            for index, weapon in enumerate(unit.weapons)
            if not obstacle(fight, unit, target, weapon, counter=True)
        ]
        if self.picks or unit.out or target.out or not options:
            return None
        return Question(
            unit.id, "counter", (*options, Option(_NO_COUNTER, "none")), topic="counter"
        )

    def run(self, play: Play) -> None:
        if self.picks and self.picks != [_NO_COUNTER]:
            play.then(Fire(self.unit, self.picks[0], [self.target], counter=True))


def _strike(play: Play, unit: Unit, target: Unit, weapon: Weapon, action: int) -> None:
    battle, die = play.fight, play.dice_for(unit, "attack", target).plain(20)
    roll = play.roll(
        unit, "attack", die, to_hit(battle, unit, weapon, distance(unit.at, target.at)), action
    )
    defence = play.roll(
        target, "evasion", die._replace(faces=(), value=0), evasion(target), action
    ).total
    result = result_of(unit, target, weapon, die.value, roll.total - defence)
    damage = pilot_damage = 0
    if result == "flash":
        target.dispel("flash")
    elif result != "misses":
        damage = damage_to(battle, unit, target, weapon, result == "crits")
        pilot_damage = (
            int(damage * _PILOT_SHARE) if any(feat in unit.traits for feat in FEATS) else 0
        )
        target.hp = max(-target.stats["hp"], target.hp - damage)
        target.pilot_hp = max(0, target.pilot_hp - pilot_damage)
        if not target.out:
            unit.morale += HOUSE["morale_for_a_hit"]
        target.morale += HOUSE["morale_for_a_hit"]
    lethal = "lethal force" in unit.traits
    play.emit(
        Attacked(
            weapon.name, target, roll, defence, result, damage, target.hp, pilot_damage, lethal
        )
    )
    if damage:
        play.note_damage()
    if target.wrecked not in ("", target.out):
        if not target.out and target.side != unit.side:
            unit.morale += HOUSE["morale_for_a_kill"]
        play.knock_out(target, target.wrecked)
