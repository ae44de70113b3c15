"""Orders and picks for a unit that no person is playing."""

from ircbot.engine import (
    Autopilot,
    Intent,
    Order,
    Question,
    change_of_guard,
    guard_of,
    intent_of,
    is_spotted,
)
from ircbot_plugins.mjmecha.rules import modifiers, rearming, targeting
from ircbot_plugins.mjmecha.rules.damage import BreakSubsystems, PlaceHits
from ircbot_plugins.mjmecha.rules.orders import (
    Attack,
    Defend,
    Move,
    Pass,
    PickUp,
    SpendDestiny,
    Spot,
)
from ircbot_plugins.mjmecha.rules.rounds import PASS, shot_key
from ircbot_plugins.mjmecha.rules.state import CLOSE, HOLD, OPEN, Battle, Unit
from ircbot_plugins.mjmecha.rules.targeting import Shot
from ircbot_plugins.mjmecha.sheets.machine import Part
from ircbot_plugins.mjmecha.sheets.tables import TABLES
from ircbot_plugins.mjmecha.tactics import appraisal, movement, parts, stances
from ircbot_plugins.mjmecha.tactics.appraisal import Plan
from ircbot_plugins.mjmecha.tactics.style import STYLES, Style

Orders = list[Order[Battle, Unit]]

#: How many times its best weapon a dropped one must be worth.
_WORTH_A_ROUND = 1.5
#: About how much spotting adds to an attack.
_GAIN_FROM_SPOTTING = 0.5
#: The aims and calls that stand for all of them.
_MANOEUVRES = ((0, 0), (1, 0), (2, 0), (0, 2), (1, 2))


def best_order(battle: Battle, unit: Unit) -> Orders:
    intent, style = intent_of(battle, unit), STYLES[unit.manner]
    if battle.phase == "movement":
        return _movement(battle, unit, intent, style)
    if not (shots := _allowed_shots(battle, unit, intent)):
        return [*_defence(battle, unit, 0, style), Pass()]
    plan, shot = _best_shot(battle, unit, shots, intent, style)
    spot = _better_spot(battle, unit, shot.target, plan.worth, style)
    attack = spot or Attack(shot.target.id, shot.mount.id, plan.aim, plan.call)
    return [*_defence(battle, unit, 0 if spot else plan.worth, style), attack]


def legal_orders(battle: Battle, unit: Unit) -> Orders:
    if battle.phase == "movement":
        foes = battle.foes(unit)
        return [Move(target=foe.id, direction=way) for foe in foes for way in (CLOSE, HOLD, OPEN)]
    spots = [Spot(foe.id) for foe in battle.foes(unit)[:1] if battle.allies(unit)]
    return [Pass(), *spots] + [
        Attack(target=target.id, weapon=mount.id, aim=aim, call=call)
        for target, mount in targeting.shots(battle, unit)
        for aim, call in (_MANOEUVRES if mount.weapon.physical else _MANOEUVRES[:1])
        if modifiers.aim_price(unit, aim, call)
        <= max(0, sum(modifiers.attack(battle, unit, mount).values()))
    ]


def best_picks(battle: Battle, question: Question) -> list[int]:
    step, keys = battle.agenda[0], [option.key for option in question.options]
    style = STYLES[(unit := battle.units[question.unit]).manner]
    if isinstance(step, PlaceHits):
        return [parts.best_component(battle, step, keys, style)]
    if isinstance(step, BreakSubsystems):
        return parts.best_subsystems(battle, step, style)
    if question.kind == "virus":
        return [parts.best_infection(battle, battle.units[step.blow.target], keys, style)]
    intent = intent_of(battle, unit)
    shots = [shot for shot in _allowed_shots(battle, unit, intent) if shot_key(shot) in keys]
    return [shot_key(_best_shot(battle, unit, shots, intent, style)[1]) if shots else PASS]


def _allowed_shots(battle: Battle, unit: Unit, intent: Intent) -> list[Shot]:
    return [shot for shot in targeting.shots(battle, unit) if shot.target.id not in intent.spared]


def _movement(battle: Battle, unit: Unit, intent: Intent, style: Style) -> Orders:
    """A unit that will have no shot is asked nothing more, so it gives all its orders now."""
    orders: Orders = change_of_guard(
        battle, unit, intent, style, lambda one: _sturdiness(battle, one, style)
    )
    orders.append(move := movement.best_move(battle, unit, intent, style))
    if pick_up := "pickup" not in style.shuns and _rearming(battle, unit):
        orders.append(pick_up)
    elif not _may_have_a_shot(battle, unit, move):
        orders[:0] = _new_stance(unit, stances.usual(battle, unit, style))
        if "spot" not in style.shuns and (foe := _foe_to_spot(battle, unit)):
            orders.append(Spot(foe.id))
    return orders


def _may_have_a_shot(battle: Battle, unit: Unit, move: Move) -> bool:
    reach = unit.machine.condition.reach
    for foe in battle.foes(unit):
        away = battle.range(unit, foe)
        if away in reach or (foe.id == move.target and away + move.direction in reach):
            return True
    return False


def _foe_to_spot(battle: Battle, unit: Unit) -> Unit | None:
    """The one that most of its allies can reach, unless one of them is spotting already."""
    allies = battle.allies(unit)
    if not allies or any(ally.attack and ally.attack.spots is not None for ally in allies):
        return None

    def shooters(foe: Unit) -> int:
        return sum(battle.range(one, foe) in one.machine.condition.reach for one in allies)

    foe = max(battle.foes(unit), key=shooters)
    return foe if shooters(foe) else None


