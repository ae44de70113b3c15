"""The words for each event and question."""

from ircbot.engine import (
    Event,
    Moved,
    Narrator,
    Question,
    Throw,
    health_in_words,
    plural,
    show_faces,
)
from ircbot_plugins.mechastellar.rules import attacks, orders, rounds
from ircbot_plugins.mechastellar.rules.state import Battle, Unit
from ircbot_plugins.mechastellar.views.status import condition, glance, look, overview, place, scans


def narrate(event: Event) -> str:
    match event:
        case rounds.OrderSet():
            return f"Order: {', '.join(unit.name for unit in event.order)}."
        case orders.Aimed():
            return f"{event.unit.name} takes aim."
        case attacks.Defended():
            return _defended(event)
        case attacks.Rerolled():
            faces = show_faces(event.faces)
            return f"{event.unit.name} rerolls {faces}, and stops {event.saved} more."
        case attacks.Outcome():
            return _outcome(event)
    return event.sentence()


def brief(event: Event) -> str:
    match event:
        case Moved():
            return event.brief()
        case attacks.Defended() | attacks.Rerolled():
            return ""
        case attacks.Outcome(victim=None):
            return f"{event.attacker.name} misses {event.target.name}."
        case attacks.Outcome(overpowered=True):
            return f"{event.target.name} overpowers {event.attacker.name} for {event.damage}."
        case attacks.Outcome():
            return f"{event.attacker.name} hits {event.target.name} for {event.damage}."
    return narrate(event)


def ask(battle: Battle, question: Question) -> str:
    unit = battle.units[question.unit]
    if question.kind == "reroll":
        step = battle.agenda[0]
        coming = f"{plural(step.threats - step.stopped, 'hit')} of {step.damage_each(battle)[0]}"
        return f"{coming} to come, and {plural(unit.figures.rerolls, 'reroll')} left. Use any?"
    return f"{look(battle, unit, most=2)} {'Attack or pass?' if unit.moved else 'Orders?'}"


def hint(battle: Battle, unit: Unit) -> str:
    return (
        "" if unit.moved else "Type !move toward NAME, !move away or !aim, then ; attack or ; pass."
    )


def melee_faces(throw: Throw, dice: int) -> str:
    """`[1,7,9] rerolling [8] 3 hits`."""
    again = f" rerolling {show_faces(throw.faces[dice:])}" if throw.faces[dice:] else ""
    return f"{show_faces(throw.faces[:dice])}{again} {plural(throw.value, 'hit')}"


def _defended(event: attacks.Defended) -> str:
    attacker, target, faces = event.attacker, event.target, show_faces(event.faces)
    opening = f"#{event.action} {attacker.name}'s {event.weapon.name}"
    if not event.attack:
        return f"{opening}: {target.name} evades on {event.needs}+ {faces}."
    hits = _needing(attacker, attacker.figures.melee_target) + melee_faces(event.attack, event.dice)
    blocks = f"{_needing(target, event.needs)}{faces} {plural(event.successes, 'block')}"
    return f"{opening}: {hits}, against {target.name}'s {blocks}."


def _needing(unit: Unit, melee_target: int) -> str:
    return "" if unit.is_secret else f"{melee_target}+ "


def _outcome(event: attacks.Outcome) -> str:
    if not event.victim:
        return "Swords lock." if event.melee and not event.hits else "No damage."
    left = f"{event.damage} damage, {event.hp} HP left"
    if event.victim.is_secret:
        left = f"{event.damage} damage, {health_in_words(event.hp / event.victim.figures.hp)}"
    if event.overpowered:
        return f"{event.victim.name} is overpowered: {left}."
    return f"{plural(event.hits, 'hit')} on {event.victim.name}: {left}."


NARRATOR = Narrator[Battle, Unit](
    narrate=narrate,
    brief=brief,
    ask=ask,
    hint=hint,
    overview=overview,
    condition=condition,
    glance=glance,
    scans=scans,
    place=place,
)
