"""The exact odds of moves and attacks. A foe's orders may be secret, so they are never read."""

from collections.abc import Mapping
from functools import lru_cache, partial
from itertools import accumulate

from ircbot.engine import (
    Forecaster,
    Modifiers,
    Odds,
    Rules,
    breakdown,
    chance_of,
    contest,
    guard_of,
    has_big_attack,
    intent_of,
    numbered,
    open_ended_odds,
    outcomes,
    percent,
    plural,
    regroup,
    series,
    shifted,
    stepping_in,
)
from ircbot_plugins.mjmecha.rules import attacks, modifiers, targeting, viral
from ircbot_plugins.mjmecha.rules.damage import damage_die, damage_terms
from ircbot_plugins.mjmecha.rules.state import (
    CLOSE,
    HOLD,
    OPEN,
    Battle,
    DeclaredAttack,
    DeclaredMove,
    Unit,
)
from ircbot_plugins.mjmecha.rules.targeting import Shot
from ircbot_plugins.mjmecha.sheets.machine import reach
from ircbot_plugins.mjmecha.sheets.tables import (
    TABLES,
    Damage,
    Range,
    Viral,
    damage_band,
    viral_band,
)
from ircbot_plugins.mjmecha.tactics import appraisal
from ircbot_plugins.mjmecha.tactics.style import STYLES

_CHOICES = 4
_FOES_WEIGHED = _PLANS_SHOWN = 3
_ARMOURS_SHOWN = 3


def to_beat(ours: int, theirs: int) -> float:
    die = open_ended_odds(10)
    return contest(shifted(die, ours), shifted(die, theirs), attacks.beats)


def damage_bands(net: int, rules: Rules) -> dict[Damage, float]:
    return regroup(shifted(_table_die(rules["damage_die"]), net), damage_band)


def viral_bands(net: int, rules: Rules) -> dict[Viral, float]:
    return regroup(shifted(_table_die(rules["damage_die"]), net), viral_band)


def by_band(bands: Mapping[Damage, float] | Mapping[Viral, float]) -> str:
    return breakdown({band.value: chance for band, chance in bands.items()})


def reset(battle: Battle, unit: Unit) -> None:
    if battle.phase == "firing":  # The answer is for the next round.
        battle.phase, battle.round = "movement", battle.round + 1
        for other in battle.units:
            other.spots_unit = None
    else:
        for ally in battle.allies(unit):
            ally.spots_unit = ally.attack.spots if ally.attack and not ally.attack.secret else None
    if any(order and order.secret for order in (unit.move, unit.attack)):
        unit.last_target = None  # The answer may be public, and that order set it.
    unit.attack, unit.move = None, None if battle.phase == "movement" else DeclaredMove()
    unit.place = min(unit.place, len(battle.initiative))


def forecast(battle: Battle, unit: Unit) -> list[str]:
    move, attack = unit.move, unit.attack
    moving = _move(battle, unit, move) if move and move.target is not None else ""
    if attack and attack.spots is not None:
        return [moving, f"Spotting takes no roll, and gives allies +{TABLES.house.spotted} to hit."]
    if attack and attack.passes:
        return [moving or "Passing takes no roll."]
    if attack:
        return [moving, _attack(battle, unit, _meant(battle, unit, attack), attack)]
    return [moving] if moving else _comparison(battle, unit)


def _move(battle: Battle, unit: Unit, move: DeclaredMove) -> str:
    """It also makes the move, so that an attack is weighed from where it would be made."""
    foe = battle.units[move.target or 0]
    ours = _total(unit, "range", modifiers.range_change(battle, unit, foe))
    theirs = _total(foe, "range", modifiers.range_change(battle, foe, unit))
    unit.use_boosts("range")
    foe.use_boosts("range")
    bracket = max(Range.MELEE, battle.range(unit, foe) + move.direction)
    keeping = bracket == battle.range(unit, foe)
    chance = 1 - to_beat(theirs, ours) if keeping else to_beat(ours, theirs)
    battle.set_range(unit, foe, min(bracket, Range.DISENGAGING))
    verb = {CLOSE: "close to", HOLD: "hold", OPEN: "open to"}[HOLD if keeping else move.direction]
    aim = "escape" if bracket > Range.DISENGAGING else f"{verb} {Range(bracket).label}"
    return f"{percent(chance)} to {aim} if {foe.name} resists."


