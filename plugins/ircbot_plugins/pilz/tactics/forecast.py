"""The exact odds of a turn's orders. A hit is weighed before splash and homing rerolls."""

from collections import Counter
from copy import copy
from functools import partial

from msgspec import structs

from ircbot.engine import (
    Dice,
    Forecaster,
    Modifiers,
    Odds,
    Refusal,
    Rules,
    chance_of,
    contest,
    has_big_attack,
    intent_of,
    mean,
    outcomes,
    percent,
    regroup,
    shifted,
    stepping_in,
    suppose_turn,
)
from ircbot_plugins.pilz.rules import attacks, damage, rounds
from ircbot_plugins.pilz.rules.state import Battle, Unit, beats, passes, pool
from ircbot_plugins.pilz.sheets.tables import HOUSE
from ircbot_plugins.pilz.tactics import appraisal

_SHOWN = 3
#: What a hit can do at worst, in rising salvo.
_PIERCE, _DESTROY, _WRECK = 1, 2, 3
_HARMS = {_PIERCE: "gets through armour", _DESTROY: "destroys a part", _WRECK: "wrecks"}


def totals(terms: Modifiers, rules: Rules) -> Odds:
    def total(dice: Dice) -> int:
        throw, bonus = pool(dice, terms, rules)
        return throw.value + sum(bonus.values())

    return outcomes(total)


def forecast(battle: Battle, unit: Unit) -> list[str]:
    if said := [text for step in battle.agenda if (text := _step(battle, unit, step))]:
        return said
    if unit.spots_unit is not None:
        return [f"Spotting takes no roll, and gives allies +{HOUSE['spotted']} to hit."]
    salvos, weight = list(attacks.legal(battle, unit)), intent_of(battle, unit).weight
    salvos.sort(key=lambda salvo: -appraisal.worth(battle, unit, salvo) * weight(salvo.target))
    if not salvos:
        way_on = "" if unit.moved or battle.engage_of(unit) else " Try: !odds close; attack"
        raise Refusal(f"{unit.name} can attack nobody from there.{way_on}")
    return [_choice(battle, unit, salvo) for salvo in salvos[:_SHOWN]]


def _choice(battle: Battle, unit: Unit, salvo: attacks.Salvo) -> str:
    fire, target = attacks.firing(unit, salvo), salvo.target
    opening = _blind(fire, _groups(battle, fire), target) or f"{salvo.weapon.name} on"
    return f"{opening} {_victim(battle, unit, fire, target, brief=True)}."


def _groups(battle: Battle, fire: attacks.Fire) -> dict[tuple[int, ...], float]:
    """The chance of each set of units that the shot may find."""
    return outcomes(lambda dice: tuple(victim.id for victim in fire.victims(battle, dice)))


def _blind(fire: attacks.Fire, groups: dict[tuple[int, ...], float], target: Unit) -> str:
    """How the sentence opens for a shot that may find someone else, or ""."""
    if len(groups) == 1:
        return ""
    found = f"{percent(groups[(target.id,)])} to find {target.name} in the Engage"
    return f"{fire.shot.gear.name}, fired blind: {found}. Then on"


def _step(battle: Battle, unit: Unit, step: object) -> str:
    match step:
        case attacks.Fire():
            return _fire(battle, unit, step)
        case rounds.Cross():
            rolls = [
                _roll(battle, who, "piloting", rounds.dash(who)) for who in step.rivals(battle)
            ]
            ours, *theirs = rolls
            chance = contest(ours, theirs[0], beats) if theirs else chance_of(ours, passes)
            return f"{percent(chance)} to {'enter' if step.engage else 'leave'} the Engage."
        case rounds.Signal():
            foe = battle.units[step.target]
            chance = contest(
                _roll(battle, unit, "operating"), _roll(battle, foe, "operating"), beats
            )
            return f"{percent(chance)} to {'jam' if step.jams else 'lock on to'} {foe.name}."
        case rounds.TuneShield() | rounds.TryToFix():
            deed = "fix it" if isinstance(step, rounds.TryToFix) else "tune the shield"
            chance = chance_of(_roll(battle, unit, "engineering"), passes)
            unit.use_boosts("engineering")
            return f"{percent(chance)} to {deed}."
    return ""


def _fire(battle: Battle, unit: Unit, fire: attacks.Fire) -> str:
    target, name = battle.units[fire.target], fire.shot.gear.name
    if fire.struck(battle) is target:
        attacks.form_engage(battle, unit, target)
    groups = _groups(battle, fire)
    if opening := _blind(fire, groups, target):
        return f"{opening} {_victim(battle, unit, fire, target)}."
    victims = [battle.units[unit_id] for group in groups for unit_id in group]
    told = [_victim(battle, unit, fire, one, brief=len(victims) > 1) for one in victims[:_SHOWN]]
    more = f"; and {len(victims) - len(told)} more" if len(victims) > len(told) else ""
    return f"{name} on {'; '.join(told)}{more}."


