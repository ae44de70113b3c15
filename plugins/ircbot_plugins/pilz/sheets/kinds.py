"""How each kind of sheet is made and shown."""

import re
from typing import Any

from ircbot.engine import (
    Arguments,
    Dice,
    Flaw,
    Kind,
    Refusal,
    Sheet,
    Shelf,
    fold,
    near_miss,
    read_fields,
    sentence,
    unknown,
    unused_name,
    whole_number,
)
from ircbot_plugins.pilz.sheets.building import (
    armour,
    budgets,
    check,
    cockpit_name,
    cost,
    stats,
)
from ircbot_plugins.pilz.sheets.gear_words import read_gear
from ircbot_plugins.pilz.sheets.tables import HOUSE, TABLES
from ircbot_plugins.pilz.sheets.types import (
    MINOR,
    PRIMARY,
    Gear,
    Map,
    Mecha,
    Specialty,
    trait_limits,
)
from ircbot_plugins.pilz.sheets.zones import zones

#: Figures that are 0 until they are tuned.
_TUNED = ("efficiency", "delta v", "finesse")
#: Traits, their points, and the most that one gets if it is left out.
_SHARES = ((PRIMARY, HOUSE["primary_points"], 3), (MINOR, HOUSE["minor_points"], 2))


def create(name: str, line: str, shelf: Shelf, dice: Dice) -> list[Sheet]:
    """From `weapons 4, piloting 2, serpent`. Traits that are left out share what is left."""
    fields, body = read_design(line, {})
    for traits, points, most in _SHARES:
        unstated = [trait for trait in traits if trait not in fields]
        left = points - sum(fields.get(trait, 0) for trait in traits)
        for place, trait in enumerate(unstated):
            fields[trait] = max(trait_limits(trait)[0], min(most, left // len(unstated[place:])))
            left -= fields[trait]
    parts = (body or TABLES.bodies["humanoid"]).items()
    fields |= {"name": name, "part": [{"name": part, "slots": slots} for part, slots in parts]}
    return [read_fields(fields, Mecha)]


def read_design(line: str, body: dict[str, int]) -> tuple[dict[str, Any], dict[str, int]]:
    """The traits and the cockpit that a line gives, and that body as the line changes it."""
    fields: dict[str, Any] = {}
    for item in map(fold, Arguments(line).items()):
        key, _, value = item.removeprefix("+").rpartition(" ")
        if item in TABLES.bodies:
            body = dict(TABLES.bodies[item])
        elif item.startswith("cockpit "):
            fields["cockpit"] = item.removeprefix("cockpit ").removeprefix("in ")
        elif key in (*PRIMARY, *MINOR):
            fields[key] = whole_number(value, key, *trait_limits(key))
        elif near_miss(key, (*PRIMARY, *MINOR), 0.8):
            raise Refusal(unknown(key, (*PRIMARY, *MINOR), "trait"))
        elif key:
            body = body | {key: whole_number(value, f"the {key}'s slots", 0, TABLES.table_slots)}
        else:
            raise Refusal(unknown(item, TABLES.bodies, "body"))
    return fields, {part: slots for part, slots in body.items() if slots}


def _read_row(cells: dict[str, Any]) -> dict[str, Any]:
    """The body is as for `!new`, and the gear as for `!mount`, with semicolons between pieces."""
    design, body = read_design((cells.get("part") or "humanoid").replace(";", ","), {})
    if design:
        raise Flaw("body", f"Give {min(design)} a column of its own.")
    torso = "body" if "body" in body and "torso" not in body else "torso"
    text = cells.get("gear") or ""
    gear: list[dict[str, Any]] = []
    for piece in filter(str.strip, re.split(r"[;\n]" if ":" in text else r"[;\n,]", text)):
        args = Arguments(piece)
        items, part = Arguments(args.split_off(":")).items(), args.split_off(" in ")
        label = args.rest()
        fields = read_gear(items or [label])
        name = label if items else unused_name(fields["type"], (one["name"] for one in gear))
        gear.append({"name": name, "part": part or torso} | fields)
    return cells | {
        "part": [{"name": n, "slots": slots} for n, slots in body.items()],
        "gear": gear,
    }


def _gear_line(gear: Gear) -> str:
    if not gear.is_weapon:
        return sentence(f"{gear.name}: {gear.type}")
    prices = TABLES.cost
    items = [f"{gear.type} {gear.level} for {prices['type'] * gear.level}"]
    if gear.subtype:
        items.append(
            f"{gear.subtype} {gear.subtype_level} for {prices['subtype'] * gear.subtype_level}"
        )
    if gear.mod:
        items.append(f"{gear.mod} for {prices['mod']}")
    figures = f"damage {gear.at_level(gear.kind.damage)}, range {gear.kind.reach.title()}"
    return sentence(f"{gear.name} ({figures}): {', '.join(items)}; {cost(gear)} points")


def _specialty_line(specialty: Specialty) -> str:
    helps = "Stability" if specialty.roll == "stability" else f"{specialty.roll} rolls"
    return sentence(f"{specialty.name}: {helps}, in the {specialty.part}")


def _lessons_line(mecha: Mecha) -> str:
    needed = HOUSE["lessons_for_a_trait_point"]
    return f"Lessons: {mecha.lessons} of the {needed} for a trait point." if mecha.lessons else ""


def _describe(mecha: Mecha, shelf: Shelf) -> list[str]:
    shown = ((name, value) for name, value in stats(mecha).items() if value or name not in _TUNED)
    figures = ", ".join(f"{name.title()} {value}" for name, value in shown)
    table, first = [], 1
    for part in mecha.part:
        span = f"{first}-{first + part.slots - 1}" if part.slots > 1 else str(first)
        inside = [gear.name for gear in mecha.gear if gear.part == part.name]
        if part.name == cockpit_name(mecha):
            inside.append("cockpit")
        table.append(
            f"{span} {part.name} ({', '.join([f'armour {armour(mecha, part)}', *inside])})"
        )
        first += part.slots
    return [
        f"{mecha.name}: {figures}.",
        f"Slots: {', '.join(table)}.",
        *map(_gear_line, mecha.gear),
        *map(_specialty_line, mecha.specialty),
        _lessons_line(mecha),
        f"It has {mecha.actions} turns a round." if mecha.actions > 1 else "",
        mecha.notes,
    ]


def _check_map(sheet: Map, shelf: Shelf) -> None:
    try:
        zones(sheet.links)
    except Refusal as refusal:
        raise Flaw("links", str(refusal)) from None


KINDS = (
    Kind(
        name="map",
        type=Map,
        check=_check_map,
        describe=lambda sheet, shelf: [f"{sheet.name}: {', '.join(sheet.links)}."],
    ),
    Kind(
        name="mecha",
        type=Mecha,
        check=check,
        describe=_describe,
        budgets=budgets,
        built=lambda mecha: "its gear" if mecha.gear else "",
        gm_only=("unlimited", "actions"),
        aliases={"parts": "part", "body": "part", "specialties": "specialty"},
        read_row=_read_row,
    ),
)
