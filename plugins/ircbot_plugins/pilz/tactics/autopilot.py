"""Orders for a unit that no person is playing."""

from msgspec import Struct

from ircbot.engine import (
    Autopilot,
    EndTurn,
    Intent,
    Order,
    Question,
    change_of_guard,
    intent_of,
    spot_or_pass,
)
from ircbot_plugins.pilz.rules import attacks, rounds
from ircbot_plugins.pilz.rules.damage import REROLL
from ircbot_plugins.pilz.rules.orders import Attack, Disengage, Engage, Fix, Move
from ircbot_plugins.pilz.rules.state import Battle, System, Unit
from ircbot_plugins.pilz.sheets.tables import HOUSE
from ircbot_plugins.pilz.tactics import appraisal, budgeting, movement
from ircbot_plugins.pilz.tactics.appraisal import Volley
from ircbot_plugins.pilz.tactics.budgeting import Threat
from ircbot_plugins.pilz.tactics.style import STYLES, Style

Orders = list[Order[Battle, Unit]]

#: Among many foes, it weighs only this many of the nearest, and those that it is after.
_FOES_WEIGHED = 4
#: How many times its best attack a weapon must be worth, to spend a turn on fixing it.
_WORTH_A_TURN = 1.8


class _Plan(Struct):
    """An attack, and the ways to pay for it: each with its worth and its energy."""

    volley: Volley
    ways: list[tuple[float, int, attacks.Salvo]]
    #: Of the best way, if the attack could have all the energy.
    worth: float
    target: Unit

    @property
    def gun(self) -> System:
        return self.ways[0][2].weapon

    def gain_from_damage(self, more: int) -> float:
        return self.worth * more / self.volley.hit

    def gain_from(self, more_to_hit: int) -> float:
        return self.worth * (self.volley.expected(more_to_hit) / self.volley.expected() - 1)


def best_order(battle: Battle, unit: Unit) -> Orders:
    intent, style = intent_of(battle, unit), STYLES[unit.manner]
    if guard := change_of_guard(battle, unit, intent, style, appraisal.sturdiness):
        return guard
    foes = _foes_weighed(battle, unit, intent)
    threats = budgeting.threats_to(battle, unit, foes, style)
    plan = _best_plan(battle, unit, foes, threats, intent, style)
    if not unit.moved and (move := _move(battle, unit, plan, threats, intent, style)):
        return [move]
    lock = (plan.target, plan.gain_from(HOUSE["radar"])) if plan else None
    uses = budgeting.free_uses(battle, unit, threats, lock, style)
    if plan and not _is_fixing_better(battle, unit, plan, style):
        uses += budgeting.charge(unit, plan.gun, plan.gain_from_damage, style)
        uses.sort(key=lambda use: -use.worth / max(0.1, use.energy))
        return _with_an_attack(unit, plan, uses, style)
    for gun in unit.guns:
        uses += budgeting.charge(unit, gun, float, style)
    orders, energy = Orders(), unit.energy
    for use in uses:
        if use.energy <= energy:
            orders, energy = [*orders, use.order], energy - use.energy
    return [*orders, _without_one(battle, unit, foes, style)]


def legal_orders(battle: Battle, unit: Unit) -> Orders:
    legal: Orders = [EndTurn(), *_fixes(unit)]
    for salvo in attacks.legal(battle, unit):
        pushed = salvo._replace(area=_best_area(battle, unit, salvo), push=1)
        ways = (way for way in (salvo, pushed) if attacks.energy_cost(unit, way) <= unit.energy)
        legal += (_attack(unit, way) for way in ways)
    if unit.moved:
        return legal
    if battle.engage_of(unit):
        return [*legal, Disengage()]
    engaged = [foe for foe in battle.foes(unit) if foe.zone == unit.zone and battle.engage_of(foe)]
    legal += (Engage(foe.id) for foe in engaged)
    return [*legal, *map(Move, rounds.destinations(battle, unit))]


