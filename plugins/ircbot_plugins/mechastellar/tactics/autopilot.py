"""Orders for a unit that no person is playing: first a move or an aim, and then the action."""

from functools import cache

from ircbot.engine import (
    Area,
    Autopilot,
    EndTurn,
    Intent,
    Order,
    Question,
    Square,
    distance,
    intent_of,
)
from ircbot_plugins.mechastellar.rules import attacks
from ircbot_plugins.mechastellar.rules.orders import Aim, Attack, Move
from ircbot_plugins.mechastellar.rules.state import Battle, Unit
from ircbot_plugins.mechastellar.sheets.types import Weapon
from ircbot_plugins.mechastellar.tactics.forecast import net_hits

#: How much a foe's best answer counts against our own attack.
_CAUTION = 0.3
#: How many times better a target must be, to give up a move for it.
_WORTH_AN_AIM = 1.3


def best_order(battle: Battle, unit: Unit) -> Order[Battle, Unit]:
    intent = intent_of(battle, unit)
    if unit.moved:
        return _best_attack(battle, unit, intent)
    if intent.place:
        return Move(battle.best_stop_toward(unit, unit.figures.move, intent.place))
    foes = intent.hunted(battle.nearest_foes(unit))
    return _best_move(battle, unit, foes[0]) if foes else EndTurn()


def _best_attack(battle: Battle, unit: Unit, intent: Intent) -> Attack | EndTurn:
    def appeal(attack: tuple[Unit, Weapon]) -> float:
        return _share_of_a_kill(battle, unit, *attack) * intent.weight(attack[0])

    best = max(attacks.legal_attacks(battle, unit), key=appeal, default=None)
    return Attack(best[0].id, best[1].name) if best and appeal(best) > 0 else EndTurn()


def _best_move(battle: Battle, unit: Unit, foe: Unit) -> Aim | Move:
    ours = [(weapon.range, _worth(battle, unit, foe, weapon)) for weapon in unit.weapons]
    theirs = [(w.range + foe.figures.move, _worth(battle, foe, unit, w)) for w in foe.weapons]

    @cache
    def appeal(away: int) -> float:
        attack = max((worth for reach, worth in ours if away <= reach), default=0)
        answer = max((worth for reach, worth in theirs if away <= reach), default=0)
        return attack - min(_CAUTION * answer, attack / 2) if attack > 0 else -away

    def appeal_among_walls(square: Square) -> float:
        worth = appeal(distance(square, foe.at))
        if worth > 0 and battle.sees(square, foe.at):
            return worth * battle.worth_of_cover(square, foe.at)
        return -battle.walk(square, Area(foe.at, foe.at))

    reach = battle.reach(unit, unit.figures.move)
    if battle.is_open_ground:
        square = max(reach, key=lambda square: appeal(distance(square, foe.at)))
    else:
        square = max(reach, key=appeal_among_walls)
    return Aim() if _is_aim_better(battle, unit, square, foe) else Move(square)


def legal_orders(battle: Battle, unit: Unit) -> list[Order[Battle, Unit]]:
    if unit.moved:
        legal = attacks.legal_attacks(battle, unit)
        return [*(Attack(foe.id, weapon.name) for foe, weapon in legal), EndTurn()]
    return [*map(Move, battle.reach(unit, unit.figures.move)), Aim()]


def best_picks(battle: Battle, question: Question) -> list[int]:
    """Rerolls go on hits that hurt, or that would be the last."""
    step = battle.agenda[0]
    hits, damage = step.threats - step.stopped, step.attack.weapon.damage
    worthwhile = damage >= 300 or hits * damage >= battle.units[question.unit].hp
    return [min(hits, len(question.options) - 1) if worthwhile else 0]


def _is_aim_better(battle: Battle, unit: Unit, square: Square, nearest: Unit) -> bool:
    """Whether a shot from here at a screened foe would do more than one at the nearest."""
    if unit.sniper:
        return False

    def best(start: Square, foe: Unit) -> float:
        if not battle.sees(start, foe.at):
            return 0
        usable = (weapon for weapon in unit.weapons if distance(start, foe.at) <= weapon.range)
        return max((_share_of_a_kill(battle, unit, foe, weapon) for weapon in usable), default=0)

    if (
        nearest.id in intent_of(battle, unit).quarry
    ):  # It is the nearest quarry, and may be screened.
        away = distance(square, nearest.at)
        is_screened = any(distance(square, foe.at) < away for foe in battle.foes(unit))
        return is_screened and away > unit.figures.sensors and best(unit.at, nearest) > 0
    others = (foe for foe in battle.foes(unit) if foe.hp < nearest.hp)
    screened = (foe for foe in others if distance(square, foe.at) > unit.figures.sensors)
    return any(best(unit.at, foe) > _WORTH_AN_AIM * best(square, nearest) for foe in screened)


def _share_of_a_kill(battle: Battle, unit: Unit, target: Unit, weapon: Weapon) -> float:
    """Going by this, a side finishes off one foe before it starts on the next."""
    return _worth(battle, unit, target, weapon) / target.hp


def _worth(battle: Battle, unit: Unit, target: Unit, weapon: Weapon) -> float:
    """The damage that it expects to deal, less what it expects to take."""
    return sum(
        (hits * weapon.damage if hits > 0 else hits * target.figures.melee_damage) * chance
        for hits, chance in net_hits(battle, unit, target, weapon).items()
    )


AUTOPILOT = Autopilot[Battle, Unit](
    best_order=best_order, legal_orders=legal_orders, best_picks=best_picks
)
