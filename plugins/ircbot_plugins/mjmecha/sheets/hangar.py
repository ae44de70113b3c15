"""Machines built from the catalogue: what one costs, whether it is legal, and what it comes to."""

from collections import Counter

from msgspec.structs import replace

from ircbot.engine import Budget, Flaw, Sheet, Shelf, fold
from ircbot_plugins.mjmecha.sheets.catalogue import CATALOGUE, COMPONENTS, catalogue, entries_of
from ircbot_plugins.mjmecha.sheets.layout import Bay, Layout
from ircbot_plugins.mjmecha.sheets.machine import numbered, subsystem_names
from ircbot_plugins.mjmecha.sheets.types import (
    ATTRIBUTES,
    HOLDERS,
    CataloguePart,
    Component,
    Growth,
    Limb,
    Mecha,
    Pilot,
    Subsystem,
    Weapon,
)

_LIMBS: dict[str, Limb] = {"arm": "arm", "legs": "leg", "wing": "wing"}


def styles(shelf: Shelf) -> list[str]:
    """What a weapon style can be: a family of the catalogue's, or any stored weapon."""
    families = (part.weapon.style for part in catalogue(shelf).values() if part.weapon)
    named = (weapon.style or weapon.name for mecha in shelf.all(Mecha) for weapon in mecha.weapon)
    return sorted({fold(style) for style in (*families, *named) if style})


def parts_of(mecha: Mecha, shelf: Shelf) -> list[CataloguePart]:
    return [entry.part for entry in entries_of(mecha, shelf)]


def cost(mecha: Mecha, shelf: Shelf) -> int:
    return price_of(parts_of(mecha, shelf))


def price_of(parts: list[CataloguePart]) -> int:
    return sum(part.mbp for part in parts) + overdrive_price(parts)


def overdrive_price(parts: list[CataloguePart]) -> int:
    """Agility adds to a close attack too, so without this nothing would beat buying more of it."""
    sources = (one for part in parts for one in (part, *part.subsystems))
    evasion = sum(one.agility + one.ecm + one.energy_shield for one in sources)
    return CATALOGUE.overdrive_mbp * sum(range(1, evasion - CATALOGUE.free_evasion + 1))


def own_mbp(pilot: Pilot, shelf: Shelf) -> int:
    return int(shelf.rules["mbp"] if pilot.mbp is None else pilot.mbp)


def custom_parts(mecha: Mecha, shelf: Shelf) -> list[Sheet]:
    stock = (entry.stock for entry in entries_of(mecha, shelf))
    return [part for part in stock if shelf.get(CataloguePart, part.name)]


def budgets(pilot: Pilot, shelf: Shelf) -> list[Budget]:
    """A mecha that spells out its components is taken as the GM wrote it."""
    mecha, growth = shelf.get(Mecha, pilot.mecha), pilot.growth or Growth()
    entries = entries_of(mecha, shelf) if mecha else []
    stock = {entry.stock.name: entry.stock for entry in entries}
    salvaged = sum(stock[name].mbp for name in pilot.salvaged if name in stock)
    has_a_ship = "assault ship" in pilot.perks and any(part.ship for part in stock.values())
    limit = own_mbp(pilot, shelf) + salvaged + CATALOGUE.ship_mbp * has_a_ship
    locked = (part for part in stock.values() if not part.is_open_to(pilot))
    return [
        *(
            Budget(
                f"{part.name} without its perk",
                sum(entry.stock is part for entry in entries),
                0,
                f"{part.name} needs the perk {part.requires}, and {pilot.name} lacks it.",
            )
            for part in locked
        ),
        Budget("MBP", price_of([entry.part for entry in entries]), limit),
        Budget("stat points", 0, growth.free_points + growth.released + growth.earned),
        Budget("specialty picks", 0, sum(not one.chosen for one in growth.specialties)),
    ]


def tidy(mecha: Mecha, shelf: Shelf) -> None:
    """Checks the list of parts, and rewrites it with full names and every place given."""
    entries = entries_of(mecha, shelf)
    types = Counter[str](entry.stock.type for entry in entries)
    if not types["core"]:
        raise Flaw("parts", "A mecha needs a core. See !parts core.")
    for kind, most in CATALOGUE.most.items():
        if types[kind] > most:
            raise Flaw("parts", f"A mecha takes at most {most} of the type {kind}.")
    systems = Counter(entry.stock.name for entry in entries if entry.stock.type == "system")
    if twice := next((name for name, count in systems.items() if count > 1), None):
        raise Flaw("parts", f"A second {twice} would add nothing.")
    layout = Layout(entries)
    _check_placed(layout)
    mecha.parts = list(map(str, layout.entries()))


def _check_placed(layout: Layout) -> None:
    if layout.loose:
        raise Flaw("parts", layout.why_loose(layout.loose[0]))


def spelled_out(mecha: Mecha, shelf: Shelf) -> Mecha:
    if not mecha.parts:
        return mecha
    _check_placed(layout := Layout(entries_of(mecha, shelf)))
    return machine_of(mecha.name, layout)


def machine_of(name: str, layout: Layout) -> Mecha:
    """Without any gear that is loose."""
    components = list(map(_component, layout.bays))
    weapons = [one for pair in zip(layout.bays, components, strict=True) for one in _weapons(*pair)]
    for weapon, distinct in zip(weapons, numbered([w.name for w in weapons]), strict=True):
        weapon.name = distinct
    parts = [entry.stock for bay in layout.bays for entry in (bay.entry, *bay.gear)]
    own = {one: sum(getattr(part, one) for part in parts) for one in ATTRIBUTES}
    gear_strain = sum(part.strain for part in parts if part.type not in COMPONENTS)
    whole = Mecha(name=name, component=components, weapon=weapons)
    return replace(whole, ship=any(part.ship for part in parts), strain=gear_strain, **own)


def _component(bay: Bay) -> Component:
    part = bay.entry.part
    is_extra_arm = part.type == "arm" and bay.number >= CATALOGUE.human_arms
    fitted = (_named(one, entry.stock) for entry in bay.gear for one in entry.stock.subsystems)
    return Component(
        name=bay.name,
        limb=_LIMBS.get(part.type, ""),
        durability=part.durability,
        strain=part.strain + CATALOGUE.strain_of_an_extra_arm * is_extra_arm,
        subsystems=[*part.subsystems, *fitted],
    )


def _weapons(bay: Bay, component: Component) -> list[Weapon]:
    named = zip(subsystem_names(component), component.subsystems, strict=True)
    hands = (name for name, subsystem in named if subsystem.kind in HOLDERS)
    return [
        replace(
            part.weapon,
            name=part.weapon.name or part.name.lower(),
            component=component.name,
            held_by=next(hands) if part.handheld else "",
        )
        for part in (entry.part for entry in bay.gear)
        if part.weapon
    ]


def _named(subsystem: Subsystem, part: CataloguePart) -> Subsystem:
    return subsystem if subsystem.name else replace(subsystem, name=part.name.lower())
