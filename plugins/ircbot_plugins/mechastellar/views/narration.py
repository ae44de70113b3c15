"""The words for each event and question."""

from ircbot.engine import (
    Event,
    Flourishes,
    Moved,
    Narrator,
    Question,
    Throw,
    data_file,
    health_in_words,
    in_turn,
    plural,
    show_faces,
    strikes,
)
from ircbot_plugins.mechastellar.rules import attacks, orders, rounds
from ircbot_plugins.mechastellar.rules.state import Battle, Unit
from ircbot_plugins.mechastellar.views.status import (
    condition,
    glance,
    overview,
    place,
    prompt,
    scans,
)

_FLOURISHES = data_file("ircbot_plugins.mechastellar", "flourishes", Flourishes)


def narrate(event: Event) -> str:
    match event:
        case rounds.OrderSet():
            return f"Order: {in_turn(unit.name for unit in event.order)}."
        case orders.Aimed():
            return f"{event.unit.name} takes aim."
        case attacks.Outcome():
            return _outcome(event)
    return event.sentence()


def brief(event: Event) -> str:
    match event:
        case Moved():
            return event.brief()
        case attacks.Outcome(victim=None):
            return f"{event.attacker.name} misses {event.target.name}."
        case attacks.Outcome() if event.victim is event.attacker:
            return f"{event.target.name} overpowers {event.attacker.name} for {event.damage}."
        case attacks.Outcome():
            return f"{event.attacker.name} hits {event.target.name} for {event.damage}."
    return narrate(event)


def ask(battle: Battle, question: Question) -> str:
    unit = battle.units[question.unit]
    if question.kind == "reroll":
        step = battle.agenda[0]
        source = (
            f"#{step.action} {battle.units[step.attack.attacker].name}'s {step.attack.weapon.name}"
        )
        coming = f"{plural(step.threats - step.stopped, 'hit')} of {step.damage_each(battle)[0]}"
        left = plural(unit.figures.rerolls, "reroll")
        return f"{source} has {coming} to come, and you have {left} left. Use any?"
    return f"{prompt(battle, unit)} {'Attack or pass?' if unit.moved else 'Orders?'}"


def hint(battle: Battle, unit: Unit) -> str:
    return (
        "" if unit.moved else "Type !move SQUARE, !close, !open or !aim, then ; attack or ; pass."
    )


def melee_faces(throw: Throw, dice: int) -> str:
    """`[1,7,9] rerolling [8] 3 hits`."""
    again = f" rerolling {show_faces(throw.faces[dice:])}" if throw.faces[dice:] else ""
    return f"{show_faces(throw.faces[:dice])}{again} {plural(throw.value, 'hit')}"


def _outcome(event: attacks.Outcome) -> str:
    attacker, target, hits = event.attacker.name, event.target.name, event.threats - event.stopped
    verb = "hits" if hits > 0 else "misses" if not event.weapon.melee else "is blocked by"
    text = f"#{event.action} {strikes(attacker, event.weapon.name, verb, target)}"
    if event.weapon.melee:
        text += f", {event.threats} v {event.stopped}"
    else:
        text += f", {hits} of {event.threats} times" * (hits > 0 and event.threats > 1)
        text += f" (evade {event.needs}+)"
    if event.rerolls:
        text += f", after {plural(event.rerolls, 'reroll')}"
    if not (victim := event.victim):
        return f"{text}: swords lock." if event.weapon.melee and not hits else f"{text}."
    harm = f"{event.damage} damage"
    if event.hp:
        share = event.hp / victim.figures.hp
        harm += f", {health_in_words(share) if victim.is_secret else f'{event.hp} HP left'}"
    if victim is event.attacker:
        return f"{text}. {attacker} is overpowered: {harm}."
    is_critical = event.hp and hits > 2 and not event.stopped
    flourish = _FLOURISHES.critical(hits + event.needs + victim.id) if is_critical else ""
    return f"{text}: {harm}. {flourish}".strip()


NARRATOR = Narrator[Battle, Unit](
    narrate=narrate,
    brief=brief,
    flourishes=_FLOURISHES,
    ask=ask,
    hint=hint,
    overview=overview,
    condition=condition,
    glance=glance,
    scans=scans,
    place=place,
)
