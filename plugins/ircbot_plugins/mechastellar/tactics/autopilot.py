"""Orders for a unit that no person is playing: first a move or an aim, and then the action."""

from ircbot.engine import (
    FURTHEST,
    Autopilot,
    EndTurn,
    Intent,
    Order,
    Prospect,
    Question,
    best_stop,
    change_of_guard,
    distance,
    intent_of,
    is_spotted,
    spot_or_pass,
)
from ircbot_plugins.mechastellar.rules import attacks
from ircbot_plugins.mechastellar.rules.orders import Aim, Attack, Move
from ircbot_plugins.mechastellar.rules.state import Battle, Unit
from ircbot_plugins.mechastellar.sheets.tables import TABLES
from ircbot_plugins.mechastellar.tactics import appraisal
from ircbot_plugins.mechastellar.tactics.style import STYLES, Style

Orders = list[Order[Battle, Unit]]

#: Among many foes, it weighs only this many of the nearest, and those that it is after.
_FOES_WEIGHED = 4
#: About what spotting multiplies an attack by.
_WITH_SPOTTING = 1.45


def best_order(battle: Battle, unit: Unit) -> Orders:
    intent, style = intent_of(battle, unit), STYLES[unit.manner]
    nearest = battle.nearest_foes(unit)
    foes = [
        foe for place, foe in enumerate(nearest) if place < _FOES_WEIGHED or foe.id in intent.quarry
    ]
    threats = {foe.id: appraisal.arms(battle, foe, unit, 0) for foe in foes}
    weights = {foe.id: _weight(foe, threats[foe.id], unit, intent, style) for foe in foes}
    if unit.moved:
        return [_action(battle, unit, foes, weights, style)]
    if guard := change_of_guard(battle, unit, intent, style, lambda one: one.hp):
        return guard
    may_aim = "aim" not in style.shuns
    staying = max(
        [worth for worth, _ in _attacks(battle, unit, foes, weights, style, aims=may_aim)],
        default=0,
    )
    prospects = []
    for foe in sorted(foes, key=lambda foe: foe.id not in intent.quarry):
        accuracy = TABLES.spotted["accuracy"] * is_spotted(battle, unit, foe)
        accuracy -= TABLES.cover * (foe.at in battle.covers)
        gain = appraisal.by_distance(appraisal.arms(battle, unit, foe, accuracy, style.blade))
        risk = appraisal.by_distance(threats[foe.id], foe.figures.move * foe.actions)
        attention = foe.actions / (unit.figures.hp * (1 + len(battle.allies(unit))))
        prospects.append(Prospect(foe.at, gain, risk, weights[foe.id], attention))
    square = best_stop(
        battle,
        unit,
        unit.figures.move,
        prospects,
        staying=staying,
        intent=intent,
        style=style,
        picks_within=FURTHEST if unit.sniper else unit.figures.sensors,
    )
    return [Aim() if square == unit.at and staying and may_aim and unit.guns else Move(square)]


def legal_orders(battle: Battle, unit: Unit) -> Orders:
    if unit.moved:
        legal = attacks.legal_attacks(battle, unit)
        return [*(Attack(foe.id, weapon.name) for foe, weapon in legal), EndTurn()]
    return [*map(Move, battle.reach(unit, unit.figures.move)), Aim()]


def best_picks(battle: Battle, question: Question) -> list[int]:
    """Rerolls go on hits that hurt. The less it has left, the less a hit needs to."""
    step, unit = battle.agenda[0], battle.units[question.unit]
    saved = step.damage_each(battle)[0] * (11 - step.needs) / 10
    hits, style = step.threats - step.stopped, STYLES[unit.manner]
    left = unit.hp - hits * step.damage_each(battle)[0]
    is_worthwhile = saved >= style.reroll_worth * left and "reroll" not in style.shuns
    return [min(hits, len(question.options) - 1) if is_worthwhile else 0]


def _weight(foe: Unit, threat: appraisal.Arms, unit: Unit, intent: Intent, style: Style) -> float:
    """For each point of damage to it. Going by this, a side finishes one foe before the next."""
    danger = 0.1 + 5 * max([damage for _, damage in threat]) * foe.actions / unit.figures.hp
    weight: float = danger**style.menace * intent.weight(foe) / foe.hp
    return weight


def _attacks(
    battle: Battle,
    unit: Unit,
    foes: list[Unit],
    weights: dict[int, float],
    style: Style,
    aims: bool,
) -> list[tuple[float, Attack]]:
    """Those that it could make from where it is, with their worth. If it `aims`, it has yet to."""
    found = []
    for foe in foes:
        away, target = distance(unit.at, foe.at), None
        for weapon in unit.weapons:
            if away > weapon.range:
                continue
            if not (
                battle.sees(unit.at, foe.at)
                if aims
                else not attacks.obstacle(battle, unit, foe, weapon)
            ):
                break
            target = target or attacks.struck(battle, foe)
            accuracy = (
                sum(attacks.accuracy_terms(battle, unit, target).values()) + TABLES.aim * aims
            )
            damage = appraisal.expected(battle, unit, target, weapon, accuracy, style.blade)
            worth = (
                damage
                * weights[foe.id]
                * (1 if target is foe else foe.hp / (foe.hp + target.hp) * 2)
            )
            found.append((worth, Attack(foe.id, weapon.name)))
    return found


def _action(
    battle: Battle, unit: Unit, foes: list[Unit], weights: dict[int, float], style: Style
) -> Order[Battle, Unit]:
    """It spots a foe if its allies would gain more from that than its own attack is worth."""
    legal = _attacks(battle, unit, foes, weights, style, aims=False)
    worth, attack = max(legal, key=lambda pair: pair[0], default=(0, None))
    allies, gains = [] if unit.is_boss or (unit.copy and worth) else battle.allies(unit), {}
    for foe in foes if allies else ():
        if battle.sees(unit.at, foe.at):
            fire = _fire_on(battle, allies, foe)
            more = min(foe.hp, fire * _WITH_SPOTTING) - min(foe.hp, fire)
            gains[foe.id] = style.spotting * more * weights[foe.id]
    helped = sorted((key for key in gains if gains[key] > worth), key=lambda key: -gains[key])
    instead: Order[Battle, Unit] = spot_or_pass(battle, unit, helped, style)
    return attack if attack and worth and isinstance(instead, EndTurn) else instead


def _fire_on(battle: Battle, allies: list[Unit], foe: Unit) -> float:
    """The damage that those allies could do it on their next turns."""
    return sum(
        appraisal.by_distance(appraisal.arms(battle, ally, foe, 0), ally.figures.move)[
            distance(ally.at, foe.at)
        ]
        for ally in allies[:_FOES_WEIGHED]
    )


AUTOPILOT = Autopilot[Battle, Unit](
    best_order=best_order,
    legal_orders=legal_orders,
    best_picks=best_picks,
    position=("units", "round", "last_damage_round"),
)
