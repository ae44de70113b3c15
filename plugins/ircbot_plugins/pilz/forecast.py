"""The exact odds of a turn's orders. A hit is weighed before splash and homing rerolls."""

from collections import Counter
from copy import copy
from functools import partial

from ircbot.engine import (
    Dice,
    Forecaster,
    Modifiers,
    Odds,
    Refusal,
    Rules,
    chance_of,
    contest,
    mean,
    outcomes,
    percent,
    regroup,
    shifted,
    suppose_turn,
)
from ircbot_plugins.pilz import attacks, damage, rounds
from ircbot_plugins.pilz.state import Battle, Unit, beats, passes, pool

_SHOWN = 3
#: What a hit can do at worst, in rising order.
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
    orders = attacks.legal(battle, unit)[:_SHOWN]
    if not orders:
        raise Refusal(f"{unit.name} can attack nobody from there. Try: !odds close; attack")
    fires = (attacks.firing(unit, order) for order in orders)
    return [
        f"{fire.shot.gear.name} on {_victim(battle, unit, fire, order.target, brief=True)}."
        for order, fire in zip(orders, fires, strict=True)
    ]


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
        case rounds.TuneShield() | rounds.Fix():
            deed = "fix it" if isinstance(step, rounds.Fix) else "tune the shield"
            return f"{percent(chance_of(_roll(battle, unit, 'engineering'), passes))} to {deed}."
    return ""


def _fire(battle: Battle, unit: Unit, fire: attacks.Fire) -> str:
    target, name = battle.units[fire.target], fire.shot.gear.name
    attacks.form_engage(battle, unit, target)
    groups = outcomes(lambda dice: tuple(victim.id for victim in fire.victims(battle, dice)))
    if len(groups) > 1:
        found = f"{percent(groups[(target.id,)])} to find {target.name} in the Engage"
        return f"{name}, fired blind: {found}. Then on {_victim(battle, unit, fire, target)}."
    victims = [battle.units[unit_id] for group in groups for unit_id in group]
    told = [_victim(battle, unit, fire, one, brief=len(victims) > 1) for one in victims[:_SHOWN]]
    more = f"; and {len(victims) - len(told)} more" if len(victims) > len(told) else ""
    return f"{name} on {'; '.join(told)}{more}."


def _victim(
    battle: Battle, unit: Unit, fire: attacks.Fire, target: Unit, brief: bool = False
) -> str:
    attack, shots = _roll(battle, unit, "attack", fire.terms), sum(fire.volleys)
    chance = contest(attack, _roll(battle, target, "evasion"), beats)
    text = f"{target.name}: {percent(chance)} to hit" + f" with each of {shots}" * (shots > 1)
    if damage.is_shielded(target, fire.shot.gear):
        return f"{text}, and the shield stops it"
    shot = fire.shot
    stopping = _stopping(battle, shot, target)
    worst = _worst_harms(battle, shot, target, stopping)
    dealt = regroup(
        stopping, lambda stopped: max(0, shot.damage + shot.charge + shot.boost - stopped)
    )
    text += f", for {mean(dealt):.0f}"
    harms = [
        f"{words} {percent(at_least)}"
        for level, words in _HARMS.items()
        if (at_least := chance_of(worst, level.__le__)) or level == _PIERCE
    ]
    return f"{text}, which {harms[0] if brief else ', '.join(harms)}"


def _stopping(battle: Battle, shot: damage.Shot, target: Unit) -> Odds:
    if not damage.can_intercept(target, shot.gear):
        return {0: 1.0}
    return regroup(_roll(battle, target, "operating"), partial(damage.stopping_power, shot.gear))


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
        damage.absorb(after, blow, shot.gear.amount("shaped"))
        if after.left < before.left:
            worst = max(worst, _PIERCE if after.left else _WRECK if after.vital else _DESTROY)
    return worst


def _roll(battle: Battle, unit: Unit, what: str, more: Modifiers | None = None) -> Odds:
    odds = totals(unit.terms(what) | (more or {}), battle.rules)
    return shifted(odds, sum(unit.boosts_for(what).values()))


FORECASTER = Forecaster[Battle, Unit](afresh=suppose_turn, forecast=forecast)
