"""Attacks: what may be fired at whom, the roll, and the damage."""

from functools import partial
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
    Throw,
    distance,
    edge_factor,
    guard_of,
    is_spotted,
    target_or_guard,
    use_big_attack,
)
from ircbot_plugins.srw.rules.state import PUNCH, Battle, Play, Unit
from ircbot_plugins.srw.sheets.tables import HOUSE
from ircbot_plugins.srw.sheets.weapons import (
    CLOSE_KINDS,
    COATED,
    MILLION,
    SHIELDED,
    Weapon,
    damage_stages,
)

#: Each turns a shape that was drawn facing east.
FACINGS = {"east": (1, 0), "south": (0, 1), "west": (-1, 0), "north": (0, -1)}
#: The function that halves each property, and the option that pierces it.
_GUARDS = dict.fromkeys(COATED, ("beam coat", "pierce coat"))
_GUARDS |= dict.fromkeys(SHIELDED, ("force shield", "pierce shield"))
BIG, COUNTER = "big attack", "counter"
_PERCENTS = {BIG: HOUSE["big_attack_percent"], COUNTER: HOUSE["counter_percent"]}
NO_COUNTER = -1
#: The rulebook's 0.2%.
_DAMAGE_FOR_A_PILOT_POINT = 500


class Attacked(Event):
    weapon: str
    target: Unit
    roll: Roll
    defence: int
    #: "misses", "hits", "crits" or "flash".
    result: str
    damage: int
    hp: int
    #: To the pilot.
    lethal: int
    non_lethal: int
    is_counter: bool
    #: It would have missed, but for Bullseye.
    is_bullseye: bool
    is_fatal: bool

    def units_hit(self) -> list[Unit]:
        return [self.target] if self.result in ("hits", "crits") else []

    def in_common(self) -> tuple[str, str] | None:
        is_plain_miss = self.result == "misses" and not self.is_counter
        return (self.roll.who, f"miss {self.target.name}") if is_plain_miss else None


def covered(unit: Unit, weapon: Weapon, facing: str) -> set[Square]:
    (left, top), (cos, sin) = unit.at, FACINGS[facing]
    return {(left + x * cos - y * sin, top + x * sin + y * cos) for x, y in weapon.shape}


def caught(battle: Battle, unit: Unit, weapon: Weapon, facing: str) -> list[Unit]:
    squares = covered(unit, weapon, facing)
    return [o for o in battle.occupants() if o.at in squares and battle.sees(unit.at, o.at)]


def best_facing(battle: Battle, unit: Unit, target: Unit, weapon: Weapon) -> str:
    """Of those that cover the target, the one with most foes and fewest allies; or ""."""

    def worth(facing: str) -> int:
        return sum(-2 if o.side == unit.side else 1 for o in caught(battle, unit, weapon, facing))

    east, south = target.at[0] - unit.at[0], target.at[1] - unit.at[1]
    facings = [
        facing
        for facing, (cos, sin) in FACINGS.items()
        if (east * cos + south * sin, south * cos - east * sin) in weapon.shape
    ]
    return facings[0] if len(facings) == 1 else max(facings, key=worth, default="")


def unready(unit: Unit, weapon: Weapon) -> str:
    """Why the weapon cannot be used at all now, or ""."""
    if unit.is_ready(weapon):
        return ""
    if weapon.awaits_gm:
        return f"The {weapon.name} awaits the GM's word."
    if weapon.en > unit.en:
        return f"The {weapon.name} takes {weapon.en} EN, and {unit.name} has {unit.en}."
    if weapon.ammo and weapon.fired >= weapon.ammo:
        return f"The {weapon.name} is out of ammunition."
    return f"The {weapon.name} needs morale {weapon.morale}, and {unit.name} has {unit.morale}."


def unsuited(battle: Battle, unit: Unit, target: Unit, weapon: Weapon) -> str:
    """Why the target's terrain rules the weapon out, or ""."""
    if not weapon.torpedo and not target.flying:
        return ""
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
    has_moved = unit.moved and not unit.has_transferred
    if has_moved and not counter and "move and attack" not in weapon.options:
        return f"The {weapon.name} cannot be used after moving."
    if reason := unready(unit, weapon) or unsuited(battle, unit, target, weapon):
        return reason
    (low, high), away = weapon.range, distance(unit.at, target.at)
    if weapon.shape and (counter or not best_facing(battle, unit, target, weapon)):
        return f"The {weapon.name} does not cover {target.name}."
    if not weapon.shape and not low <= away <= high:
        return f"{target.name} is {away} away, and the {weapon.name} reaches {low} to {high}."
    return "" if battle.sees(unit.at, target.at) else f"{target.name} is behind a wall."


def legal_attacks(battle: Battle, unit: Unit) -> list[tuple[Unit, Weapon]]:
    pairs = product(battle.nearest_foes(unit), unit.arsenal)
    return [pair for pair in pairs if not obstacle(battle, unit, *pair)]