def _meant(battle: Battle, unit: Unit, attack: DeclaredAttack) -> Shot:
    """A shot that is in range if the order allows one, and otherwise the nearest to it."""
    named = [
        shot
        for shot in _all_shots(battle, unit)
        if attack.target in (None, shot.target.id) and attack.weapon in (None, shot.mount.id)
    ]
    return min(
        targeting.meant(battle, unit, attack) or named, key=lambda shot: _gap(battle, unit, shot)
    )


def _attack(battle: Battle, unit: Unit, shot: Shot, order: DeclaredAttack) -> str:
    meant, shot = shot.target, _guarded(battle, unit, shot)
    target, weapon = shot.target, shot.mount.weapon
    terms = attacks.exchange(battle, unit, shot, order.aim, order.call)
    needs = f", once at {reach(weapon)}" if _gap(battle, unit, Shot(meant, shot.mount)) else ""
    several = f" It deals {plural(weapon.hits, 'hit')}." if weapon.hits > 1 else ""
    text = f"{unit.name}'s {weapon.name} on {stepping_in(meant, target)}{needs}: "
    text += f"{_to_hit(battle, unit, shot, terms)}.{several}"
    if weapon.physical:
        text += f" {_harm(battle, unit, shot, terms)}."
    return f"{text} Virus: {by_band(_virus(battle, unit, shot))}." if weapon.viral else text


def _guarded(battle: Battle, unit: Unit, shot: Shot) -> Shot:
    is_placed = targeting.guard_is_placed(battle, unit, shot.target)
    return Shot(guard_of(battle, shot.target, is_placed) or shot.target, shot.mount)


def _to_hit(battle: Battle, unit: Unit, shot: Shot, terms: attacks.Exchange) -> str:
    target, hits = shot.target, partial(attacks.hits, rules=battle.rules)
    attack, evasion = _total(unit, "attack", terms.attack), _total(target, "evasion", terms.evasion)
    ours, theirs = shifted(_die(battle, unit), attack), shifted(_die(battle, target), evasion)
    text = f"{percent(contest(ours, theirs, hits))} to hit"
    if not shot.mount.weapon.physical:
        return text
    # A modifier that is for one roll of any kind has gone on the roll to hit.
    placing, deflecting = (
        sum(one.values()) for one in attacks.allocation(battle, unit, shot, terms)
    )
    placing += unit.boost_after("allocation", "attack")
    deflecting += target.boost_after("allocation", "evasion")
    return f"{text}, {percent(to_beat(placing, deflecting))} to place"


def _harm(battle: Battle, unit: Unit, shot: Shot, terms: attacks.Exchange) -> str:
    """For the cockpit's component, and then for the others from the softest up."""
    machine = shot.target.machine
    others = [section for section in machine.condition.standing if section is not machine.cockpit]
    by_armour = {section.armour: section for section in reversed(others)}
    shown = [machine.cockpit, *(by_armour[armour] for armour in sorted(by_armour))]
    worth_saying = []
    for section in shown[:_ARMOURS_SHOWN]:
        bands = _bands(battle, unit, shot, terms, section.id)
        critical = _at_least(bands, Damage.CRITICAL)
        worse = f" (Critical {percent(critical)})" if percent(critical) != percent(0) else ""
        worth_saying.append(f"{section.name} {percent(_at_least(bands, Damage.MAJOR))}{worse}")
    return f"Major or worse on the {', '.join(worth_saying)}"


def _comparison(battle: Battle, unit: Unit) -> list[str]:
    """Each weapon's best plan as the autopilot rates them, and then the runners-up."""
    shots = _all_shots(battle, unit)
    allowed = max(int(battle.phase == "movement"), min(_gap(battle, unit, s) for s in shots))
    choices = [
        (place, plan, shot)
        for shot in shots
        if _gap(battle, unit, shot) <= allowed
        for place, plan in enumerate(_best_plans(battle, unit, _guarded(battle, unit, shot)))
    ]
    # What can be fired from here comes first, and foes with the same odds share one suggestion.
    weight = intent_of(battle, unit).weight
    choices.sort(key=lambda c: (c[0], _gap(battle, unit, c[2]), -c[1].worth * weight(c[2].target)))
    targets: dict[str, list[str]] = {}
    for _, plan, shot in choices:
        words = _choice(battle, unit, shot, plan)
        if words not in targets and len(targets) == _CHOICES:
            break
        struck, names = _guarded(battle, unit, shot).target.name, targets.setdefault(words, [])
        if struck not in names:
            names.append(struck)
    if len(battle.foes(unit)) == 1:
        return list(targets)
    return [f"{series(numbered(names), 'or')} {words}" for words, names in targets.items()]