def _best_shot(
    battle: Battle, unit: Unit, shots: list[Shot], intent: Intent, style: Style
) -> tuple[Plan, Shot]:
    weights = _weights(battle, unit, shots, intent, style)
    weighed = [
        (_plan(battle, unit, shot, style), shot) for shot in shots if shot.target.id in weights
    ]
    if len(weighed) == 1:
        return weighed[0]
    return max(weighed, key=lambda pair: pair[0].worth * weights[pair[1].target.id])


def _weights(
    battle: Battle, unit: Unit, shots: list[Shot], intent: Intent, style: Style
) -> dict[int, float]:
    """For the few foes that it weighs. A side gathers its fire, and spreads it over mooks."""
    foes = {shot.target.id: shot.target for shot in shots}
    if len(foes) == 1:
        return dict.fromkeys(foes, 1)
    shared = [ally.attack.target for ally in battle.allies(unit) if ally.attack]
    likeliest = sorted(foes.values(), key=lambda foe: (foe.id not in intent.quarry, foe.copy))
    weights = {}
    for foe in likeliest[: movement.FOES_WEIGHED]:
        weight = movement.menace(foe, appraisal.threats(battle, foe, unit, style), style)
        if foe.id in shared:
            weight *= 1 / style.focus if battle.goes_down_at_once(foe) else style.focus
        weights[foe.id] = weight * intent.weight(foe)
    return weights


def _plan(battle: Battle, unit: Unit, shot: Shot, style: Style, lead: int = 0) -> Plan:
    target, mount = shot
    if len(battle.units) > 2:
        placed = targeting.guard_is_placed(battle, unit, target)
        target = guard_of(battle, target, placed) or target
        if _will_be_spotted(battle, unit, target):
            lead += TABLES.house.spotted
    if unit.riposte_on == target.id:
        lead += TABLES.house.riposte["attack"]
    # A faster foe chooses its stance after this, and one that has changed it before may again.
    is_wary = target.place < unit.place and target.stances_taken > 1 and battle.phase != "firing"
    turn, parry = stances.usual(battle, target, style) if is_wary else (target.turn, target.parry)
    lead += appraisal.DESTINY * (
        (unit.destiny_round == battle.round) - (target.destiny_round == battle.round)
    )
    case = appraisal.matchup(battle, unit, target, mount, style, lead)
    if turn or parry:
        case = appraisal.against(case, modifiers.stance_price(target, turn, parry), turn, parry)
    return appraisal.best_plan(case, is_wary)


def _will_be_spotted(battle: Battle, unit: Unit, foe: Unit) -> bool:
    if battle.phase == "firing":
        return is_spotted(battle, unit, foe)
    return any(one.attack and one.attack.spots == foe.id for one in battle.allies(unit))


def _better_spot(battle: Battle, unit: Unit, foe: Unit, own: float, style: Style) -> Spot | None:
    """If its allies would gain more from that than its own attack is worth."""
    if len(battle.units) < 3 or unit.is_boss or unit.copy or "spot" in style.shuns:
        return None
    shooters = []
    for ally in battle.allies(unit):
        if ally.attack and ally.attack.spots is not None:
            return None
        if not ally.attack or ally.attack.target == foe.id:
            shooters.append(ally)
    threats = (
        appraisal.threats(battle, one, foe, style)[battle.range(one, foe)] for one in shooters[:3]
    )
    return Spot(foe.id) if style.spotting * sum(threats) * _GAIN_FROM_SPOTTING > own else None


def _defence(battle: Battle, unit: Unit, own_worth: float, style: Style) -> Orders:
    """A mook takes what comes."""
    if unit.pilot.mook or battle.goes_down_at_once(unit):
        return []
    stance, harm = stances.best(battle, unit, own_worth, style)
    orders = _new_stance(unit, stance)
    may_spend = unit.destiny and unit.destiny_round != battle.round and "destiny" not in style.shuns
    if may_spend and own_worth + harm >= style.destiny_stake:
        orders.append(SpendDestiny())
    return orders


def _new_stance(unit: Unit, stance: stances.Stance) -> Orders:
    turn, parry = stance
    return [] if stance == (unit.turn, unit.parry) or unit.pilot.mook else [Defend(parry, turn)]


def _rearming(battle: Battle, unit: Unit) -> PickUp | None:
    if not (dropped := _dropped(battle, unit)) or not rearming.hand_for(unit):
        return None
    best = max(map(parts.firepower, unit.machine.condition.mounts.values()))
    for part in dropped:
        is_better = parts.firepower(part) > _WORTH_A_ROUND * best
        if part.running and (is_better or not unit.machine.condition.is_armed):
            return PickUp(part.id)
    return None


@modifiers.remembered
def _dropped(battle: Battle, unit: Unit) -> list[Part]:
    return rearming.dropped(unit)


def _sturdiness(battle: Battle, unit: Unit, style: Style) -> float:
    """Roughly how many attacks it could take."""
    (armour, needed), rating = (
        parts.frailty(battle, unit, style).core,
        appraisal.rating(battle, unit),
    )
    return needed * 1.3**armour * 1.15**rating.evasion


AUTOPILOT = Autopilot[Battle, Unit](
    best_order=best_order, legal_orders=legal_orders, best_picks=best_picks
)
