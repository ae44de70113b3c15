"""What makes a mecha or a map legal, what it costs, and how it reads."""

import re
from itertools import combinations, pairwise
from typing import Any

from ircbot.engine import (
    Dice,
    Flaw,
    Kind,
    Refusal,
    Sheet,
    Shelf,
    by_name,
    exact,
    fold,
    near_miss,
    read_fields,
    sentence,
    series,
    unknown,
    valid_name,
)
from ircbot_plugins.pilz.sheets import HOUSE, MINOR, PRIMARY, TABLES, Gear, Map, Mecha, Part

MAX_ZONES = 20
_MOST_SPECIALTIES = 2
#: Figures that are 0 until they are tuned.
_TUNED = ("efficiency", "delta v", "finesse")


def cost(gear: Gear) -> int:
    prices = TABLES.cost
    subtype = prices["subtype"] * gear.subtype_level * bool(gear.subtype)
    return (prices["type"] * gear.level + subtype + prices["mod"] * bool(gear.mod)) * gear.is_weapon


def mounted(mecha: Mecha, part: Part) -> list[Gear]:
    return [gear for gear in mecha.gear if gear.part == part.name and gear.subtype != "deployable"]


def armour(mecha: Mecha, part: Part) -> int:
    """Each slot's point that buys no mount buys armour."""
    return (part.slots - len(mounted(mecha, part))) * HOUSE["armour_for_a_point"]


def torso(mecha: Mecha) -> Part:
    parts = by_name(mecha.part)
    if not (found := exact("torso", parts) or exact("body", parts)):
        raise Flaw("part", "A mecha needs a part called torso, or body.")
    return found


def stats(mecha: Mecha) -> dict[str, int]:
    def tuned(element: str) -> int:
        return mecha.tuning.get(element, 0)

    return {
        **{trait: getattr(mecha, trait) for trait in (*PRIMARY, *MINOR)},
        "power": HOUSE["power"],
        "storage": HOUSE["storage"] + tuned("storage"),
        "max speed": HOUSE["max_speed"] + tuned("velocity"),
        "stability": HOUSE["stability"] + tuned("weight"),
        "efficiency": tuned("efficiency"),
        "delta v": tuned("delta_v"),
        "finesse": tuned("finesse"),
    }


def zones(links: list[str]) -> dict[str, list[str]]:
    """Each zone with its neighbours. The first chain's ends come first and last, as the starts."""
    spelled: dict[str, str] = {}
    chains = [
        [spelled.setdefault(fold(name), valid_name(name)) for name in re.split(r"\s*[-–]\s*", link)]
        for link in links
    ]
    if not 1 <= len(spelled) <= MAX_ZONES:
        raise Refusal(f"A map has 1 to {MAX_ZONES} zones.")
    order = sorted(spelled.values(), key=lambda name: name == chains[0][-1] != chains[0][0])
    pairs = {frozenset(pair) for chain in chains for pair in pairwise(chain)}
    graph = {name: [n for n in order if n != name and {name, n} in pairs] for name in order}
    if apart := graph.keys() - steps_from(graph, order[0]).keys():
        raise Refusal(f"Nothing links {series(sorted(apart))} to {order[0]}.")
    return graph


def steps_from(graph: dict[str, list[str]], start: str) -> dict[str, int]:
    steps, queue = {start: 0}, [start]
    for zone in queue:
        fresh = [neighbour for neighbour in graph[zone] if neighbour not in steps]
        steps |= dict.fromkeys(fresh, steps[zone] + 1)
        queue += fresh
    return steps


def create(name: str, line: str, shelf: Shelf, dice: Dice) -> list[Sheet]:
    """From `weapons 4, piloting 2, serpent`, or parts with their slots: `head 2, torso 8`."""
    fields: dict[str, Any] = {"name": name, **dict.fromkeys(PRIMARY, 3), **dict.fromkeys(MINOR, 2)}
    body: dict[str, Any] = {}
    for item in filter(None, map(fold, line.split(","))):
        key, _, value = item.rpartition(" ")
        if item in TABLES.bodies:
            body |= TABLES.bodies[item]
        elif item.startswith("cockpit "):
            fields["cockpit"] = item.removeprefix("cockpit ").removeprefix("in ")
        elif key in (*PRIMARY, *MINOR):
            fields[key] = value
        elif near_miss(key, (*PRIMARY, *MINOR), 0.8):
            raise Refusal(unknown(key, (*PRIMARY, *MINOR), "trait"))
        elif key:
            body[key] = value
        else:
            raise Refusal(unknown(item, TABLES.bodies, "body"))
    parts = (body or TABLES.bodies["humanoid"]).items()
    return [read_fields(fields | {"part": [{"name": n, "slots": s} for n, s in parts]}, Mecha)]


def _check(mecha: Mecha, shelf: Shelf) -> None:
    _check_body(mecha)
    for gear in mecha.gear:
        where = f'gear "{gear.name}"'
        part = _part(mecha, gear.part, f"{where}, part")
        gear.part = part.name
        if (gear.slot or 1) > part.slots:
            raise Flaw(f"{where}, slot", f"The {part.name} has only {part.slots}.")
        if problem := _useless(gear):
            raise Flaw(f"{where}, subtype", problem)
    for part in mecha.part:
        if armour(mecha, part) < 0:
            raise Flaw("gear", f"The {part.name} has points for {part.slots} mounts, and no more.")
    for specialty in mecha.specialty:
        specialty.part = _part(mecha, specialty.part, f'specialty "{specialty.name}", part').name
    if len(mecha.specialty) > _MOST_SPECIALTIES:
        raise Flaw("specialty", f"A mecha has at most {_MOST_SPECIALTIES} Design Specialties.")
    _check_tuning(mecha)
    for what, spent, budget in _budgets(mecha):
        if spent > budget and not mecha.unlimited:
            raise Flaw(what, f"They cost {spent} points, and the budget is {budget}.")


