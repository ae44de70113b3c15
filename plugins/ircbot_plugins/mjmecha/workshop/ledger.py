"""What a pilot and a machine come to, with the rest of their workshop."""

from collections import Counter
from collections.abc import Iterator

from ircbot.engine import Shelf, Workshop, picture
from ircbot_plugins.mjmecha.rules import modifiers
from ircbot_plugins.mjmecha.rules.state import Battle
from ircbot_plugins.mjmecha.sheets import growth, hangar
from ircbot_plugins.mjmecha.sheets.catalogue import COMPONENTS, entries_of
from ircbot_plugins.mjmecha.sheets.kinds import part_figures
from ircbot_plugins.mjmecha.sheets.layout import Layout
from ircbot_plugins.mjmecha.sheets.lifepath_tables import PATHS
from ircbot_plugins.mjmecha.sheets.machine import numbered
from ircbot_plugins.mjmecha.sheets.paths import path_of
from ircbot_plugins.mjmecha.sheets.tables import RANGES, TABLES, Range, subsystem_points
from ircbot_plugins.mjmecha.sheets.types import ATTRIBUTES, STATS, Growth, Mecha, Pilot
from ircbot_plugins.mjmecha.views.picture import card
from ircbot_plugins.mjmecha.workshop import refitting, training
from ircbot_plugins.mjmecha.workshop.assembly import unit_so_far
from ircbot_plugins.mjmecha.workshop.wares import wares

#: No terrain helps in it.
_NOWHERE = Battle(starting_range=Range.LONG)
_HIGHEST_FACE = 10


def _parts(pilot: Pilot, shelf: Shelf) -> dict[str, str]:
    path, mecha = path_of(pilot), shelf.get(Mecha, pilot.mecha)
    parts = dict.fromkeys(path.choices() if path else (), "")
    if not mecha:
        return parts
    entries = Layout(entries_of(mecha, shelf)).entries()
    parts["machine"] = mecha.name
    for name, entry in zip(numbered([one.stock.name for one in entries]), entries, strict=True):
        mark = f"Mk {entry.mark}" * (entry.mark > 1)
        part = entry.part
        armour = f"armour {part.durability}" * (part.type in COMPONENTS)
        figures = part_figures(part) if part.weapon else armour
        parts[name] = ", ".join(filter(None, (mark, figures, entry.where and f"in {entry.where}")))
    if overdrive := hangar.overdrive_price([entry.stock for entry in entries]):
        parts["overdrive"] = f"{overdrive} MBP"
    return parts


def _figures(pilot: Pilot, shelf: Shelf) -> dict[str, str]:
    figures = {stat.title(): str(getattr(pilot, stat)) for stat in STATS}
    figures |= {name: f"{bonus:+}" for name, bonus in pilot.aptitudes.items()}
    if not (unit := unit_so_far(pilot, shelf)):
        return figures
    condition = unit.machine.condition
    mounts = list(condition.mounts.values()) if condition.is_armed else []
    attributes = {name.replace("_", " "): modifiers.attribute(unit, name) for name in ATTRIBUTES}
    figures |= {name: str(value) for name, value in attributes.items() if value}
    figures["evasion"] = str(sum(modifiers.evasion(_NOWHERE, unit).values()))
    figures["initiative"] = str(sum(modifiers.initiative(_NOWHERE, unit).values()))
    figures["Strain"] = f"{modifiers.strain(unit)} of {pilot.psyche}"
    for mount in mounts:
        attack = sum(modifiers.attack(_NOWHERE, unit, mount).values())
        figures[f"{mount.weapon.name} attack"] = str(attack)
    for bracket in list(RANGES.values())[: Range.DISENGAGING]:
        reaching = ", ".join(one.weapon.name for one in mounts if bracket in one.brackets)
        figures[f"at {bracket.label}:"] = reaching or "nothing"
    return figures


def _warnings(pilot: Pilot, shelf: Shelf) -> Iterator[str]:
    if not (unit := unit_so_far(pilot, shelf)):
        return
    machine, strain = unit.machine, modifiers.strain(unit)
    if (over := strain - pilot.psyche) > 0:
        yield f"Strain {strain} is over Psyche {pilot.psyche}: -{over} on every roll but damage."
    if not machine.condition.is_armed:
        yield "It has no weapon."
    if (agility := machine.condition.attributes["agility"]) > pilot.body:
        yield f"Body {pilot.body} lets only that much of its Agility {agility} count."
    result = TABLES.house.ordinary_penetration + _HIGHEST_FACE - machine.cockpit.armour
    vitals = (one for one in machine.cockpit.parts if one.kind in ("cockpit", "structure"))
    if subsystem_points(result, shelf.rules) >= min(one.points for one in vitals):
        yield f"One rifle hit on the {machine.cockpit.name} can destroy it, cockpit and all."


def _card(pilot: Pilot, shelf: Shelf) -> picture.Card:
    unit = unit_so_far(pilot, shelf)
    return card(unit) if unit else picture.Card("")


def _recipe(pilot: Pilot, shelf: Shelf) -> Iterator[str]:
    grown, mecha = pilot.growth or Growth(), shelf.get(Mecha, pilot.mecha)
    if path := path_of(pilot):
        yield f"new {pilot.name}: {', '.join(path.choices())}"
        born = path.walk().pilot(pilot.name, shelf.rules)
        points = Counter({stat: getattr(pilot, stat) - getattr(born, stat) for stat in STATS})
        points[growth.MBP] = grown.spent.count(growth.MBP)
        if spent := ", ".join(f"{name} {count}" for name, count in points.items() if count > 0):
            yield f"spend {spent}"
    if trained := ", ".join(one.chosen for one in grown.specialties if one.chosen):
        yield f"train {trained}"
    if mecha and mecha.parts:
        yield f"build {mecha.name}: {', '.join(mecha.parts)}"


WORKSHOP = Workshop(
    edits={
        "choose": training.choose,
        "prototype": training.prototype,
        "spend": training.spend,
        "train": training.train,
        "build": refitting.build,
        "refit": refitting.refit,
    },
    first_choices=", ".join(next(iter(stage.choices)) for stage in PATHS.stage),
    wares=wares,
    parts=_parts,
    figures=_figures,
    warnings=lambda pilot, shelf: list(_warnings(pilot, shelf)),
    next_step=lambda pilot, shelf: growth.next_step(pilot),
    card=_card,
    recipe=lambda pilot, shelf: list(_recipe(pilot, shelf)),
    rivals=("Wren", "Halcyon", "Drover", "Cipher", "Bastion", "Swift"),
)
