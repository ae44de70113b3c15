"""Machines built from the catalogue: where each part goes, and what the whole costs."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ircbot.engine import (
    Budget,
    Flaw,
    Refusal,
    Sheet,
    Shelf,
    by_name,
    data_file,
    exact,
    find,
    fold,
    salvaged_worth,
)
from ircbot_plugins.mjmecha.sheets.legality import check_ranges
from ircbot_plugins.mjmecha.sheets.machine import numbered, subsystem_names
from ircbot_plugins.mjmecha.sheets.types import (
    ATTRIBUTES,
    CataloguePart,
    Component,
    Limb,
    Mecha,
    Pilot,
    Subsystem,
    Weapon,
)

#: The types of part that are components, in the order that sheets list them.
COMPONENTS = ("core", "head", "arm", "legs", "wing", "pod")
_LIMBS: dict[str, Limb] = {"arm": "arm", "legs": "leg", "wing": "wing"}
_SIDES = ("right", "left", "lower right", "lower left")
#: Where built-in gear goes when the sheet does not say.
_MOUNTING_ORDER = ("pod", "wing", "head", "core", "arm", "legs")
_IN = " in "


class _Catalogue(Struct):
    most: dict[str, int]
    human_arms: int
    strain_of_an_extra_arm: int
    ship_mbp: int
    part: list[CataloguePart]


_CATALOGUE = data_file("ircbot_plugins.mjmecha", "catalogue", _Catalogue)
_OURS = {fold(part.name): part for part in _CATALOGUE.part}


class _Entry(NamedTuple):
    part: CataloguePart
    #: The component that the sheet puts it in, or "".
    where: str


@dataclass
class _Bay:
    """A component, and the gear that is fitted to it."""

    part: CataloguePart
    component: Component
    gear: list[CataloguePart] = field(default_factory=list)

    def free_hands(self) -> list[str]:
        named = zip(subsystem_names(self.component), self.component.subsystems, strict=True)
        hands = [name for name, subsystem in named if subsystem.kind in ("hand", "hardpoint")]
        return hands[sum(part.handheld for part in self.gear) :]

    def takes(self, part: CataloguePart) -> bool:
        if part.handheld:
            return bool(self.free_hands())
        return sum(not other.handheld for other in self.gear) < self.part.slots


def catalogue(shelf: Shelf) -> dict[str, CataloguePart]:
    """Ours, and over it the parts that the GM has loaded."""
    parts = _OURS | {fold(part.name): part for part in shelf.all(CataloguePart)}
    return by_name(parts.values())


def styles(shelf: Shelf) -> list[str]:
    """What a weapon style can be: a family of the catalogue's, or any stored weapon."""
    families = (part.weapon.style for part in catalogue(shelf).values() if part.weapon)
    named = (weapon.style or weapon.name for mecha in shelf.all(Mecha) for weapon in mecha.weapon)
    return sorted({fold(style) for style in (*families, *named) if style})


def parts_of(mecha: Mecha, shelf: Shelf) -> list[CataloguePart]:
    return [entry.part for entry in _entries(mecha, shelf)]


def cost(mecha: Mecha, shelf: Shelf) -> int:
    return sum(part.mbp for part in parts_of(mecha, shelf))


def budget(pilot: Pilot, mecha: Mecha, shelf: Shelf) -> int:
    parts = parts_of(mecha, shelf)
    ship = "assault ship" in pilot.perks and any(part.ship for part in parts)
    own = shelf.rules["mbp"] if pilot.mbp is None else pilot.mbp
    salvaged = salvaged_worth(pilot.salvaged, [part.name for part in parts])
    return own + salvaged + (_CATALOGUE.ship_mbp if ship else 0)


def custom_parts(mecha: Mecha, shelf: Shelf) -> list[Sheet]:
    return [part for part in parts_of(mecha, shelf) if shelf.get(CataloguePart, part.name)]


def budgets(pilot: Pilot, shelf: Shelf) -> list[Budget]:
    """A mecha that spells out its components is taken as the GM wrote it."""
    mecha = shelf.get(Mecha, pilot.mecha) or Mecha(name=pilot.name)
    locked = Counter(
        (part.name, part.requires)
        for part in parts_of(mecha, shelf)
        if part.requires not in ("", *pilot.perks)
    )
    return [
        *(
            Budget(
                f"{name} without its perk",
                count,
                0,
                f"{name} needs the perk {perk}, and {pilot.name} lacks it.",
            )
            for (name, perk), count in locked.items()
        ),
        Budget("MBP", cost(mecha, shelf), budget(pilot, mecha, shelf)),
    ]


def check_part(part: CataloguePart, shelf: Shelf) -> None:
    if _IN in fold(part.name):
        raise Flaw("name", f'A part\'s name cannot hold "{_IN}", which says where it goes.')
    if (part.type == "weapon") != (part.weapon is not None):
        raise Flaw("weapon", "A part has this table if, and only if, its type is weapon.")
    if part.weapon:
        check_ranges(part.weapon, "weapon")
    elif not part.subsystems:
        raise Flaw("subsystems", "A component or system needs at least one.")
    cockpits = sum(subsystem.kind == "cockpit" for subsystem in part.subsystems)
    if cockpits != (part.type == "core"):
        raise Flaw("subsystems", "A core has one cockpit, and no other part has any.")


