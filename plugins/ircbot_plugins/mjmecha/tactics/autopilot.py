"""Orders and picks for a unit that no person is playing. It sees only what a player would."""

from ircbot.engine import Autopilot, Intent, Question, intent_of
from ircbot_plugins.mjmecha.rules import modifiers, rearming, targeting
from ircbot_plugins.mjmecha.rules.damage import BreakSubsystems, PlaceHits
from ircbot_plugins.mjmecha.rules.orders import Attack, Move, Pass, PickUp
from ircbot_plugins.mjmecha.rules.rounds import shot_key
from ircbot_plugins.mjmecha.rules.state import CLOSE, HOLD, OPEN, Battle, Unit
from ircbot_plugins.mjmecha.sheets.machine import Section
from ircbot_plugins.mjmecha.sheets.tables import RANGES
from ircbot_plugins.mjmecha.tactics import appraisal

#: How much the foe's fire counts against our own. Under 1, so that two autopilots come to blows.
_CAUTION = 0.6
#: What each bracket of travel takes off the worth of getting there.
_DISCOUNT = 0.85
#: Among many foes, it weighs only this many of the nearest.
_FOES_WEIGHED = 4
#: How many times its best weapon a dropped one must be worth.
_WORTH_A_ROUND = 1.5
#: The aims and calls that stand for all of them.
_MANOEUVRES = ((0, 0), (1, 0), (2, 0), (0, 2), (1, 2))


def best_order(battle: Battle, unit: Unit) -> Move | Attack | PickUp:
    if battle.phase != "movement":
        return _best_attack(battle, unit)
    return _rearming(unit) or _best_move(battle, unit)


def legal_orders(battle: Battle, unit: Unit) -> list[Move] | list[Attack | Pass]:
    if battle.phase == "movement":
        foes = battle.foes(unit)
        return [Move(target=foe.id, direction=way) for foe in foes for way in (CLOSE, HOLD, OPEN)]
    return [Pass()] + [
        Attack(target=target.id, weapon=mount.id, aim=aim, call=call)
        for target, mount in targeting.shots(battle, unit)
        for aim, call in (_MANOEUVRES if mount.weapon.physical else _MANOEUVRES[:1])
        if -sum(modifiers.aiming(unit, aim, call).values())
        <= max(0, sum(modifiers.attack(battle, unit, mount).values()))
    ]


def best_picks(battle: Battle, question: Question) -> list[int]:
    step, keys = battle.agenda[0], [option.key for option in question.options]
    unit = battle.units[question.unit]
    if question.kind in ("weapon", "extra attack"):
        shots = [shot for shot in targeting.shots(battle, unit) if shot_key(shot) in keys]
        return [shot_key(_best_shot(battle, unit, shots)[1])]
    machine = battle.units[step.blow.target].machine
    choose = min if question.topic == "take" else max
    if isinstance(step, PlaceHits):
        return [choose(keys, key=lambda key: _loss(battle, step, machine.sections[key]))]
    if isinstance(step, BreakSubsystems):
        section = machine.sections[step.section]
        worth = {
            key: appraisal.point_worth(machine, section, section.part(key), step.chosen.count(key))
            for key in keys
        }
        return [choose(worth, key=worth.__getitem__)]
    parts = (machine.locate(key)[1] for key in keys)
    return [max(parts, key=lambda part: appraisal.whole_worth(machine, part)).id]


def _loss(battle: Battle, step: PlaceHits, section: Section) -> float:
    """What the target stands to lose if this hit lands there."""
    blow = step.blow
    machine, weapon = battle.units[blow.target].machine, blow.weapon_in(battle)
    points = appraisal.expected_points(weapon.penetration + blow.aim - section.armour - blow.turn)
    if battle.units[blow.target].mook and battle.rules["mooks"] == "on":
        return points
    worths = appraisal.point_worths(machine, section)
    # A defender gives up the cheapest points, and a heavy hit takes more than one.
    taken = worths[:2] if blow.chooser == blow.target else worths[-1:]
    return points * (0.1 + sum(taken) / max(1, len(taken)))


def _rearming(unit: Unit) -> PickUp | None:
    condition = unit.machine.condition
    if "dropped" not in condition.memo:
        condition.memo["dropped"] = rearming.dropped(unit)
    if not (dropped := condition.memo["dropped"]) or not rearming.hand_for(unit):
        return None
    best = max((appraisal.firepower(m.weapon) for m in condition.mounts.values()), default=0)
    for part in dropped:
        if part.running and appraisal.firepower(part.weapon) > _WORTH_A_ROUND * best:
            return PickUp(part.id)
    return None


def _best_shot(
    battle: Battle, unit: Unit, shots: list[targeting.Shot]
) -> tuple[appraisal.Plan, targeting.Shot]:
    weight = intent_of(battle, unit).weight
    plans = [(appraisal.plan(battle, unit, *shot), shot) for shot in shots]
    return max(plans, key=lambda pair: pair[0].worth * weight(pair[1].target))


def _best_attack(battle: Battle, unit: Unit) -> Attack:
    shots, quarry = targeting.shots(battle, unit), intent_of(battle, unit).quarry
    targets = dict.fromkeys(shot.target.id for shot in shots)
    foes = sorted(targets, key=lambda i: (i not in quarry, i != unit.last_target))[:_FOES_WEIGHED]
    plan, (target, mount) = _best_shot(battle, unit, [s for s in shots if s.target.id in foes])
    return Attack(target=target.id, weapon=mount.id, aim=plan.aim, call=plan.call)


def _move_for_the_goal(battle: Battle, unit: Unit, foes: list[Unit], intent: Intent) -> Move:
    """`foes` has the nearest first. To escape, it takes only one foe to be left behind."""
    if intent.escapes:
        return Move(target=foes[-1].id, direction=OPEN)
    gap = RANGES[intent.place] - intent.contests - battle.range(unit, foes[0])
    if intent.contests:
        gap = min(gap, 0)
    return Move(target=foes[0].id, direction=(gap > 0) - (gap < 0))


def _best_move(battle: Battle, unit: Unit) -> Move:
    intent = intent_of(battle, unit)
    foes = sorted(battle.foes(unit), key=lambda foe: battle.range(unit, foe))
    if intent.escapes or intent.place:
        return _move_for_the_goal(battle, unit, foes, intent)
    foes = intent.hunted(foes)[:_FOES_WEIGHED]
    prospects = [prospect for foe in foes for prospect in _prospects(battle, unit, foe)]
    if not prospects:
        return Move(target=foes[-1].id, direction=OPEN)
    _, foe, gap = max(prospects, key=lambda prospect: prospect[0])
    return Move(target=foe.id, direction=(gap > 0) - (gap < 0))


def _prospects(battle: Battle, unit: Unit, foe: Unit) -> list[tuple[float, Unit, int]]:
    """The worth of each bracket from which it could harm the foe, and how far off that is."""
    ours = appraisal.outlook(battle, unit, foe).threat
    theirs = appraisal.outlook(battle, foe, unit).threat
    now = battle.range(unit, foe)
    return [
        (
            harm * harm / (harm + _CAUTION * theirs[bracket]) * _DISCOUNT ** abs(bracket - now),
            foe,
            bracket - now,
        )
        for bracket, harm in enumerate(ours)
        if harm > 0
    ]


AUTOPILOT = Autopilot[Battle, Unit](
    best_order=best_order, legal_orders=legal_orders, best_picks=best_picks
)
