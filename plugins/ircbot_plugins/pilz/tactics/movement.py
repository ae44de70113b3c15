"""Where the autopilot goes: between zones, and into and out of an Engage."""

from ircbot.engine import Intent, Question, intent_of
from ircbot_plugins.pilz.rules import rounds
from ircbot_plugins.pilz.rules.orders import Disengage, Engage, Move
from ircbot_plugins.pilz.rules.state import Battle, Unit
from ircbot_plugins.pilz.sheets.tables import HOUSE
from ircbot_plugins.pilz.sheets.zones import steps_from
from ircbot_plugins.pilz.tactics import appraisal
from ircbot_plugins.pilz.tactics.budgeting import Threat
from ircbot_plugins.pilz.tactics.style import Style


def for_the_goal(
    battle: Battle, unit: Unit, intent: Intent, target: Unit | None, style: Style
) -> Disengage | Engage | Move | None:
    """`target` is whom it would attack from here."""
    is_pinned = bool(battle.engage_of(unit))
    quarry = [foe for foe in battle.foes(unit) if foe.id in intent.quarry]
    if intent.place:
        must_go = intent.place != unit.zone
    else:
        is_with_one = is_pinned and any(foe.engage == unit.engage for foe in quarry)
        must_go = bool(quarry) and not is_with_one and not (target and target.id in intent.quarry)
    if not must_go:
        return None
    if is_pinned:
        return None if "disengage" in style.shuns else Disengage()
    return (
        _toward(battle, unit, intent.place)
        if intent.place
        else approach(battle, unit, quarry, style)
    )


def is_worth_breaking_away(
    battle: Battle, unit: Unit, gain: float, threats: list[Threat], style: Style
) -> bool:
    """`gain` is what that would add to its attack."""
    if "disengage" in style.shuns or not battle.engage_of(unit):
        return False
    ours, theirs = (
        sum((one.terms("piloting") | rounds.dash(one)).values())
        for one in rounds.Cross(unit.id, 0).rivals(battle)
    )
    chance = appraisal.chance_to_beat(ours - theirs)
    risk = sum(
        (one.volley.expected(-HOUSE["caught"]) - one.volley.expected()) * one.weight
        for one in threats
    )
    return style.breaking * chance * gain > (1 - chance) * risk


def approach(battle: Battle, unit: Unit, foes: list[Unit], style: Style) -> Engage | Move | None:
    """The nearest of them, and of those the nearest to a wreck."""
    if not foes:
        return None
    steps = battle.steps(unit)
    foe = min(foes, key=lambda foe: (steps[foe.zone], appraisal.sturdiness(foe)))
    if foe.zone != unit.zone:
        return _toward(battle, unit, foe.zone)
    return Engage(foe.id) if battle.engage_of(foe) and "engage" not in style.shuns else None


def best_drag(battle: Battle, unit: Unit, question: Question) -> int:
    """It stays, unless it has a zone to get to."""
    intent, zones = intent_of(battle, unit), [unit.zone, *battle.zones[unit.zone]]
    if not intent.place:
        return 0
    steps = steps_from(battle.zones, intent.place)
    return min((option.key for option in question.options), key=lambda key: steps[zones[key]])


def _toward(battle: Battle, unit: Unit, zone: str) -> Move:
    steps = steps_from(battle.zones, zone)
    return Move(min(rounds.destinations(battle, unit), key=steps.__getitem__))
