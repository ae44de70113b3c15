"""The words for each event and question."""

from ircbot.engine import (
    Event,
    Flourishes,
    Moved,
    Narrator,
    Question,
    data_file,
    health_in_words,
    strikes,
)
from ircbot_plugins.srw.rules import attacks, orders
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.views.status import (
    condition,
    glance,
    overview,
    place,
    prompt,
    scans,
)

_FLOURISHES = data_file("ircbot_plugins.srw", "flourishes", Flourishes)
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
    return f"{prompt(battle, unit)} {'Attack or pass?' if unit.moved else 'Orders?'}"


def hint(battle: Battle, unit: Unit) -> str:
    return "" if unit.moved else _HINT


def _attacked(event: attacks.Attacked) -> str:
    roll, target = event.roll, event.target
    verb = "misses" if event.result in ("misses", "flash") else "hits"
    text = f"#{roll.action} {strikes(roll.who, event.weapon, verb, target.name)}"
    if event.is_counter:
        text = f"#{roll.action} {roll.who} counters: the {event.weapon} {verb} {target.name}"
    if event.result == "flash":
        return f"{text}, who had Flash."
    text += f", rolling {roll.total}" if target.is_secret else f", {roll.total} v {event.defence}"
    if event.is_bullseye:
        text += ", by Bullseye"
    if event.result == "crits":
        text += ", a critical"
    elif roll.faces[0] in (1, 20) and not event.is_bullseye:
        text += f", a natural {roll.faces[0]}"
    if event.result == "misses":
        return f"{text}."
    if event.result == "crits" and not event.is_fatal:
        return f"{text}: {_harm(event)}. {_FLOURISHES.critical(event.damage)}"
    return f"{text}: {_harm(event)}."


def _harm(event: attacks.Attacked) -> str:
    harm, target = f"{event.damage} damage", event.target
    if not event.is_fatal:
        share = event.hp / target.stats["hp"]
        harm += f", {health_in_words(share) if target.is_secret else f'{event.hp} HP left'}"
    for amount, kind in ((event.lethal, "lethal"), (event.non_lethal, "non-lethal")):
        harm += f"; {amount} {kind} to the pilot" if amount else ""
    return harm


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
