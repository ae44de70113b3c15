"""Orders for a unit that no person is playing."""

from copy import copy

from ircbot.engine import (
    Autopilot,
    EndTurn,
    Order,
    Question,
    change_of_guard,
    distance,
    intent_of,
    spot_or_pass,
)
from ircbot_plugins.srw.rules import attacks
from ircbot_plugins.srw.rules.orders import Attack, Cast, Move, TakeStance, Transform, castable
from ircbot_plugins.srw.rules.state import STANCES, Battle, Unit
from ircbot_plugins.srw.sheets.tables import HOUSE
from ircbot_plugins.srw.tactics import appraisal, movement, seishin, situation
from ircbot_plugins.srw.tactics.appraisal import Blow
from ircbot_plugins.srw.tactics.situation import Pairing
from ircbot_plugins.srw.tactics.style import STYLES, Style

Orders = list[Order[Battle, Unit]]
#: An attack's worth, its target and the attack itself.
_Choice = tuple[float, Pairing, Blow]


def best_order(battle: Battle, unit: Unit) -> Orders:
    intent, style = intent_of(battle, unit), STYLES[unit.manner]
    if guard := change_of_guard(battle, unit, intent, style, _sturdiness):
        return guard
    if not unit.moved and movement.should_transform(unit, style):
        return [Transform()]
    pairings = situation.pairings(battle, unit, intent, style)
    if not unit.moved and (height := movement.change_of_height(battle, unit, pairings, style)):
        return [height]
    choice = _best_attack(battle, unit, pairings)
    if unit.moved:
        return _action(battle, unit, pairings, choice, style)
    orders = movement.best_use(battle, unit, pairings, choice[0] if choice else 0, intent, style)
    if not orders:
        return _action(battle, unit, pairings, choice, style)
    if len(orders) > 1 or not isinstance(move := orders[0], Move) or not _is_simple(battle, unit):
        return orders  # What these do to its SP or EN is best seen before it goes on.
    there = copy(unit)
    there.at, there.moved = move.to, True
    for one in pairings:
        one.away = distance(there.at, one.foe.at)
    return orders + _action(battle, there, pairings, _best_attack(battle, there, pairings), style)


def legal_orders(battle: Battle, unit: Unit) -> Orders:
    """One move stands for each distance from the nearest foe, or moves would swamp the rest."""
    legal: Orders = [EndTurn()]
    for foe, weapon in attacks.legal_attacks(battle, unit):
        legal.append(Attack(foe.id, unit.arsenal.index(weapon)))
    legal += map(Cast, list(castable(unit))[:2])
    legal += () if unit.stance else map(TakeStance, STANCES)
    if not unit.moved and battle.foes(unit):
        foe, reach = battle.nearest_foes(unit)[0], battle.reach(unit, unit.mobility)
        stops = {distance(at, foe.at): at for at, steps in reach.items() if steps}
        legal += map(Move, stops.values())
    return legal


def best_picks(battle: Battle, question: Question) -> list[int]:
    unit, target = battle.units[question.unit], battle.units[battle.agenda[0].target]
    if target.id in intent_of(battle, unit).spared:
        return [attacks.NO_COUNTER]
    keys, arsenal = [option.key for option in question.options[:-1]], unit.arsenal
    return [max(keys, key=lambda key: appraisal.expected(battle, unit, target, arsenal[key]))]


def _is_simple(battle: Battle, unit: Unit) -> bool:
    """Whether a move would leave it able to fire all that it can now."""
    if not unit.flying:
        return True
    return unit.en - unit.mobility >= max([weapon.en for weapon in unit.weapons], default=0)


def _best_attack(battle: Battle, unit: Unit, pairings: list[Pairing]) -> _Choice | None:
    best: _Choice | None = None
    has_moved = unit.moved and not unit.has_transferred
    for one in pairings:
        blow = (one.ours.moving if has_moved else one.ours.staying)[one.away]
        if blow.expected and battle.sees(unit.at, one.foe.at):
            worth = one.useful(blow.damage) * blow.chance * one.dealt
            if worth > (best[0] if best else 0):
                best = worth, one, blow
    for weapon in unit.weapons:
        for one in pairings if weapon.shape and unit.is_ready(weapon) else ():
            if one.away <= weapon.range[1] and not attacks.obstacle(battle, unit, one.foe, weapon):
                worth = appraisal.expected(battle, unit, one.foe, weapon) * one.dealt
                if worth > (best[0] if best else 0):
                    best = worth, one, appraisal.blow_of(battle, unit, one.foe, weapon)
    return best


def _action(
    battle: Battle, unit: Unit, pairings: list[Pairing], choice: _Choice | None, style: Style
) -> Orders:
    last: Order[Battle, Unit] = EndTurn()
    if len(battle.units) > 2 and not (unit.is_boss or (unit.copy and choice)):
        last = _help(battle, unit, pairings, choice[0] if choice else 0, style)
    attack = choice[1:] if choice and isinstance(last, EndTurn) else None
    danger = seishin.danger_to(battle, unit, pairings, attack and attack[0])
    cast = seishin.worth_casting(unit, danger, attack, style)
    orders: Orders = [*map(Cast, cast)]
    if "yell" in cast:  # It may have unlocked a weapon.
        return orders
    stance = unit.stance if unit.copy else seishin.best_stance(battle, unit, danger, cast, style)
    if stance != unit.stance:
        orders.append(TakeStance(stance))
    return [*orders, Attack(attack[0].foe.id, attack[1].weapon) if attack else last]


def _help(
    battle: Battle, unit: Unit, pairings: list[Pairing], own: float, style: Style
) -> Order[Battle, Unit]:
    """It spots a foe if its allies would gain more from that than its own attack is worth."""
    allies = battle.allies(unit)[:3]
    gains = {}
    for one in pairings[:2] if own else pairings:
        if battle.sees(unit.at, (foe := one.foe).at):
            terrain, plain, spotted = battle.terrain(foe), 0.0, 0.0
            for ally in allies:
                turn = appraisal.firepower(battle, ally, foe, terrain).turn
                blow = turn[distance(ally.at, foe.at)]
                plain += blow.expected
                spotted += blow.damage * min(0.95, blow.chance + HOUSE["spotted"] / 20)
            more = min(foe.hp, spotted) - min(foe.hp, plain)
            gains[foe.id] = style.spotting * more * one.dealt
    helped = sorted((key for key in gains if gains[key] > own), key=lambda key: -gains[key])
    order: Order[Battle, Unit] = spot_or_pass(battle, unit, helped, style)
    return order


def _sturdiness(unit: Unit) -> float:
    return unit.hp * (1 + unit.stats["armour"] / 2000) * (3 if "wall" in unit.spirits else 1)


AUTOPILOT = Autopilot[Battle, Unit](
    best_order=best_order,
    legal_orders=legal_orders,
    best_picks=best_picks,
    position=("units", "round", "last_damage_round"),
)
