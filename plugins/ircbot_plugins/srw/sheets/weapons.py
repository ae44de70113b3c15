"""From what was bought for an attack to its figures, its price and its limits."""

import math
from fractions import Fraction

from msgspec import Struct, structs

from ircbot.engine import Refusal, Square
from ircbot_plugins.srw.sheets.tables import GRADES, HOUSE, TABLES
from ircbot_plugins.srw.sheets.types import TERRAINS, AttackSheet

COATED = ("beam", "energy melee")
SHIELDED = ("melee", "concussive", "conventional")
CLOSE_KINDS = ("melee", "ranged melee")
MILLION = 1_000_000
USES_EN = ("beam", "special")


class Weapon(Struct, kw_only=True, omit_defaults=True):
    name: str
    kind: str
    property: str
    damage: int
    range: tuple[int, int]
    accuracy: int
    critical: int
    en: int = 0
    morale: int = 0
    #: 0 is unlimited.
    ammo: int = 0
    fired: int = 0
    terrain: dict[str, str]
    options: list[str] = []
    torpedo: bool = False
    #: A MAP attack's squares, from the unit, facing east.
    shape: list[Square] = []
    awaits_gm: bool = False


def damage_stages(
    base: int, terrain: str, armour: int, resistance: str, critical: bool = False
) -> dict[str, int]:
    """The damage after each stage, in millionths, so that nothing is rounded until the end."""
    on_terrain = base * (100 + TABLES.grades[terrain])
    struck = on_terrain * (HOUSE["critical_percent"] if critical else 100)
    through = max(0, struck - armour * TABLES.armour_percent * 100)
    return {
        "base": base * MILLION,
        "terrain": on_terrain * 10_000,
        "critical": struck * 100,
        "armour": through * 100,
        "resistance": through * (100 - TABLES.grades[resistance]),
    }


def damage_dealt(
    base: int, terrain: str, armour: int, resistance: str, critical: bool = False
) -> int:
    return damage_stages(base, terrain, armour, resistance, critical)["resistance"] // MILLION


def build(sheet: AttackSheet, mech_type: str) -> Weapon:
    kind, bonus = TABLES.kinds[sheet.kind], TABLES.types[mech_type].bonus
    shape = _squares(sheet.shape)
    damage = TABLES.base_damage + _gain(sheet, "damage") + bonus.get("damage", 0)
    furthest = max(
        (abs(x) + abs(y) for x, y in shape), default=kind.range[1] + _gain(sheet, "range")
    )
    full_en = math.ceil(damage / 100) + furthest + _gain(sheet, "en")
    en = max(1, math.ceil(Fraction(full_en * (100 + bonus.get("en_percent", 0)), 100)))
    demanding = sheet.finisher or damage >= TABLES.morale_from_damage
    ammo = kind.ammo[0] + _gain(sheet, "ammo") + (bonus.get("ammo", 0) if kind.ammo[0] else 0)
    if sheet.property in USES_EN:
        ammo = 0
    return Weapon(
        name=sheet.name,
        kind=sheet.kind,
        property=sheet.property,
        damage=damage,
        range=(kind.range[0], furthest),
        accuracy=kind.accuracy + _gain(sheet, "accuracy") + bonus.get("accuracy", 0),
        critical=20 + _gain(sheet, "critical"),
        en=en if sheet.property in USES_EN else 0,
        morale=max(0, math.ceil(damage / 125) + _gain(sheet, "morale")) if demanding else 0,
        ammo=ammo if sheet.map_ammo is None else sheet.map_ammo,
        terrain={
            name: GRADES[min(step, len(GRADES) - 1)] for name, step in _terrain(sheet).items()
        },
        options=list(sheet.options),
        torpedo=sheet.torpedo,
        shape=shape,
        awaits_gm=sheet.awaits_gm,
    )


def bill(sheet: AttackSheet) -> dict[str, int]:
    """The WP of each item."""
    kind = TABLES.kinds[sheet.kind].wp + TABLES.wp_a_map_square * len(_squares(sheet.shape))
    bought = {
        f"{name} x{n}": n * TABLES.purchases[name]["wp"] for name, n in sheet.buy.items() if n
    }
    options: dict[str, int] = {name: TABLES.options[name] for name in sheet.options}
    reach = {"reach": price} if (price := reach_price(sheet)) else {}
    return {sheet.kind: kind, **reach, **bought, **options}


def reach_price(sheet: AttackSheet) -> int:
    """A MAP attack that reaches further than it has squares pays for the empty ones between."""
    squares = _squares(sheet.shape)
    furthest = max((abs(x) + abs(y) for x, y in squares), default=0)
    return TABLES.wp_a_map_square * max(0, furthest - len(squares))


