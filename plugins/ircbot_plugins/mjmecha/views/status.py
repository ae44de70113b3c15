"""How a fight and its machines stand, in words."""

from ircbot.engine import sentence, series
from ircbot_plugins.mjmecha.rules import modifiers
from ircbot_plugins.mjmecha.rules.state import Battle, Unit
from ircbot_plugins.mjmecha.sheets.machine import Part, Section, reach
from ircbot_plugins.mjmecha.sheets.tables import Range
from ircbot_plugins.mjmecha.sheets.types import STATS


def overview(battle: Battle) -> list[str]:
    standing = sorted(battle.standing(), key=lambda unit: unit.place)
    terrain = "" if battle.terrain == "none" else f", {battle.terrain} terrain"
    units = (glance(battle, unit) for unit in standing)
    if len(standing) == 2:
        bracket = Range(battle.range(*standing)).label
        return [f"Round {battle.round}, {bracket} range{terrain}.", *units]
    return [f"Round {battle.round}{terrain}.", *units, "!status NAME shows ranges and weapons."]


def glance(battle: Battle, unit: Unit) -> str:
    if len(battle.standing()) == 2:
        return f"{unit.name}: {_weapons(unit)}; {_harm_in_brief(unit)}."
    return f"{unit.name}: {_harm_in_brief(unit)}, {place(battle, unit)}."


def place(battle: Battle, unit: Unit) -> str:
    foe = min(battle.foes(unit), key=lambda foe: battle.range(unit, foe), default=None)
    return f"{Range(battle.range(unit, foe)).label} to {foe.name}" if foe else ""


def condition(battle: Battle, unit: Unit) -> list[str]:
    gone = f" is out ({unit.out})" if unit.out else ""
    foes = [] if unit.out else battle.foes(unit)
    boosts = [f"{boost.label} {boost.amount:+} {boost.roll}".strip() for boost in unit.boosts]
    facts = [f"evasion {sum(modifiers.evasion(battle, unit).values())}", *stance(unit), *boosts]
    riposte = "" if unit.riposte_on is None else battle.units[unit.riposte_on].name
    return [
        f"{unit.name} in {unit.machine.name}{gone}: {', '.join(facts)}.",
        _ranges(battle, unit, foes),
        f"Weapons: {_weapons(unit)}.",
        f"Destiny {unit.destiny}." if unit.destiny else "",
        riposte and f"A riposte is ready for {riposte}.",
        *(sentence(section_state(section)) for section in unit.machine.sections),
    ]


def scans(battle: Battle, unit: Unit) -> list[str]:
    armour = ", ".join(f"{one.name} {one.armour}" for one in unit.machine.condition.standing)
    evasion = sum(modifiers.evasion(battle, unit).values())
    stats = ", ".join(f"{stat.title()} {getattr(unit.pilot, stat)}" for stat in STATS)
    return [f"Evasion {evasion}; armour: {armour}.", f"Weapons: {_weapons(unit)}.", f"{stats}."]


def stance(unit: Unit) -> list[str]:
    return [f"{name} {n}" for name, n in (("parry", unit.parry), ("turn", unit.turn)) if n]


def section_state(section: Section) -> str:
    if section.destroyed:
        return f"{section.name} destroyed"
    armour = str(section.armour) + (
        f"/{section.durability}" if section.armour != section.durability else ""
    )
    troubles = [
        f"{part.name} {state}" for part in section.parts if (state := part_state(section, part))
    ]
    if section.disabled:
        troubles.append("disabled")
    return f"{section.name} armour {armour}" + (f" ({', '.join(troubles)})" if troubles else "")


def part_state(section: Section, part: Part) -> str:
    """What is wrong with a part, or ""."""
    if not part.left:
        return "destroyed"
    points = [f"{part.left}/{part.points}"] if part.lost and not section.dropped(part) else []
    return series(points + part_troubles(section, part))


def part_troubles(section: Section, part: Part) -> list[str]:
    """All but its lost points."""
    if section.dropped(part):
        return ["dropped"]
    states = {
        "off for good": part.shut_down_for_good,
        "shut down": part.shut_down and not part.shut_down_for_good,
        "jammed": part.jammed,
        "sabotaged": part.sabotage,
    }
    return [state for state, holds in states.items() if holds]


def _weapons(unit: Unit) -> str:
    mounts = unit.machine.condition.mounts.values()
    listed = ", ".join(f"{mount.weapon.name} ({reach(mount.weapon)})" for mount in mounts)
    return listed if unit.machine.condition.is_armed else f"no weapon works, but it can {listed}"


def _harm_in_brief(unit: Unit) -> str:
    sections = unit.machine.sections
    lost = series(one.name for one in sections if one.destroyed)
    hit = series(
        one.name
        for one in sections
        if not one.destroyed
        and (one.armour < one.durability or any(part_state(one, part) for part in one.parts))
    )
    return (
        ", ".join(filter(None, (lost and f"{lost} lost", hit and f"hit in the {hit}"))) or "unhurt"
    )


def _ranges(battle: Battle, unit: Unit, foes: list[Unit]) -> str:
    by_bracket: dict[int, list[str]] = {}
    for foe in sorted(foes, key=lambda foe: battle.range(unit, foe)):
        by_bracket.setdefault(battle.range(unit, foe), []).append(foe.name)
    return " ".join(f"{Range(at).label}: {', '.join(names)}." for at, names in by_bracket.items())