def tidy(mecha: Mecha, shelf: Shelf) -> None:
    """Checks the list of parts, and rewrites it with full names and every place given."""
    parts = parts_of(mecha, shelf)
    types = Counter[str](part.type for part in parts)
    if not types["core"]:
        raise Flaw("parts", "A mecha needs a core. See !parts core.")
    for kind, most in _CATALOGUE.most.items():
        if types[kind] > most:
            raise Flaw("parts", f"A mecha takes at most {most} of the type {kind}.")
    systems = Counter(part.name for part in parts if part.type == "system")
    if twice := next((name for name, count in systems.items() if count > 1), None):
        raise Flaw("parts", f"A second {twice} would add nothing.")
    bays, _ = _fit(mecha, shelf)
    gear = (f"{part.name}{_IN}{bay.component.name}" for bay in bays for part in bay.gear)
    mecha.parts = [*(bay.part.name for bay in bays), *gear]


def spelled_out(mecha: Mecha, shelf: Shelf) -> Mecha:
    if not mecha.parts:
        return mecha
    (bays, weapons), parts = _fit(mecha, shelf), parts_of(mecha, shelf)
    own = {name: sum(getattr(part, name) for part in parts) for name in ATTRIBUTES}
    for weapon, name in zip(weapons, numbered([w.name for w in weapons]), strict=True):
        weapon.name = name
    whole = Mecha(name=mecha.name, component=[bay.component for bay in bays], weapon=weapons)
    gear_strain = sum(part.strain for part in parts if part.type not in COMPONENTS)
    return replace(whole, ship=any(part.ship for part in parts), strain=gear_strain, **own)


def read_entry(text: str) -> tuple[str, str]:
    """A part's name, and the component that it is to go in."""
    name, _, where = fold(text).partition(_IN)
    return name, where


def _entries(mecha: Mecha, shelf: Shelf) -> list[_Entry]:
    def part(name: str) -> CataloguePart:
        named = shelf.get(CataloguePart, name) or _OURS.get(name)
        return named or find(name, catalogue(shelf), "part")

    try:
        return [_Entry(part(name), where) for name, where in map(read_entry, mecha.parts)]
    except Refusal as refusal:
        raise Flaw("parts", str(refusal)) from None


def _fit(mecha: Mecha, shelf: Shelf) -> tuple[list[_Bay], list[Weapon]]:
    entries = _entries(mecha, shelf)
    bays = [
        _bay(part, number)
        for kind in COMPONENTS
        for number, part in enumerate(part for part, _ in entries if part.type == kind)
    ]
    weapons = []
    gear = [entry for entry in entries if entry.part.type not in COMPONENTS]
    for part, where in sorted(gear, key=lambda entry: not entry.where):
        bay = _room_for(part, where, bays)
        if part.weapon:
            hand = bay.free_hands()[0] if part.handheld else ""
            name = part.weapon.name or part.name.lower()
            weapons.append(
                replace(part.weapon, name=name, component=bay.component.name, held_by=hand)
            )
        bay.component.subsystems += (_named(subsystem, part) for subsystem in part.subsystems)
        bay.gear.append(part)
    return bays, weapons


def _bay(part: CataloguePart, number: int) -> _Bay:
    name: str = part.type
    if part.type in ("arm", "wing"):
        name = f"{_SIDES[number % len(_SIDES)]} {name}"
    elif number:
        name = f"{name} {number + 1}"
    extra_arm = part.type == "arm" and number >= _CATALOGUE.human_arms
    component = Component(
        name="hull" if part.ship else name,
        limb=_LIMBS.get(part.type, ""),
        durability=part.durability,
        strain=part.strain + (_CATALOGUE.strain_of_an_extra_arm if extra_arm else 0),
        subsystems=list(part.subsystems),
    )
    return _Bay(part, component)


def _room_for(part: CataloguePart, where: str, bays: list[_Bay]) -> _Bay:
    named = {bay.component.name: bay for bay in bays}
    if where and not exact(where, named):
        try:
            where = find(where, named, "component").component.name
        except Refusal as refusal:
            raise Flaw("parts", f"{part.name}: {refusal}") from None
    candidates = [named[where]] if where else bays
    in_order = sorted(candidates, key=lambda bay: _MOUNTING_ORDER.index(bay.part.type))
    if bay := next((bay for bay in in_order if bay.takes(part)), None):
        return bay
    need = "a free hand or hardpoint" if part.handheld else "a free slot"
    raise Flaw("parts", f"{part.name} needs {need}, and the {where or 'machine'} has none.")


def _named(subsystem: Subsystem, part: CataloguePart) -> Subsystem:
    return subsystem if subsystem.name else replace(subsystem, name=part.name.lower())