def _best_plans(battle: Battle, unit: Unit, shot: Shot) -> list[appraisal.Plan]:
    target, mount = shot
    lead = sum(modifiers.circumstances(battle, unit, target).values())
    case = appraisal.matchup(battle, unit, target, mount, STYLES[""], lead)
    price = modifiers.stance_price(target, target.turn, target.parry)
    plans = appraisal.plans(appraisal.against(case, price, target.turn, target.parry))
    return sorted(plans, key=lambda plan: -plan.worth)[:_PLANS_SHOWN]


def _choice(battle: Battle, unit: Unit, shot: Shot, plan: appraisal.Plan) -> str:
    gap, shot = _gap(battle, unit, shot), _guarded(battle, unit, shot)
    target, weapon = shot.target, shot.mount.weapon
    terms = attacks.exchange(battle, unit, shot, plan.aim, plan.call)
    words = [weapon.name]
    words += (f"{name} {n}" for name, n in (("aim", plan.aim), ("call", plan.call)) if n)
    if gap:
        words.append(f"(at {reach(weapon)})")
    if weapon.physical:
        core = target.machine.cockpit
        major = _at_least(_bands(battle, unit, shot, terms, core.id), Damage.MAJOR)
        effect = f"{percent(major)} Major+ on {core.name}"
    else:
        virus = _virus(battle, unit, shot)
        effect = f"{percent(1 - virus.get(Viral.NO_EFFECT, 0))} to infect"
    return f"{' '.join(words)}: {_to_hit(battle, unit, shot, terms)}, {effect}."


def _all_shots(battle: Battle, unit: Unit) -> list[Shot]:
    """In range or not. Among many foes, only on the nearest and on the one last named."""
    foes = sorted(
        battle.foes(unit), key=lambda f: (f.id != unit.last_target, battle.range(unit, f))
    )
    mounts = unit.machine.condition.mounts.values()
    return [Shot(foe, mount) for foe in foes[:_FOES_WEIGHED] for mount in mounts]


def _gap(battle: Battle, unit: Unit, shot: Shot) -> int:
    """How many brackets the weapon is out of range by."""
    return min(abs(bracket - battle.range(unit, shot.target)) for bracket in shot.mount.brackets)


def _bands(
    battle: Battle, unit: Unit, shot: Shot, terms: attacks.Exchange, section: int
) -> dict[Damage, float]:
    struck = shot.target.machine.sections[section]
    net = sum(damage_terms(shot.mount.weapon, struck, terms.aim, terms.turn).values())
    net += sum(modifiers.breaching(unit, shot.target).values())
    net += TABLES.house.big_attack * has_big_attack(battle, unit, shot.target)
    return damage_bands(net + unit.boost_after("damage", "attack"), battle.rules)


def _virus(battle: Battle, unit: Unit, shot: Shot) -> dict[Viral, float]:
    net = sum(viral.infection(unit, shot.target, shot.mount.weapon).values())
    return viral_bands(net + unit.boost_after("viral", "attack"), battle.rules)


def _at_least(bands: dict[Damage, float], least: Damage) -> float:
    scale = list(Damage)
    return chance_of(bands, scale[scale.index(least) :].__contains__)


def _total(unit: Unit, roll: str, terms: Modifiers) -> int:
    return sum(terms.values()) + sum(unit.boosts_for(roll).values())


def _die(battle: Battle, unit: Unit) -> Odds:
    """For an attack or an evasion, which Destiny makes the better of two."""
    die = open_ended_odds(10)
    if unit.destiny_round != battle.round:
        return die
    totals = sorted(die)
    at_most = accumulate(die[total] for total in totals)
    return {total: p**2 - (p - die[total]) ** 2 for total, p in zip(totals, at_most, strict=True)}


@lru_cache(maxsize=2)
def _table_die(kind: str) -> Odds:
    return outcomes(lambda dice: damage_die(dice, {"damage_die": kind}).value)


FORECASTER = Forecaster[Battle, Unit](reset=reset, forecast=forecast)
