"""How each kind of sheet is checked and shown."""

from collections import Counter

from ircbot.engine import Flaw, Kind, Sheet, Shelf, fold, plural, sentence, series
from ircbot_plugins.mjmecha.sheets import growth, hangar, legality
from ircbot_plugins.mjmecha.sheets.catalogue import COMPONENTS, catalogue, check_part
from ircbot_plugins.mjmecha.sheets.machine import Part, Section, assemble, reach
from ircbot_plugins.mjmecha.sheets.types import (
    MECHA_ALIASES,
    PILOT_ALIASES,
    STATS,
    CataloguePart,
    Mecha,
    Pilot,
    Weapon,
)


def _check_pilot(pilot: Pilot, shelf: Shelf) -> None:
    pilot.aptitudes = {fold(name): bonus for name, bonus in pilot.aptitudes.items()}
    if pilot.mecha:
        pilot.mecha = shelf.require(Mecha, pilot.mecha, "mecha").name


def _check_mecha(mecha: Mecha, shelf: Shelf) -> None:
    if not mecha.parts:
        legality.check_components(mecha)
        return
    if mecha.component or mecha.weapon or mecha.gives() or mecha.strain or mecha.ship:
        raise Flaw("parts", "A mecha made of parts has no other field but its name.")
    hangar.tidy(mecha, shelf)
    legality.check_components(hangar.spelled_out(mecha, shelf))


def _mecha_of(pilot: Pilot, shelf: Shelf) -> list[Sheet]:
    mecha = shelf.get(Mecha, pilot.mecha)
    return [mecha] if mecha else []


def pilot_summary(pilot: Pilot) -> str:
    stats = ", ".join(f"{stat.title()} {getattr(pilot, stat)}" for stat in STATS)
    traits = [pilot.habitat, *pilot.perks, "mook" if pilot.mook else ""]
    traits += [f"{name} {bonus:+}" for name, bonus in pilot.aptitudes.items()]
    if pilot.actions > 1:
        traits.append(f"{pilot.actions} attacks a round")
    if pilot.mbp is not None and not pilot.unlimited:
        traits.append(f"{pilot.mbp} MBP")
    return (
        "; ".join(filter(None, (f"{pilot.name}: {stats}", ", ".join(filter(None, traits))))) + "."
    )


def describe_pilot(pilot: Pilot, shelf: Shelf) -> list[str]:
    mecha = shelf.get(Mecha, pilot.mecha)
    return [
        pilot_summary(pilot),
        f"Lifepath: {', '.join(pilot.lifepath)}." if pilot.lifepath else "",
        growth.still_to_spend(pilot),
        f"Salvaged, and so free: {series(pilot.salvaged)}." if pilot.salvaged else "",
        f"Notes: {pilot.notes}" if pilot.notes else "",
        *(describe_mecha(mecha, shelf) if mecha else ["No mecha yet."]),
    ]


def describe_mecha(mecha: Mecha, shelf: Shelf) -> list[str]:
    machine = assemble(hangar.spelled_out(mecha, shelf))
    strain = machine.strain + sum(section.strain for section in machine.sections)
    figures = _bonuses(machine.condition.attributes | {"strain": strain}, "") or "no bonuses"
    cost = f" ({hangar.cost(mecha, shelf)} MBP)" if mecha.parts else ""
    parts = [part for section in machine.sections for part in section.parts]
    return [
        f"{mecha.name}{cost}: {figures}.",
        *(
            sentence(f"{section.name}, armour {section.armour}: {_parts(section)}")
            for section in machine.sections
        ),
        *(sentence(f"{part.name}: {_weapon(part.weapon)}") for part in parts if part.weapon),
    ]


def describe_part(part: CataloguePart, shelf: Shelf) -> list[str]:
    inside = [
        " ".join(
            filter(
                None, (s.name or s.kind, str(s.points) if s.points > 1 else "", _bonuses(s.gives()))
            )
        )
        for s in part.subsystems
    ]
    facts = [
        f"armour {part.durability}, {part.slots} slots" if part.type in COMPONENTS else "",
        *inside,
        _bonuses(part.gives() | {"strain": part.strain}),
        _weapon(part.weapon) if part.weapon else "",
        "needs a hand" if part.handheld else "",
        f"only with {part.requires}" if part.requires else "",
    ]
    return [f"{part.name}, {part.mbp} MBP: {', '.join(filter(None, facts))}.", part.about]


def part_in_brief(part: CataloguePart) -> str:
    figures = part_figures(part)
    return f"{part.name} {part.mbp}" + (f" ({figures})" if figures else "")


def part_figures(part: CataloguePart) -> str:
    """Those that tell it from others of its type."""
    gives = Counter(part.gives())
    for subsystem in part.subsystems:
        gives.update(subsystem.gives())
    facts = [f"armour {part.durability}" if part.type in COMPONENTS else "", _bonuses(gives)]
    if weapon := part.weapon:
        facts += (reach(weapon), f"acc {weapon.accuracy:+}")
        facts += (f"pen {weapon.penetration}" if weapon.physical else "",)
        facts += (f"viral {weapon.viral}" if weapon.viral else "",)
        facts += (f"{weapon.hits} hits" if weapon.hits > 1 else "",)
        facts += ("in a hand" if part.handheld else "",)
    counts = {"slot": part.slots, "hand": part.hands}
    facts += (plural(count, what) for what, count in counts.items() if count)
    facts.append(f"Strain {part.strain}" if part.strain else "")
    facts.append(part.requires and f"needs {part.requires}")
    return ", ".join(filter(None, facts))


def _bonuses(bonuses: dict[str, int], sign: str = "+") -> str:
    named = ((name.replace("_", " "), amount) for name, amount in bonuses.items())
    return ", ".join(f"{name} {amount:{sign}}" for name, amount in named if amount)


def _parts(section: Section) -> str:
    return ", ".join(map(_part, section.parts))


def _part(part: Part) -> str:
    points = f" {part.points}" if part.points > 1 else ""
    return part.name + points + (f" ({_bonuses(part.gives)})" if part.gives else "")


def _weapon(weapon: Weapon) -> str:
    facts = {
        f"{weapon.kind.replace('ai', 'AI')} at {reach(weapon)}": True,
        f"accuracy {weapon.accuracy:+}": True,
        f"penetration {weapon.penetration}": weapon.physical,
        f"viral {weapon.viral}": weapon.viral,
        f"{weapon.hits} hits": weapon.hits > 1,
        "Scatter": weapon.scatter,
        f"Devastating {weapon.devastating}": weapon.devastating > 1,
        f"Precision {weapon.precision}": weapon.precision,
        "Guided": weapon.guided,
        "Point Defense": weapon.point_defense,
    }
    return series((fact for fact, holds in facts.items() if holds), "and")


KINDS = (
    Kind(
        name="part",
        type=CataloguePart,
        check=check_part,
        stock=lambda: catalogue(Shelf()).values(),
        describe=describe_part,
        aliases=MECHA_ALIASES,
    ),
    Kind(
        name="mecha",
        type=Mecha,
        check=_check_mecha,
        describe=describe_mecha,
        needs=hangar.custom_parts,
        aliases=MECHA_ALIASES,
    ),
    Kind(
        name="pilot",
        type=Pilot,
        check=_check_pilot,
        describe=describe_pilot,
        budgets=hangar.budgets,
        needs=_mecha_of,
        built=lambda pilot: pilot.mecha and f"the machine {pilot.mecha}",
        gm_only=("unlimited", "actions"),
        aliases=PILOT_ALIASES,
    ),
)
