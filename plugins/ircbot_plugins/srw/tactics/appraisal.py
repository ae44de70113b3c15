"""The damage that one unit can expect to do another, from each distance. Seishin are left out."""

from functools import lru_cache

from msgspec import Struct

from ircbot.engine import FURTHEST, distance, edge_factor, has_big_attack, intent_of, is_spotted
from ircbot_plugins.srw.rules import attacks
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.sheets.tables import HOUSE
from ircbot_plugins.srw.sheets.weapons import CLOSE_KINDS, Weapon, damage_dealt

#: A weapon's place in the arsenal, a hit's damage, its lead to hit from its least range, that
#: range, its greatest, and whether it can follow a move.
Arm = tuple[int, float, int, int, int, bool]

_dealt = lru_cache(maxsize=512)(damage_dealt)


class Blow(Struct, frozen=True):
    """One attack from one distance."""

    weapon: int
    damage: float
    chance: float
    expected: float


NO_BLOW = Blow(0, 0, 0, 0)


class Firepower(Struct):
    """The best attack from each distance, for one who stays there and one who has just moved."""

    staying: list[Blow]
    moving: list[Blow]
    #: The same, for one who starts there and may move; and what each is expected to do.
    turn: list[Blow]
    after_a_move: list[float]
    in_a_turn: list[float]


def firepower(
    battle: Battle, unit: Unit, target: Unit, terrain: str, blade: float = 1, cover: int = 0
) -> Firepower:
    """On a target that is in that terrain, and has that much cover beyond the next square."""
    lead, factor = _lead(battle, unit, target), _factor(battle, unit, target)
    mobility = unit.stats["mobility"] + unit.transformed
    ready = [unit.is_ready(weapon) for weapon in unit.weapons]
    armour = target.stats["armour"]
    key = unit.id, target.id, terrain, blade, cover, lead, factor, mobility, armour, *ready
    known: Firepower | None = battle.memo.get(key)
    if known is None:
        arms = _arms(unit, target, terrain, blade, lead, factor)
        spares_least_range = battle.rules["falloff"] == "minimum"
        known = battle.memo[key] = _tables(arms, mobility, spares_least_range, cover)
    return known


def _arms(
    unit: Unit, target: Unit, terrain: str, blade: float, lead: int, factor: float
) -> tuple[Arm, ...]:
    arms = []
    armour, resistances = target.stats["armour"], target.resistances
    is_out_of_reach = terrain == "air" and not unit.can_fly
    for key, weapon in enumerate(unit.arsenal):
        if not unit.is_ready(weapon) or (weapon.torpedo and terrain != "sea") or weapon.shape:
            continue
        damage = (
            _dealt(weapon.damage, weapon.terrain[terrain], armour, resistances[weapon.property])
            * factor
        )
        if weapon.kind in CLOSE_KINDS:
            damage *= blade if not is_out_of_reach or "ranged grapple" in weapon.options else 0
        if target.traits and attacks.halved_by(target, weapon, False):
            damage /= 2
        (low, high), is_mobile = weapon.range, "move and attack" in weapon.options
        arms.append((key, damage, lead + weapon.accuracy, low, high, is_mobile))
    return tuple(arms)


@lru_cache(maxsize=256)
def _tables(
    arms: tuple[Arm, ...], mobility: int, spares_least_range: bool, cover: int
) -> Firepower:
    staying, moving = [NO_BLOW] * FURTHEST, [NO_BLOW] * FURTHEST
    for key, damage, lead, low, high, is_mobile in arms:
        for away in range(low, min(high + 1, FURTHEST)):
            chance = chance_with(lead + low * spares_least_range - away - cover * (away > 1))
            blow = Blow(key, damage, chance, damage * chance)
            for table in (staying, moving) if is_mobile else (staying,):
                if blow.expected > table[away].expected:
                    table[away] = blow
    turn = staying.copy()
    for away, blow in enumerate(moving):
        if blow.expected:
            for start in range(max(0, away - mobility), min(FURTHEST, away + mobility + 1)):
                if blow.expected > turn[start].expected:
                    turn[start] = blow
    after_a_move, in_a_turn = ([one.expected for one in blows] for blows in (moving, turn))
    return Firepower(staying, moving, turn, after_a_move, in_a_turn)


def chance_with(lead: int) -> float:
    return 0.95 if lead > -2 else 0.05 if lead < -20 else (21 + lead) / 20


def blow_of(battle: Battle, unit: Unit, target: Unit, weapon: Weapon) -> Blow:
    """From here, by the rules themselves."""
    terms = attacks.to_hit(battle, unit, target, weapon, distance(unit.at, target.at))
    chance = chance_with(sum(terms.values()) - sum(attacks.evasion(target).values()))
    damage = attacks.damage_to(battle, unit, target, weapon, False)
    return Blow(unit.arsenal.index(weapon), damage, chance, damage * chance)


def expected(battle: Battle, unit: Unit, target: Unit, weapon: Weapon) -> float:
    """From here, to all whom it would catch. An ally or a spared foe counts twice against."""
    struck, intent = [target], intent_of(battle, unit)
    if weapon.shape and (facing := attacks.best_facing(battle, unit, target, weapon)):
        struck = attacks.caught(battle, unit, weapon, facing)
    return sum(
        blow_of(battle, unit, other, weapon).expected * (1 if intent.may_harm(unit, other) else -2)
        for other in struck
        if not other.out and other.id != unit.id
    )


def _lead(battle: Battle, unit: Unit, target: Unit) -> int:
    ours, theirs = unit.stats, target.stats
    lead = (
        ours["sensitivity"] + ours["perception"] - HOUSE["defence"] - target.rt - theirs["reflexes"]
    )
    if unit.boosts or target.boosts:
        lead += unit.boost("attack") - target.boost("evasion")
    if is_spotted(battle, unit, target):
        lead += HOUSE["spotted"]
    return lead


def _factor(battle: Battle, unit: Unit, target: Unit) -> float:
    factor = edge_factor(unit, target)
    if has_big_attack(battle, unit, target):
        factor *= HOUSE["big_attack_percent"] / 100
    return factor