def check(sheet: AttackSheet, mech_type: str) -> None:
    _check_map(sheet)
    kind, weapon, buy = TABLES.kinds[sheet.kind], build(sheet, mech_type), sheet.buy.get
    options, terrain_bought = " ".join(sheet.options), any(name in TERRAINS for name in sheet.buy)
    most_ammo = kind.ammo[1] if sheet.property not in USES_EN else 0
    broken = {
        "A MAP attack's reach comes from its shape": buy("range") and weapon.shape,
        f"A {sheet.kind} attack's range goes up to {kind.range[2]}": buy("range")
        and weapon.range[1] > kind.range[2],
        "Beam and Special attacks use EN, not ammunition": buy("ammo") and weapon.en,
        f"Accuracy goes up to +{TABLES.most_accuracy}": weapon.accuracy > TABLES.most_accuracy,
        f"Criticals widen to {TABLES.lowest_critical}": weapon.critical < TABLES.lowest_critical,
        f"This attack holds at most {most_ammo} ammunition": buy("ammo")
        and not 0 < weapon.ammo <= most_ammo,
        "Only Beam and Special attacks cost EN": buy("en") and not weapon.en,
        "It already costs the least, 1 EN": buy("en") and _one_fewer(sheet, mech_type).en == 1,
        "Only finishers and attacks of 5000 damage need morale": buy("morale")
        and not (sheet.finisher or weapon.damage >= TABLES.morale_from_damage),
        "Beam and Energy Melee cannot buy terrain": terrain_bought and sheet.property in COATED,
        "Terrain grades stop at S": max(_terrain(sheet).values()) >= len(GRADES),
        "Ranged Grapple is for melee and ranged melee": "grapple" in options
        and sheet.kind not in CLOSE_KINDS,
        "Only Beam and Energy Melee pierce a coat": "coat" in options
        and sheet.property not in COATED,
        "Only Melee, Concussive and Conventional pierce a shield": "shield" in options
        and sheet.property not in SHIELDED,
        "Only a projectile can be a torpedo": sheet.torpedo and sheet.kind != "projectile",
        "An option is bought once": len(set(sheet.options)) < len(sheet.options),
    }
    if limit := next((limit for limit, is_broken in broken.items() if is_broken), None):
        raise Refusal(f"{limit}.")


def figures(weapon: Weapon) -> str:
    low, high = weapon.range
    facts = {
        f"{weapon.property} {weapon.damage}": True,
        f"shape {_drawing(weapon.shape)}" if weapon.shape else f"range {low}-{high}": True,
        f"accuracy {weapon.accuracy:+}": True,
        f"critical {weapon.critical}+": weapon.critical < 20,
        f"{weapon.en} EN": weapon.en,
        f"ammo {weapon.ammo - weapon.fired}/{weapon.ammo}": weapon.ammo,
        f"morale {weapon.morale}": weapon.morale,
        f"terrain {'/'.join(weapon.terrain.values())}": True,
        "torpedo": weapon.torpedo,
        "awaits the GM's word": weapon.awaits_gm,
    }
    return ", ".join([*(fact for fact, holds in facts.items() if holds), *weapon.options])


def _one_fewer(sheet: AttackSheet, mech_type: str) -> Weapon:
    """The attack without its last discount on EN."""
    return build(structs.replace(sheet, buy=sheet.buy | {"en": sheet.buy["en"] - 1}), mech_type)


def _drawing(shape: list[Square]) -> str:
    marks = dict.fromkeys(shape, "X") | {(0, 0): "@"}
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*marks, strict=True))
    return "/".join("".join(marks.get((x, y), ".") for x in columns) for y in rows)


def _gain(sheet: AttackSheet, name: str) -> int:
    bought: dict[str, int] = {str(key): steps for key, steps in sheet.buy.items()}
    return bought.get(name, 0) * TABLES.purchases[name]["gives"]


def _terrain(sheet: AttackSheet) -> dict[str, int]:
    """Each terrain's place among the grades."""
    grades = dict(zip(TERRAINS, sheet.map_terrain or TABLES.kinds[sheet.kind].terrain, strict=True))
    if sheet.torpedo or sheet.property in COATED:
        grades["sea"] = "F" if sheet.property in COATED else "B"
    return {name: GRADES.index(grade) + _gain(sheet, name) for name, grade in grades.items()}


def _squares(rows: list[str]) -> list[Square]:
    marks = {(x, y): mark.upper() for y, row in enumerate(rows) for x, mark in enumerate(row)}
    left, top = next((square for square, mark in marks.items() if mark == "@"), (0, 0))
    return [(x - left, y - top) for (x, y), mark in marks.items() if mark == "X"]


def _check_map(sheet: AttackSheet) -> None:
    drawing = "".join(sheet.shape).upper()
    sheet.shape, sheet.map_terrain = [row.upper() for row in sheet.shape], sheet.map_terrain.upper()
    if sheet.kind != "map":
        if sheet.shape or sheet.map_terrain or sheet.map_ammo is not None:
            raise Refusal("Only a MAP attack has a shape, map_terrain or map_ammo.")
    elif drawing.count("@") != 1 or "X" not in drawing or set(drawing) - set("@X."):
        raise Refusal("A shape has one @ for the unit, an X for each square hit, and dots between.")
    if sheet.map_terrain and (len(sheet.map_terrain) != 4 or set(sheet.map_terrain) - set(GRADES)):
        raise Refusal("map_terrain is four grades, for land, sea, air and space, such as ACBB.")
