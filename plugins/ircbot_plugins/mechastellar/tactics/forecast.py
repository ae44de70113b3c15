"""The exact odds of an attack, before any of an ace's rerolls."""

from collections import defaultdict
from functools import lru_cache, partial

from ircbot.engine import (
    Forecaster,
    Odds,
    Refusal,
    chance_of,
    has_big_attack,
    intent_of,
    mean,
    outcomes,
    percent,
    pool_odds,
    regroup,
    stepping_in,
    suppose_turn,
)
from ircbot_plugins.mechastellar.rules import attacks, rounds
from ircbot_plugins.mechastellar.rules.state import Battle, Unit
from ircbot_plugins.mechastellar.sheets.tables import TABLES
from ircbot_plugins.mechastellar.sheets.types import Weapon

_CHOICES = 3


@lru_cache(maxsize=256)
def shot_hits(shots: int, needs: int) -> Odds:
    return outcomes(lambda dice: shots - dice.pool(shots, 10, needs).value)


@lru_cache(maxsize=256)
def melee_hits(attacker: tuple[int, int], defender: tuple[int, int]) -> Odds:
    """Hits less blocks. Each side is its dice and their target."""
    each_die = mean(outcomes(lambda dice: attacks.attack_pool(dice, 1, attacker[1]).value))
    blocks = outcomes(lambda dice: dice.pool(defender[0], 10, defender[1]).value)
    net: Odds = defaultdict(float)
    for hit, p in pool_odds(attacker[0], each_die).items():
        for blocked, q in blocks.items():
            net[hit - blocked] += p * q
    return dict(net)


def net_hits(battle: Battle, unit: Unit, target: Unit, weapon: Weapon) -> Odds:
    if not weapon.melee:
        return shot_hits(weapon.shots, attacks.shot_number(battle, unit, target, weapon))
    dice = attacks.melee_dice(unit, attacks.spotted_dice(battle, unit, target))
    blocking = attacks.melee_dice(target), target.figures.melee_target
    return melee_hits((dice, unit.figures.melee_target), blocking)


def forecast(battle: Battle, unit: Unit) -> list[str]:
    if isinstance(step := battle.agenda[0], attacks.Fire):
        return [_attack(battle, unit, battle.units[step.target], step.weapon)]
    if unit.spots_unit is not None:
        return [f"Spotting takes no roll, and gives allies +{TABLES.spotted['accuracy']} ACC."]
    if not (legal := attacks.legal_attacks(battle, unit)):
        raise Refusal(f"{unit.name} can attack nobody from there. Try: !odds move toward; attack")
    weight = intent_of(battle, unit).weight
    legal.sort(key=lambda attack: -mean(_damage(battle, unit, *attack)) * weight(attack[0]))
    return [_attack(battle, unit, *attack) for attack in legal[:_CHOICES]]


def _damage(battle: Battle, unit: Unit, meant: Unit, weapon: Weapon) -> Odds:
    target = attacks.struck(battle, meant)
    each = attacks.damage_of_a_hit(unit, target, weapon, has_big_attack(battle, unit, meant))
    hits = net_hits(battle, unit, target, weapon)
    return regroup(hits, lambda net: attacks.clash(net, 0, each, battle.rules))


def _attack(battle: Battle, unit: Unit, meant: Unit, weapon: Weapon) -> str:
    damage, target = _damage(battle, unit, meant, weapon), attacks.struck(battle, meant)
    facts = [
        f"{percent(chance_of(damage, lambda dealt: dealt > 0))} to hit",
        f"{mean(regroup(damage, lambda dealt: max(0, dealt))):.0f} damage on average",
    ]
    if kill := chance_of(damage, lambda dealt: dealt >= target.hp):
        facts.append(f"{percent(kill)} to destroy")
    if risk := chance_of(damage, lambda dealt: dealt < 0):
        facts.append(f"{percent(risk)} to be overpowered")
    luck = ", before rerolls" if target.figures.rerolls else ""
    return f"{weapon.name} on {stepping_in(meant, target)}{luck}: {', '.join(facts)}."


FORECASTER = Forecaster[Battle, Unit](
    reset=partial(suppose_turn, rounds.Activate), forecast=forecast
)
