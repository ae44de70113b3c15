"""What a mecha costs, the figures that follow from it, and what makes it legal."""

from itertools import combinations

from ircbot.engine import (
    Budget,
    Flaw,
    Shelf,
    by_name,
    exact,
    fold,
    salvaged_worth,
    series,
    unknown,
)
from ircbot_plugins.pilz.sheets.tables import HOUSE, TABLES
from ircbot_plugins.pilz.sheets.types import MINOR, PRIMARY, Gear, Mecha, Part

_MOST_SPECIALTIES = 2


def cost(gear: Gear) -> int:
    prices = TABLES.cost
    subtype = prices["subtype"] * gear.subtype_level if gear.subtype else 0
    mod = prices["mod"] if gear.mod else 0
    return prices["type"] * gear.level + subtype + mod if gear.is_weapon else 0


def mounted(mecha: Mecha, part: Part) -> list[Gear]:
    return [gear for gear in mecha.gear if gear.part == part.name and gear.subtype != "deployable"]


def slot_of(mecha: Mecha, part: Part, gear: Gear) -> int:
    """Mounts are the part's first slots, one to a slot. What needs none lasts as the part does."""
    in_order = sorted(mounted(mecha, part), key=lambda one: one.slot or part.slots)
    return in_order.index(gear) + 1 if gear in in_order else part.slots


def armour(mecha: Mecha, part: Part) -> int:
    """Each slot's point that buys no mount buys armour."""
    return (part.slots - len(mounted(mecha, part))) * HOUSE["armour_for_a_point"]


def torso(mecha: Mecha) -> Part:
    parts = by_name(mecha.part)
    if not (found := exact("torso", parts) or exact("body", parts)):
        raise Flaw("part", "A mecha needs a part called torso, or body.")
    return found


def is_limb(part_name: str) -> bool:
    return fold(part_name) not in ("head", "torso", "body")


def cockpit_name(mecha: Mecha) -> str:
    """Of the part that holds it."""
    return mecha.cockpit or torso(mecha).name


def roomiest(mecha: Mecha) -> Part:
    """A mount costs armour, so gear goes where there is most, and by choice not in a vital part."""
    vital = (torso(mecha).name, mecha.cockpit)
    free = [part for part in mecha.part if armour(mecha, part) > 0] or mecha.part
    return max(free, key=lambda part: (part.name not in vital, armour(mecha, part)))


def stats(mecha: Mecha) -> dict[str, int]:
    def tuned(element: str) -> int:
        return mecha.tuning.get(element, 0)

    return {
        **{trait: getattr(mecha, trait) for trait in (*PRIMARY, *MINOR)},
        "power": mecha.power,
        "storage": HOUSE["storage"] + tuned("storage"),
        "max speed": HOUSE["max_speed"] + tuned("velocity"),
        "stability": HOUSE["stability"] + tuned("weight"),
        "efficiency": tuned("efficiency"),
        "delta v": tuned("delta_v"),
        "finesse": tuned("finesse"),
    }


def check(mecha: Mecha, shelf: Shelf) -> None:
    _check_body(mecha)
    for gear in mecha.gear:
        where = f'gear "{gear.name}"'
        part = _part(mecha, gear.part, f"{where}, part")
        gear.part = part.name
        if (gear.slot or 1) > part.slots:
            raise Flaw(f"{where}, slot", f"The {part.name} has no slot past {part.slots}.")
        if problem := _useless(gear):
            raise Flaw(f"{where}, subtype", problem)
    for part in mecha.part:
        if armour(mecha, part) < 0:
            *fitted, last = by_name(mounted(mecha, part))
            raise Flaw("gear", f"The {part.name} has no room for {last}, with {series(fitted)}.")
    for specialty in mecha.specialty:
        specialty.part = _part(mecha, specialty.part, f'specialty "{specialty.name}", part').name
    if len(mecha.specialty) > _MOST_SPECIALTIES:
        raise Flaw("specialty", f"A mecha has at most {_MOST_SPECIALTIES} Design Specialties.")
    _check_tuning(mecha)


def budgets(mecha: Mecha, shelf: Shelf) -> list[Budget]:
    power = (mecha.power - HOUSE["power"]) * HOUSE["points_for_power"]
    prices = (cost(gear) - salvaged_worth(mecha.salvaged, [gear.name]) for gear in mecha.gear)
    weapon_points = HOUSE["weapon_points"] + mecha.earned_weapon_points - power
    tuned = (max(0, mecha.tuning.get(element, 0)) for element in ("delta_v", "finesse"))
    fiercest = max(map(_combat_points, mecha.gear), default=0)
    evasion = _as_made(mecha, ("piloting",)) + mecha.tuning.get("delta_v", 0)
    combat = _as_made(mecha, ("weapons", "piloting")) + sum(tuned) + fiercest
    combat += 2 * max(0, evasion - HOUSE["cheap_evasion"])
    rapid = sum(map(_is_rapid_melee, mecha.gear))
    most, limbs = HOUSE["most_slots"], HOUSE["least_limb_slots"]
    trunk = sum(part.slots for part in mecha.part if not is_limb(part.name))
    return [
        Budget("primary points", _as_made(mecha, PRIMARY), HOUSE["primary_points"]),
        Budget("minor points", _as_made(mecha, MINOR), HOUSE["minor_points"]),
        Budget("combat points", combat, HOUSE["combat_points"] + earned_combat_points(mecha)),
        Budget("weapon points", sum(max(0, price) for price in prices), weapon_points),
        Budget("trait points", 0, mecha.trait_points),
        Budget("rapid melee weapons", rapid, 0, "Melee cannot take the machine gun subtype."),
        Budget(
            "slots in its head and torso",
            trunk,
            TABLES.table_slots - limbs,
            f"At least {limbs} slots must be in limbs, such as legs or a tail.",
        ),
        *(
            Budget(f"{part.name} slots", part.slots, most, f"A part has at most {most} slots.")
            for part in mecha.part
        ),
    ]


def earned_combat_points(mecha: Mecha) -> int:
    return mecha.earned_weapon_points // HOUSE["points_for_a_combat_point"]


def is_barred(gear: Gear) -> bool:
    return bool(_useless(gear)) or _is_rapid_melee(gear)


def _is_rapid_melee(gear: Gear) -> bool:
    """Melee uses neither ammunition nor energy, so nothing would hold its extra firings back."""
    return (gear.type, gear.subtype) == ("melee", "machine gun")


def _combat_points(gear: Gear) -> int:
    """For a weapon that is far stronger than its price in the rulebook."""
    by_level = TABLES.combat.get(gear.type, {}).get(gear.subtype)
    return by_level[gear.subtype_level - 1] if by_level else 0


def _as_made(mecha: Mecha, traits: tuple[str, ...]) -> int:
    """Their sum, without what awards have added."""
    return sum(getattr(mecha, trait) - mecha.trained.get(trait, 0) for trait in traits)


def _check_body(mecha: Mecha) -> None:
    for what, listed in (("Parts", mecha.part), ("Pieces of gear", mecha.gear)):
        if len({fold(one.name) for one in listed}) < len(listed):
            raise Flaw("name", f"{what} all need different names.")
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
