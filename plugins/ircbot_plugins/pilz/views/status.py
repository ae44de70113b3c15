"""How a fight and its mecha stand, in words."""

from ircbot.engine import (
    MAIMED,
    numbered,
    players_intent,
    sentence,
    series,
    whereabouts,
)
from ircbot_plugins.pilz.rules import attacks, rounds
from ircbot_plugins.pilz.rules.state import SLOT, Battle, Location, System, Unit
from ircbot_plugins.pilz.sheets.types import PRIMARY


def look(battle: Battle, unit: Unit) -> str:
    steps, intent = battle.steps(unit), players_intent(battle, unit)

    def seen(foe: Unit) -> str:
        guns = weapons_on(battle, unit, foe)
        return intent.mark(foe) + where(battle, foe) + (f" ({', '.join(guns)})" if guns else "")

    alike: dict[str, list[str]] = {}
    for foe in sorted(
        battle.foes(unit), key=lambda foe: (foe.id not in intent.quarry, steps[foe.zone])
    ):
        alike.setdefault(seen(foe), []).append(foe.name)
    foes = (f"{name} {place}" for place, names in alike.items() for name in numbered(names))
    is_free = not (unit.moved or battle.engage_of(unit))
    exits = series(rounds.destinations(battle, unit), "or") if is_free else ""
    facts = [series(foes, most=6), exits and f"you can move to {exits}"]
    if intent.place:
        facts.append(f"the goal is {'here' if intent.place == unit.zone else intent.place}")
    view = "; ".join(filter(None, facts))
    return f"{unit.name} {where(battle, unit)}, energy {unit.energy}: {view}."


def weapons_on(battle: Battle, unit: Unit, foe: Unit) -> list[str]:
    guns = unit.arsenal.values()
    return [gun.name for gun in guns if not attacks.obstacle(battle, unit, foe, gun)]


def overview(battle: Battle) -> list[str]:
    return [f"Round {battle.round}.", *(glance(battle, unit) for unit in battle.standing())]


def glance(battle: Battle, unit: Unit) -> str:
    vitals = ", ".join(_location(at) for at in unit.locations if at.vital or not at.left)
    return f"{unit.name} {where(battle, unit)}: {vitals}."


def health(battle: Battle, unit: Unit) -> float:
    """The whole mecha's share of its armour and slots, or its worst vital part's if less."""

    def share(parts: list[Location]) -> float:
        full = sum(at.full_armour + at.slots * SLOT for at in parts)
        return sum(at.armour + at.left for at in parts if at.left) / full

    whole = min(share(unit.locations), MAIMED if unit.lost_parts else 1)
    return min(whole, *(share([at]) for at in unit.locations if at.vital))


def condition(battle: Battle, unit: Unit) -> list[str]:
    return [whereabouts(battle, unit, look), *scans(battle, unit)[:2]]


def scans(battle: Battle, unit: Unit) -> list[str]:
    gear = [*(gear_state(unit, system) for system in unit.systems), *defences(unit)]
    return [
        sentence(", ".join(map(_location, unit.locations))),
        sentence(", ".join(gear) or "no gear"),
        sentence(", ".join(f"{trait.title()} {unit.stats[trait]}" for trait in PRIMARY)),
    ]


def defences(unit: Unit) -> list[str]:
    active = {
        "point defence on": unit.defending,
        f"{unit.shield} shield": unit.shielded_against,
        "knocked down": unit.down,
        "jammed": unit.jammed,
        "caught": unit.caught,
        "braced": unit.braced,
    }
    return [name for name, holds in active.items() if holds]


def where(battle: Battle, unit: Unit) -> str:
    return f"in {unit.zone}" + (f" Engage {unit.engage}" if battle.engage_of(unit) else "")


def _location(location: Location) -> str:
    if not location.left:
        return f"{location.name} destroyed"
    return f"{location.name} {location.armour} armour over {location.left} HP"


def gear_state(unit: Unit, system: System) -> str:
    if not unit.works(system):
        return f"{system.name} {'offline' if unit.locations[system.location].left else 'lost'}"
    shots = system.shots_left if system.gear.is_weapon else None
    notes = ["reloading" if system.reloading else f"{shots} left"] if shots is not None else []
    if system.charges:
        notes.append(f"charge {system.charges}")
    return system.name + (f" ({', '.join(notes)})" if notes else "")
