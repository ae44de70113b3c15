"""The words for each event and question."""

from ircbot.engine import (
    Event,
    Moved,
    Narrator,
    Question,
    health_in_words,
)
from ircbot_plugins.srw.rules import attacks, orders
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.views.status import (
    condition,
    glance,
    look,
    overview,
    place,
    scans,
)

_HINT = "Type !attack, or !close; pass. First, for free: !defend evade or counter, and !cast."
_DEEDS = {
    "fly": "takes off",
    "land": "lands",
    "transform": "changes to {}",
    "transfer": "gives {} EN to {}",
    "stance": "will {}",
    "cast": "casts {} ({} SP left)",
}


def narrate(event: Event) -> str:
    match event:
        case orders.Did(deed="cast", unit=Unit(is_secret=True)):
            return f"{event.unit.name} casts {event.details[0]}."
        case orders.Did():
            return f"{event.unit.name} {_DEEDS[event.deed].format(*event.details)}."
        case attacks.Attacked():
            return _attacked(event)
    return event.sentence()


def brief(event: Event) -> str:
    match event:
        case Moved():
            return event.brief()
        case attacks.Attacked(result="hits" | "crits"):
            return f"{event.roll.who} hits {event.target.name} for {event.damage}."
        case attacks.Attacked():
            return f"{event.roll.who} misses {event.target.name}."
    return narrate(event)


def ask(battle: Battle, question: Question) -> str:
    if question.kind == "counter":
        return f"Counterattack {battle.units[battle.agenda[0].target].name} with what?"
    unit = battle.units[question.unit]
    return f"{look(battle, unit, most=2)} {'Attack or pass?' if unit.moved else 'Orders?'}"


def hint(battle: Battle, unit: Unit) -> str:
    return "" if unit.moved else _HINT


def _attacked(event: attacks.Attacked) -> str:
    roll, target = event.roll, event.target.name
    opening = f"#{roll.action} {roll.who}'s {event.weapon}"
    if event.kind == attacks.COUNTER:
        opening = f"#{roll.action} {roll.who} counters: the {event.weapon}"
    totals, left = f"{roll.total} v {event.defence}", f"{event.hp} HP left"
    if event.target.is_secret:
        totals, left = f"with {roll.total}", health_in_words(event.hp / event.target.stats["hp"])
    if event.result == "flash":
        return f"{opening} misses {target}, who had Flash."
    natural = f", a natural {roll.faces[0]}" if roll.faces[0] in (1, 20) else ""
    if event.result == "misses":
        return f"{opening} misses {target}, {totals}{natural}."
    harm = f"{event.damage} damage, {left}"
    for amount, kind in ((event.lethal, "lethal"), (event.non_lethal, "non-lethal")):
        harm += f"; {amount} {kind} to the pilot" if amount else ""
    critical = ", a critical" if event.result == "crits" else natural
    return f"{opening} hits {target}, {totals}{critical}: {harm}."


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
