"""The words for each event and question."""

from msgspec.structs import replace

from ircbot.engine import (
    Event,
    Flourishes,
    Narrator,
    Question,
    Roll,
    data_file,
    series,
    strikes,
)
from ircbot_plugins.pilz.rules import attacks, damage, rounds
from ircbot_plugins.pilz.rules.state import Battle, Unit, beats
from ircbot_plugins.pilz.views.status import condition, glance, look, overview, scans, where

_FLOURISHES = data_file("ircbot_plugins.pilz", "flourishes", Flourishes)
_DEEDS = {
    "move": "moves to {}",
    "crawl": "spends its turn crawling to {}",
    "get up": "spends its move getting up",
    "lock True": "locks radar on {}",
    "lock False": "fails to lock on",
    "jam True": "jams {}",
    "jam False": "fails to jam {}",
    "drag": "takes the Engage to {}",
    "charge": "charges the {}",
    "point defence": "turns point defence {}",
    "enter True": "enters the Engage",
    "enter False": "fails to enter the Engage",
    "leave True": "breaks out of the Engage",
    "leave False": "fails to break away",
    "shield True": "tunes the shield against {} weapons",
    "shield False": "fails to tune the shield",
    "fix True": "brings the {} back online",
    "fix False": "fails to fix the {}",
}
#: They cost no action, and change nothing.
_TRIFLES = ("lock False", "jam False", "shield False")
_MOST_TOTALS = 2
_MOST_PARTS = 3


def narrate(event: Event) -> str:
    match event:
        case rounds.Did():
            totals = " v ".join(
                str(roll.total) for roll in event.rolls if event.deed not in _TRIFLES
            )
            deed = _DEEDS[event.deed].format(event.what)
            return f"{event.unit.name} {deed}" + (f" ({totals})." if totals else ".")
        case attacks.Fired():
            (foe, rolls), *others = event.rolls
            first = strikes(event.unit.name, event.weapon, _verb(rolls), foe.name) + _totals(rolls)
            results = series(
                [first, *(f"{_verb(of)} {one.name}{_totals(of)}" for one, of in others)]
            )
            engaged = " They are now in an Engage." if event.engaged else ""
            return f"#{event.action} {results}.{engaged}"
        case damage.Shielded():
            return f"{event.target.name}'s shield stops it."
        case damage.Damaged():
            return _damaged(event)
    return event.sentence()


def brief(event: Event) -> str:
    match event:
        case rounds.Did() if event.deed in (*_TRIFLES, "shield True"):
            return ""
        case rounds.Did():
            return narrate(replace(event, rolls=()))
        case attacks.Fired():
            results = (f"{_verb(r)} {foe.name}" for foe, r in event.rolls)
            return f"{event.unit.name} {series(results)}."
        case damage.Damaged(tally=tally):
            lost = f"; {series(tally.destroyed)} destroyed" if tally.destroyed else ""
            return f"{event.target.name} takes {sum(tally.dealt.values())}{lost}."
    return narrate(event)


def ask(battle: Battle, question: Question) -> str:
    unit, step = battle.units[question.unit], battle.agenda[0]
    if question.kind == "turn":
        return f"{look(battle, unit)} {'Attack or pass?' if unit.moved else 'Orders?'}"
    if question.kind == "engage":
        return f"You control the Engage ({step.totals[0]} v {step.totals[1]}). Where does it go?"
    if question.kind == "splash":
        return f"Your {unit.locations[step.location].name} is hit. Where does the splash go?"
    return f"Where does it land on {battle.units[step.target].name}?"


def hint(battle: Battle, unit: Unit) -> str:
    if battle.engage_of(unit):
        return "" if unit.moved else "Type !attack, !disengage or !pass."
    return "" if unit.moved else "Type !move ZONE or !close, then ; attack or ; pass."


def _hits(rolls: list[tuple[Roll, Roll]]) -> int:
    return sum(beats(attack.total, evasion.total) for attack, evasion in rolls)


def _verb(rolls: list[tuple[Roll, Roll]]) -> str:
    return "hits" if _hits(rolls) else "misses"


def _totals(rolls: list[tuple[Roll, Roll]]) -> str:
    hits = _hits(rolls)
    times = f", {hits} of {len(rolls)} times" if hits and len(rolls) > 1 else ""
    totals = ", ".join(f"{attack.total} v {evasion.total}" for attack, evasion in rolls)
    shown = f" ({totals})" if len(rolls) <= _MOST_TOTALS else ""
    return times + shown


def _damaged(event: damage.Damaged) -> str:
    tally = event.tally
    dealt = series(f"{amount} on the {name}" for name, amount in tally.dealt.items())
    if len(tally.dealt) > _MOST_PARTS:
        dealt = f"{sum(tally.dealt.values())} across {len(tally.dealt)} parts"
    verb = "loses armour:" if event.grazed else "takes"
    facts = {
        f"{event.target.name} {verb} {dealt or 'nothing'}": True,
        f"point defence stopped {tally.intercepted}": tally.intercepted,
        f"{series(tally.destroyed)} destroyed": tally.destroyed,
        f"{series(tally.offline)} offline": tally.offline,
        f"{series(tally.saved)} kept running": tally.saved,
        "knocked down": tally.knocked_down and not event.target.wrecked,
    }
    text = "; ".join(fact for fact, holds in facts.items() if holds)
    if tally.destroyed and not event.target.wrecked:
        return f"{text}. {_FLOURISHES.critical(sum(tally.dealt.values()) // 10)}"
    return f"{text}."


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
    place=where,
)
