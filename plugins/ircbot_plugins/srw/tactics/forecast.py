"""The exact odds of an attack."""

from functools import partial

from ircbot.engine import (
    Forecaster,
    Refusal,
    chance_of,
    distance,
    has_big_attack,
    intent_of,
    outcomes,
    percent,
    stepping_in,
    suppose_turn,
)
from ircbot_plugins.srw.rules import attacks, rounds
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.sheets.tables import HOUSE
from ircbot_plugins.srw.sheets.weapons import Weapon
from ircbot_plugins.srw.tactics import appraisal

_SHOWN = 3


def forecast(battle: Battle, unit: Unit) -> list[str]:
    if isinstance(step := battle.agenda[0], attacks.Fire):
        said = []
        for target in step.targets[:_SHOWN]:
            said.append(_attack(battle, unit, battle.units[target], unit.arsenal[step.weapon]))
            unit.use_boosts("attack")
        if len(step.targets) > _SHOWN:
            said.append(f"And {len(step.targets) - _SHOWN} more.")
        return said
    if unit.spots_unit is not None:
        return [f"Spotting takes no roll, and gives allies +{HOUSE['spotted']} to hit."]
    if not (legal := attacks.legal_attacks(battle, unit)):
        raise Refusal(f"{unit.name} can attack nobody from there. Try: !odds move toward; attack")
    legal.sort(key=lambda attack: -_appeal(battle, unit, *attack))
    return [_attack(battle, unit, *attack) for attack in legal[:_SHOWN]]


def _appeal(battle: Battle, unit: Unit, meant: Unit, weapon: Weapon) -> float:
    if attacks.is_stopped_by_flash(attacks.struck(battle, meant, weapon), weapon):
        return 0
    return appraisal.expected(battle, unit, meant, weapon) * intent_of(battle, unit).weight(meant)


def _attack(battle: Battle, unit: Unit, meant: Unit, weapon: Weapon) -> str:
    target = attacks.struck(battle, meant, weapon)
    kind = attacks.BIG if has_big_attack(battle, unit, meant) else ""
    attack = attacks.to_hit(battle, unit, target, weapon, distance(unit.at, target.at))
    attack |= unit.boosts_for("attack")
    defence = attacks.evasion(target) | target.boosts_for("evasion")
    lead = sum(attack.values()) - sum(defence.values())
    faces = outcomes(lambda dice: dice.plain(20).value)
    results = {face: attacks.result_of(unit, target, weapon, face, face + lead) for face in faces}
    opening = f"{weapon.name} on {stepping_in(meant, target)}:"
    if "flash" in results.values():
        return f"{opening} {percent(0)} to hit, against Flash."

    def harm(critical: bool) -> str:
        dealt = attacks.damage_to(battle, unit, target, weapon, critical, kind)
        return f"for {dealt}" + (" (enough to stop it)" if 0 < target.hp <= dealt else "")

    hit = chance_of(faces, lambda face: results[face] != "misses")
    crit = chance_of(faces, lambda face: results[face] == "crits")
    critical = f"; {percent(crit)} a critical {harm(True)}" if crit else ""
    return f"{opening} {percent(hit)} to hit {harm(False)}{critical}."


FORECASTER = Forecaster[Battle, Unit](reset=partial(suppose_turn, rounds.Upkeep), forecast=forecast)