def best_picks(battle: Battle, question: Question) -> list[int]:
    if question.kind == "engage":
        return [movement.best_drag(battle, battle.units[question.unit], question)]
    places = battle.units[battle.agenda[0].target].locations
    keys = [option.key for option in question.options if option.key != REROLL]
    safest_first = sorted(keys, key=lambda i: (places[i].vital, -places[i].armour - places[i].left))
    if question.kind == "splash":
        return safest_first[: question.picks]
    return (
        [REROLL] if question.kind == "homing" and not places[keys[0]].vital else safest_first[-1:]
    )


def _foes_weighed(battle: Battle, unit: Unit, intent: Intent) -> list[Unit]:
    if len(foes := battle.foes(unit)) <= _FOES_WEIGHED:
        return foes
    steps, own = battle.steps(unit), unit.engage if battle.engage_of(unit) else 0
    foes.sort(
        key=lambda foe: (steps[foe.zone], (foe.engage if battle.engage_of(foe) else 0) != own)
    )
    return [
        foe for place, foe in enumerate(foes) if place < _FOES_WEIGHED or foe.id in intent.quarry
    ]


def _best_plan(
    battle: Battle,
    unit: Unit,
    foes: list[Unit],
    threats: list[Threat],
    intent: Intent,
    style: Style,
) -> _Plan | None:
    guns = [gun for gun in unit.arsenal.values() if unit.can_fire(gun)]
    dangers = {one.foe.id: one.volley.expected() * one.foe.actions for one in threats}
    own, best, best_appeal = appraisal.sturdiness(unit), None, 0.0
    for foe in foes:
        usable = [gun for gun in guns if not attacks.out_of_reach(battle, unit, foe, gun.gear)]
        if not usable:
            continue
        lead, left = appraisal.basic_lead(battle, unit, foe), appraisal.sturdiness(foe)
        priority = intent.weight(foe) * (10 + dangers.get(foe.id, 20)) ** style.menace
        priority /= left**style.finishing
        for gun in usable:
            salvo = attacks.Salvo(foe, gun)
            salvo = salvo._replace(area=_best_area(battle, unit, salvo, style))
            weight = _spread(battle, unit, salvo, style) / max(own, left)
            if weight <= 0 or foe.shielded_against == gun.gear.kind.family:
                continue
            volley = appraisal.volley(battle, unit, gun, foe, lead)
            stopped = appraisal.stopping(foe, gun.gear) if foe.defending else 0
            ways = budgeting.best_options(unit, salvo, volley, weight, stopped, style)
            worth = max(
                [worth - budgeting.energy_bar(unit, energy, style) / 2 for worth, energy, _ in ways]
            )
            worth = max(worth, ways[0][0] / 4)
            if (appeal := worth * max(own, left) * priority) > best_appeal:
                best, best_appeal = _Plan(volley, ways, worth, foe), appeal
    return best


def _spread(battle: Battle, unit: Unit, salvo: attacks.Salvo, style: Style) -> float:
    """By what to multiply a shot's worth, for whom else it may find and for what it uses up."""
    gear, factor = salvo.weapon.gear, 1.0
    if salvo.area or gear.type == "swarm":
        factor = len(_caught(battle, unit, salvo))
    elif attacks.is_blind(battle, unit, salvo.target, gear):
        members, intent = battle.engage_of(salvo.target), intent_of(battle, unit)
        factor = sum([1 if intent.may_harm(unit, one) else -2 for one in members]) / len(members)
    if gear.type == "melee":
        return factor * style.blade
    return (
        factor * (1 - style.ammo_worth) if gear.kind.magazine and not gear.kind.reload else factor
    )