def to_hit(battle: Battle, unit: Unit, target: Unit, weapon: Weapon, away: int) -> Modifiers:
    free = weapon.range[0] if battle.rules["falloff"] == "minimum" else 0
    covered = not weapon.shape and battle.is_covered_from(target, unit)
    return {
        "accuracy": weapon.accuracy,
        "falloff": 0 if weapon.shape else free - away,
        "sensitivity": unit.stats["sensitivity"],
        "perception": unit.stats["perception"],
        "focus": unit.spirit("focus"),
        "cover": -HOUSE["cover"] if covered else 0,
        "spotted": HOUSE["spotted"] if is_spotted(battle, unit, target) else 0,
    }


def evasion(unit: Unit) -> Modifiers:
    return {
        "base": HOUSE["defence"],
        "rt": unit.rt,
        "reflexes": unit.stats["reflexes"],
        "focus": unit.spirit("focus"),
        "evade": HOUSE["evade"] if unit.stance == "evade" else 0,
    }


def struck(battle: Battle, target: Unit, weapon: Weapon) -> Unit:
    """Whom an attack on the target would find now."""
    is_placed = partial(battle.can_guard, ally=target)
    return target if weapon.shape else guard_of(battle, target, is_placed) or target


def connects(face: int, lead: int) -> bool:
    """`lead` is the attack's total less the defence."""
    return face == 20 or (face != 1 and lead >= 0)


def is_stopped_by_flash(target: Unit, weapon: Weapon) -> bool:
    return "flash" in target.spirits and "ignore flash" not in weapon.options


def result_of(unit: Unit, target: Unit, weapon: Weapon, face: int, lead: int) -> str:
    if is_stopped_by_flash(target, weapon):
        return "flash"
    if "bullseye" not in unit.spirits and not connects(face, lead):
        return "misses"
    return "crits" if face >= weapon.critical and "valor" not in unit.spirits else "hits"


def damage_to(
    battle: Battle, unit: Unit, target: Unit, weapon: Weapon, critical: bool, kind: str = ""
) -> int:
    """`kind` is "", `BIG` or `COUNTER`."""
    return _stages(battle, unit, target, weapon, critical, kind).popitem()[1] // MILLION