def _victim(
    battle: Battle, unit: Unit, fire: attacks.Fire, target: Unit, brief: bool = False
) -> str:
    meant, shots = target, sum(fire.volleys)
    if (guard := fire.struck(battle)).id != fire.target:
        target, fire = guard, structs.replace(fire, target=guard.id)
    text = f"{stepping_in(meant, target)}: {_to_hit(battle, unit, fire, target)}"
    if damage.is_shielded(target, fire.shot.gear):
        return f"{text}, and the shield stops it"
    shot = attacks.scaled(fire.shot, unit, target, has_big_attack(battle, unit, meant))
    stopping = _stopping(battle, shot, target)
    worst = _worst_harms(battle, shot, target, stopping)
    text += f", for {_mean_damage(battle, shot, target, stopping):.0f}"
    harms = [
        f"{words} {percent(at_least)}"
        for level, words in _HARMS.items()
        if (at_least := chance_of(worst, level.__le__)) or level == _PIERCE
    ]
    subject = "and one hit alone" if shots > 1 else "which"
    return f"{text}, {subject} {harms[0] if brief else ', '.join(harms)}"


def _to_hit(battle: Battle, unit: Unit, fire: attacks.Fire, target: Unit) -> str:
    """A GM's modifier for one roll goes on a volley's first shot."""
    terms = fire.all_terms(battle)
    cover = attacks.cover_terms(target, fire.shot.gear)
    first, later = (
        contest(
            _roll(battle, unit, "attack", terms, after="attack" if again else ""),
            _roll(battle, target, "evasion", cover, after="evasion" if again else ""),
            beats,
        )
        for again in (False, True)
    )
    if (shots := sum(fire.volleys)) == 1:
        return f"{percent(first)} to hit"
    if first == later:
        return f"{percent(first)} to hit with each of {shots}"
    return f"{percent(first)} to hit with the first of {shots} and then {percent(later)}"


def _stopping(battle: Battle, shot: damage.Shot, target: Unit) -> Odds:
    if not damage.can_intercept(target, shot.gear):
        return {0: 1.0}
    return regroup(
        _roll(battle, target, "operating", after="evasion"),
        partial(damage.stopping_power, shot.gear),
    )


def _mean_damage(battle: Battle, shot: damage.Shot, target: Unit, stopping: Odds) -> float:
    """Of the first hit, to all the parts that stand."""
    table = [index for index in damage.damage_table(target) if target.locations[index].left]
    total = 0.0
    for struck in table:
        blows = damage.blows(shot, target, struck, shot.damage + shot.charge, battle.rules)
        total += sum(blow for index, blow in blows.items() if target.locations[index].left)
        total -= mean(regroup(stopping, partial(min, blows[struck])))
    return total / len(table) * shot.percent / 100


def _worst_harms(battle: Battle, shot: damage.Shot, target: Unit, stopping: Odds) -> Odds:
    """Of the first hit."""
    table = Counter(index for index in damage.damage_table(target) if target.locations[index].left)
    worst = dict.fromkeys((0, *_HARMS), 0.0)
    for stopped, chance in stopping.items():
        harms = {struck: _worst_harm(battle, shot, target, struck, stopped) for struck in table}
        for struck, slots in table.items():
            harm = max(harms.values()) if damage.chooses(shot.gear) else harms[struck]
            worst[harm] += chance * slots / table.total()
    return worst


def _worst_harm(battle: Battle, shot: damage.Shot, target: Unit, struck: int, stopped: int) -> int:
    worst, blows = 0, damage.blows(shot, target, struck, shot.damage + shot.charge, battle.rules)
    blows[struck] = max(0, blows[struck] - stopped)
    for index, blow in blows.items():
        before, after = target.locations[index], copy(target.locations[index])
        damage.absorb(after, shot.scale(blow), shot.gear.amount("shaped"))
        if after.left < before.left:
            worst = max(worst, _PIERCE if after.left else _WRECK if after.vital else _DESTROY)
    return worst


def _roll(
    battle: Battle, unit: Unit, what: str, more: Modifiers | None = None, after: str = ""
) -> Odds:
    """`after` is a roll that the unit makes first."""
    boost = unit.boost_after(what, after) if after else sum(unit.boosts_for(what).values())
    return shifted(totals(unit.terms(what) | (more or {}), battle.rules), boost)


FORECASTER = Forecaster[Battle, Unit](reset=partial(suppose_turn, rounds.Upkeep), forecast=forecast)