def _budgets(mecha: Mecha) -> list[tuple[str, int, int]]:
    return [
        (
            "primary traits",
            sum(getattr(mecha, trait) for trait in PRIMARY),
            HOUSE["primary_points"],
        ),
        ("minor traits", sum(getattr(mecha, trait) for trait in MINOR), HOUSE["minor_points"]),
        ("weapons", sum(map(cost, mecha.gear)), HOUSE["weapon_points"]),
    ]


def _check_body(mecha: Mecha) -> None:
    names = [fold(one.name) for one in mecha.part] + [fold(one.name) for one in mecha.gear]
    if len(set(names)) < len(names):
        raise Flaw("name", "Parts and gear all need different names.")
    if (slots := sum(part.slots for part in mecha.part)) != TABLES.table_slots:
        raise Flaw("part", f"The parts have {slots} slots, and must have {TABLES.table_slots}.")
    if not exact("head", by_name(mecha.part)):
        raise Flaw("part", "A mecha needs a part called head.")
    torso(mecha)
    mecha.cockpit = mecha.cockpit and _part(mecha, mecha.cockpit, "cockpit").name
    for part in mecha.part:
        part.touches = [_part(mecha, n, f'part "{part.name}", touches').name for n in part.touches]


def _part(mecha: Mecha, name: str, where: str) -> Part:
    if not (part := exact(name, by_name(mecha.part))):
        raise Flaw(where, unknown(name, by_name(mecha.part), "part"))
    return part


def _useless(gear: Gear) -> str:
    if not gear.is_weapon:
        return "Only a weapon has a subtype or a mod." if gear.subtype or gear.mod else ""
    kind, subtype, first = gear.kind, gear.subtype, gear.subtype_level == 1
    one_use = gear.at_level(kind.magazine) == 1
    tuned = HOUSE["most_tuning"]
    too_hungry = 2 * (gear.at_level(kind.energy) - tuned) >= HOUSE["storage"] + tuned
    reasons = {
        "it is for melee weapons": subtype in ("imbued", "deployable") and kind.family != "melee",
        "it has only one level": subtype == "deployable" and not first,
        "it is for missiles": subtype == "area" and kind.family != "missile",
        "this weapon can already target an Engage": subtype == "area" and first and bool(kind.area),
        "point defence never meets melee": subtype == "swarm" and kind.family == "melee",
        "this weapon has only one use": subtype == "machine gun" and one_use,
        "no mecha holds the energy to fire it twice": subtype == "machine gun" and too_hungry,
    }
    why = next((reason for reason, holds in reasons.items() if holds), "")
    return why and f"{subtype.title()} would do nothing here: {why}."


def _check_tuning(mecha: Mecha) -> None:
    """Every set of raised elements must be able to draw its points from what opposes it."""
    tuning = {fold(name).replace(" ", "_"): n for name, n in mecha.tuning.items() if n}
    for name, points in tuning.items():
        if name not in TABLES.opposing:
            raise Flaw("tuning", unknown(name, TABLES.opposing, "element"))
        if abs(points) > HOUSE["most_tuning"]:
            raise Flaw("tuning", f"An element moves by at most {HOUSE['most_tuning']}.")
    raised = [name for name, points in tuning.items() if points > 0]
    for group in (g for size in range(len(raised)) for g in combinations(raised, size + 1)):
        sources = sorted({source for name in group for source in TABLES.opposing[name]})
        if sum(map(tuning.__getitem__, group)) > -sum(min(0, tuning.get(s, 0)) for s in sources):
            raise Flaw("tuning", f"Points for {series(group)} come from {series(sources, 'or')}.")
    if sum(tuning.values()):
        raise Flaw("tuning", "The points must add up to 0.")
    mecha.tuning = tuning


def _gear_line(gear: Gear) -> str:
    if not gear.is_weapon:
        return sentence(f"{gear.name}: {gear.type}")
    prices = TABLES.cost
    items = [f"{gear.type} {gear.level} for {prices['type'] * gear.level}"]
    if gear.subtype:
        items.append(
            f"{gear.subtype} {gear.subtype_level} for {prices['subtype'] * gear.subtype_level}"
        )
    items += [f"{gear.mod} for {prices['mod']}"] * bool(gear.mod)
    figures = f"damage {gear.at_level(gear.kind.damage)}, range {gear.kind.reach.title()}"
    return sentence(f"{gear.name} ({figures}): {', '.join(items)}; {cost(gear)} points")


def _describe(mecha: Mecha, shelf: Shelf) -> list[str]:
    shown = ((name, value) for name, value in stats(mecha).items() if value or name not in _TUNED)
    figures = ", ".join(f"{name.title()} {value}" for name, value in shown)
    table, first = [], 1
    for part in mecha.part:
        span = f"{first}-{first + part.slots - 1}" if part.slots > 1 else str(first)
        inside = [gear.name for gear in mecha.gear if gear.part == part.name]
        inside += ["cockpit"] * (part.name == (mecha.cockpit or torso(mecha).name))
        table.append(
            f"{span} {part.name} ({', '.join([f'armour {armour(mecha, part)}', *inside])})"
        )
        first += part.slots
    return [
        f"{mecha.name}: {figures}.",
        f"Slots: {', '.join(table)}.",
        *map(_gear_line, mecha.gear),
        *(sentence(f"{s.name}: {s.roll} rolls, in the {s.part}") for s in mecha.specialty),
        sentence(", ".join(f"{what} {spent} of {most}" for what, spent, most in _budgets(mecha))),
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
        check=_check,
        describe=_describe,
        aliases={"parts": "part", "specialties": "specialty"},
    ),
)