def damage_terms(
    battle: Battle, unit: Unit, target: Unit, weapon: Weapon, critical: bool, kind: str
) -> Modifiers:
    """What each stage adds or takes off, for `!why`."""
    terms, before = {}, 0
    for name, millionths in _stages(battle, unit, target, weapon, critical, kind).items():
        if (after := millionths // MILLION) != before:
            terms[name], before = after - before, after
    return terms


def halved_by(target: Unit, weapon: Weapon, critical: bool) -> str:
    """The function that halves the weapon's damage, or ""."""
    guard, pierce = _GUARDS.get(weapon.property, ("", ""))
    if guard not in target.traits or pierce in weapon.options:
        return ""
    return "" if critical and f"{pierce} on critical" in weapon.options else guard


def _stages(
    battle: Battle, unit: Unit, target: Unit, weapon: Weapon, critical: bool, kind: str
) -> dict[str, int]:
    terrain, armour = weapon.terrain[battle.terrain(target)], target.stats["armour"]
    resistance = target.resistances[weapon.property]
    stages = damage_stages(weapon.damage, terrain, armour, resistance, critical)
    damage = stages["resistance"]
    if "valor" in unit.spirits and kind != COUNTER:
        damage = stages["valor"] = damage * unit.spirit("valor")
    if yells := unit.castings.get("yell"):
        damage = stages["yell"] = damage * (100 + yells * HOUSE["yell_percent"]) // 100
    if kind:
        damage = stages[kind] = damage * _PERCENTS[kind] // 100
    if unit.edge or target.edge:
        damage = stages["edge"] = int(damage * edge_factor(unit, target))
    if guard := halved_by(target, weapon, critical):
        damage = stages[guard] = damage // 2
    if target.stance == "defend":
        damage = stages["defend"] = damage * HOUSE["defend_percent"] // 100
    if "wall" in target.spirits:
        stages["wall"] = damage // target.spirit("wall")
    return stages


def counter_weapons(battle: Battle, unit: Unit, target: Unit) -> list[int]:
    """By their places in its arsenal."""
    weapons = [(key, one) for key, one in enumerate(unit.arsenal) if not one.shape]
    return [key for key, one in weapons if not obstacle(battle, unit, target, one, counter=True)]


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
        weapon = (*unit.weapons, PUNCH)[self.weapon]
        kinds = [self._kind(play, unit, target) for target in targets]
        if len(battle.units) > 2 and not weapon.shape:
            is_placed = partial(battle.can_guard, ally=targets[0])
            targets = [target_or_guard(play, targets[0], is_placed)]
        play.next_action(unit, weapon.name)
        unit.en -= weapon.en
        if weapon.ammo:
            weapon.fired += 1
        hits = [
            _strike(play, unit, *pair, weapon, self.counter)
            for pair in zip(targets, kinds, strict=True)
        ]
        if any(hits) and COUNTER not in kinds:
            unit.dispel("valor")
        if not self.counter and not weapon.shape:
            _fire_back(play, targets[0], unit)

    def _kind(self, play: Play, unit: Unit, target: Unit) -> str:
        if self.counter:
            return "" if play.fight.has_counterattacks else COUNTER
        return BIG if use_big_attack(play, unit, target) else ""


def _fire_back(play: Play, unit: Unit, attacker: Unit) -> None:
    """By its stance it does so once a round, with its heaviest weapon and no question."""
    battle = play.fight
    if not battle.may_counter(unit):
        return
    if battle.has_counterattacks:
        play.then(Counter(unit.id, attacker.id))
    elif keys := counter_weapons(battle, unit, attacker):
        unit.countered_in_round, arsenal = battle.round, unit.arsenal
        heaviest = max(keys, key=lambda key: arsenal[key].damage)
        play.then(Fire(unit.id, heaviest, [attacker.id], counter=True))


class Counter(Choice[Battle], tag="counter"):
    unit: int
    target: int

    def question(self, fight: Battle) -> Question | None:
        unit, target = fight.units[self.unit], fight.units[self.target]
        keys = counter_weapons(fight, unit, target)
        options = [Option(key, unit.arsenal[key].name) for key in keys]
        if self.picks or unit.out or target.out or not options:
            return None
        return Question(unit.id, "counter", (*options, Option(NO_COUNTER, "none")), topic="counter")

    def run(self, play: Play) -> None:
        if self.picks and self.picks != [NO_COUNTER]:
            play.then(Fire(self.unit, self.picks[0], [self.target], counter=True))


def _strike(
    play: Play, unit: Unit, target: Unit, kind: str, weapon: Weapon, is_counter: bool
) -> bool:
    """Whether it hit."""
    battle, action, die = play.fight, play.action, play.dice_for(unit, "attack", target).plain(20)
    terms = to_hit(battle, unit, target, weapon, distance(unit.at, target.at))
    roll = play.roll(unit, "attack", die, terms, action)
    defence = _defence(play, target, action)
    result = result_of(unit, target, weapon, die.value, roll.total - defence)
    damage = lethal = non_lethal = 0
    if result == "flash":
        target.dispel("flash")
    elif result != "misses":
        play.note_hit(unit, target)
        damage = _damage(play, unit, target, weapon, result == "crits", kind)
        share = damage // _DAMAGE_FOR_A_PILOT_POINT
        lethal = share if "lethal force" in unit.traits else 0
        non_lethal = share if "concussive force" in unit.traits else 0
        target.hp = max(-target.stats["hp"], target.hp - damage)
        target.pilot_hp = max(0, target.pilot_hp - lethal)
        target.stun += non_lethal
        if not target.out:
            unit.morale += HOUSE["morale_for_a_hit"]
        target.morale += HOUSE["morale_for_a_hit"]
    harm, wrecked = (damage, target.hp, lethal, non_lethal), target.wrecked
    is_bullseye = play.is_recorded and damage > 0 and not connects(die.value, roll.total - defence)
    play.emit(
        Attacked(
            weapon.name,
            target,
            roll,
            defence,
            result,
            *harm,
            is_counter,
            is_bullseye,
            bool(wrecked),
        )
    )
    if damage or result == "flash":  # SP runs out, so that gets somewhere too.
        play.note_damage()
    if wrecked not in ("", target.out):
        if not target.out and target.side != unit.side:
            unit.morale += HOUSE["morale_for_a_kill"]
        play.knock_out(target, wrecked)
    return result in ("hits", "crits")


def _damage(play: Play, unit: Unit, target: Unit, weapon: Weapon, critical: bool, kind: str) -> int:
    if not play.is_recorded:
        return damage_to(play.fight, unit, target, weapon, critical, kind)
    terms = damage_terms(play.fight, unit, target, weapon, critical, kind)
    what, secret = f"damage to {target.name}", unit.is_secret or target.is_secret
    total = sum(terms.values())
    play.rolls.append(Roll(unit.name, what, (), terms, total, play.action, secret=secret))
    return total


def _defence(play: Play, target: Unit, action: int) -> int:
    """It is kept for `!why` like a roll, unless its total would give away a secret figure."""
    if not play.is_recorded:
        return sum(evasion(target).values()) + target.use_boost("evasion")
    roll = target.total("evasion", Throw((), 0), evasion(target), action)
    if not target.is_secret:
        play.rolls.append(roll)
    return roll.total
