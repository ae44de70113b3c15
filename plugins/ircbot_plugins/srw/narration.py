"""The words for events, questions and status."""

from ircbot.engine import (
    Event,
    Moved,
    Narrator,
    Question,
    distance,
    initiative_order,
    sentence,
    series,
    square_name,
    whereabouts,
)
from ircbot_plugins.srw import combat, rounds, weapons
from ircbot_plugins.srw.state import Battle, Unit

_DEEDS = {
    "fly": "takes off",
    "land": "lands",
    "transform": "changes to {}",
    "transfer": "gives {} EN to {}",
    "cast": "casts {} ({} SP left)",
}


def tell(event: Event) -> str:
    match event:
        case rounds.RoundBegan():
            order = f" Initiative: {initiative_order(event.newcomers)}." if event.newcomers else ""
            return f"Round {event.round}.{order}"
        case Moved():
            return event.sentence()
        case rounds.Did():
            return f"{event.unit.name} {_DEEDS[event.deed].format(*event.details)}."
        case combat.Attacked():
            return _attacked(event)
    raise TypeError(f"No words for {event!r}")


def ask(battle: Battle, question: Question) -> str:
    if question.kind == "counter":
        return f"Counterattack {battle.units[battle.agenda[0].target].name} with what?"
    unit = battle.units[question.unit]
    return f"{look(battle, unit)} {'Attack or pass?' if unit.moved else 'Orders?'}"


def look(battle: Battle, unit: Unit) -> str:
    def weapons_on(foe: Unit) -> list[str]:
        usable = (w for w in unit.weapons if not combat.obstacle(battle, unit, foe, w))
        return [weapon.name + _allies_under(battle, unit, foe, weapon) for weapon in usable]

    where = f"{_where(battle, unit)}, Move {unit.mobility}, EN {unit.en}, SP {unit.sp}"
    view = f"{where}: {battle.view(unit, weapons_on)}." if battle.foes(unit) else f"{where}."
    near = [o for o in battle.occupants() if o.out and distance(unit.at, o.at) <= unit.mobility]
    return f"{view} {_wrecks(near[:3])}".strip()


def hint(battle: Battle, unit: Unit) -> str:
    return "" if unit.moved else "Type !attack, or !move toward NAME; pass. See also !help cast."


def overview(battle: Battle) -> list[str]:
    units = (f"{_where(battle, u)}, {u.hp}/{u.stats['hp']} HP." for u in battle.standing())
    return [f"Round {battle.round}.", *units, _wrecks([o for o in battle.occupants() if o.out])]


def condition(battle: Battle, unit: Unit) -> list[str]:
    pilot = f"pilot {unit.pilot_hp}/{unit.stats['pilot hp']}"
    facts = [f"{unit.hp}/{unit.stats['hp']} HP", f"morale {unit.morale}", pilot, *unit.spirits]
    return [
        whereabouts(battle, unit, look),
        sentence(", ".join(facts)),
        *(sentence(f"{weapon.name}: {weapons.figures(weapon)}") for weapon in unit.weapons),
    ]


def _wrecks(units: list[Unit]) -> str:
    listed = ", ".join(f"{unit.name} on {square_name(unit.at)}" for unit in units)
    return listed and f"Disabled: {listed}."


def _allies_under(battle: Battle, unit: Unit, foe: Unit, weapon: weapons.Weapon) -> str:
    facing = combat.best_facing(battle, unit, foe, weapon)
    under = combat.caught(battle, unit, weapon, facing) if facing else []
    allies = series(other.name for other in under if other.side == unit.side)
    return allies and f" which also hits {allies}"


def _where(battle: Battle, unit: Unit) -> str:
    return f"{unit.name} on {square_name(unit.at)} ({battle.terrain(unit)})"


def _attacked(event: combat.Attacked) -> str:
    roll, target = event.roll, event.target.name
    opening, totals = f"#{roll.mark} {roll.who}'s {event.weapon}", f"{roll.total} v {event.defence}"
    if event.result == "flash":
        return f"{opening} misses {target}, who had Flash."
    natural = f", a natural {roll.faces[0]}" if roll.faces[0] in (1, 20) else ""
    if event.result == "misses":
        return f"{opening} misses {target}, {totals}{natural}."
    harm = f"{event.damage} damage, {event.hp} HP left"
    if event.pilot_damage:
        harm += f"; {event.pilot_damage} {'lethal' if event.lethal else 'non-lethal'} to the pilot"
    critical = ", a critical" if event.result == "crits" else natural
    return f"{opening} hits {target}, {totals}{critical}: {harm}."


NARRATOR = Narrator[Battle, Unit](
    tell=tell, ask=ask, hint=hint, overview=overview, condition=condition
)