def _move(
    battle: Battle,
    unit: Unit,
    plan: _Plan | None,
    threats: list[Threat],
    intent: Intent,
    style: Style,
) -> Order[Battle, Unit] | None:
    if errand := movement.for_the_goal(battle, unit, intent, plan.target if plan else None, style):
        return errand
    if plan:
        gain = 0 if plan.volley.gear.type == "melee" else plan.gain_from(HOUSE["broke_away"])
        return (
            Disengage()
            if movement.is_worth_breaking_away(battle, unit, gain, threats, style)
            else None
        )
    if battle.engage_of(unit) or (unit.manner == "coward" and not unit.guns):
        return None
    foes = [foe for foe in battle.foes(unit) if foe.id not in intent.spared]
    foes = [foe for foe in foes if not intent.place or foe.zone == unit.zone]
    return movement.approach(battle, unit, foes, style)


def _is_fixing_better(battle: Battle, unit: Unit, plan: _Plan, style: Style) -> bool:
    """Whether a weapon that is offline would do far more than the best that works."""
    if "fix" in style.shuns or not (fixable := rounds.fixable(unit)):
        return False
    lead = appraisal.basic_lead(battle, unit, plan.target)
    guns = (one for one in fixable if one.gear.is_weapon and one.shots_left != 0)
    best = max(
        (appraisal.heaviest(battle, unit, gun, plan.target, lead) for gun in guns),
        key=Volley.expected,
        default=None,
    )
    return best is not None and best.expected() > _WORTH_A_TURN * plan.volley.expected()


def _with_an_attack(unit: Unit, plan: _Plan, uses: list[budgeting.Use], style: Style) -> Orders:
    """It takes as many of the free orders as go best with some way to fire."""
    best, best_worth = (0, plan.ways[0]), -99.0
    for taken in range(len(uses) + 1):
        used, gained = sum([u.energy for u in uses[:taken]]), sum([u.worth for u in uses[:taken]])
        for way in plan.ways:
            if (energy := used + way[1]) <= unit.energy:
                worth = gained + way[0] - budgeting.energy_bar(unit, energy, style)
                if worth > best_worth:
                    best, best_worth = (taken, way), worth
    taken, (_, _, salvo) = best
    return [*(use.order for use in uses[:taken]), _attack(unit, salvo)]


def _without_one(battle: Battle, unit: Unit, foes: list[Unit], style: Style) -> Order[Battle, Unit]:
    if "fix" not in style.shuns and (fixes := _fixes(unit)):
        return fixes[0]
    allies = battle.allies(unit)
    within_reach = (
        foe for foe in foes if any(rounds.is_in_signal_range(battle, one, foe) for one in allies)
    )
    frailest_first = [foe.id for foe in sorted(within_reach, key=appraisal.sturdiness)]
    order: Order[Battle, Unit] = spot_or_pass(battle, unit, frailest_first, style)
    return order


def _attack(unit: Unit, salvo: attacks.Salvo) -> Attack:
    target, weapon, *_ = salvo
    return Attack(target.id, unit.key_of(weapon), salvo.area, salvo.extra, salvo.boost, salvo.push)


def _fixes(unit: Unit) -> list[Fix]:
    fixable = sorted(rounds.fixable(unit), key=lambda system: not system.gear.is_weapon)
    return [Fix(unit.systems.index(system)) for system in fixable]


def _best_area(battle: Battle, unit: Unit, salvo: attacks.Salvo, style: Style = STYLES[""]) -> str:
    """The widest that catches more than one foe, and no friend or foe to spare, or ""."""
    widest = "" if "area" in style.shuns else salvo.weapon.gear.widest
    for area in ("zone", "engage") if widest == "zone" else (widest,) if widest else ():
        if area == "engage" or not battle.engage_of(unit):
            caught = _caught(battle, unit, salvo._replace(area=area))
            intent = intent_of(battle, unit)
            if len(caught) > 1 and all(intent.may_harm(unit, other) for other in caught):
                return area
    return ""


def _caught(battle: Battle, unit: Unit, salvo: attacks.Salvo) -> list[Unit]:
    fire = attacks.firing(unit, salvo)
    return fire.caught(battle) if fire.area else [salvo.target]


AUTOPILOT = Autopilot[Battle, Unit](
    best_order=best_order, legal_orders=legal_orders, best_picks=best_picks
)
