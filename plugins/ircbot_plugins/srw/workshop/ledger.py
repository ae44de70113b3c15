"""What a unit is made of and what follows from that, with the rest of its workshop."""

from collections.abc import Iterator

from ircbot.engine import Shelf, Workshop, picture
from ircbot_plugins.srw.sheets import profile, weapons
from ircbot_plugins.srw.sheets.tables import HOUSE, TABLES
from ircbot_plugins.srw.sheets.types import SCORES, UnitSheet
from ircbot_plugins.srw.workshop import edits
from ircbot_plugins.srw.workshop.wares import attack_line, wares

_STOCK = TABLES.types["real"].base


def _weapons(sheet: UnitSheet) -> list[weapons.Weapon]:
    return [weapons.build(attack, sheet.type) for attack in sheet.attack]


def _parts(sheet: UnitSheet, shelf: Shelf) -> dict[str, str]:
    return {
        "type": sheet.type,
        "pilot": f"{sheet.race}, {sheet.pilot_class}",
        **dict.fromkeys((*sheet.functions, *sheet.feats), ""),
        **{weapon.name: weapons.figures(weapon) for weapon in _weapons(sheet)},
    }


def _figures(sheet: UnitSheet, shelf: Shelf) -> dict[str, str]:
    stats = profile.stats(sheet)
    resists = (
        f"{name} {grade}" for name, grade in profile.resistances(sheet).items() if grade != "C"
    )
    return {
        "HP": str(stats["hp"]),
        "EN": str(stats["en"]),
        "Armour": str(stats["armour"]),
        "Mobility": str(stats["mobility"]),
        "To hit": f"{stats['sensitivity'] + stats['perception']:+}",
        "Evasion": str(HOUSE["defence"] + stats["rt"] + stats["reflexes"]),
        "SP": str(stats["sp"]),
        "Pilot HP": str(stats["pilot hp"]),
        "Resistances": ", ".join(resists) or "all C",
        **({"Bought AP": str(sheet.bought_ap)} if sheet.bought_ap else {}),
        **{name[:3].upper(): str(score) for name, score in profile.scores(sheet).items()},
    }


def _warnings(sheet: UnitSheet, shelf: Shelf) -> Iterator[str]:
    if not sheet.attack:
        yield "It has no weapon."
    for weapon in _weapons(sheet):
        dealt = weapons.damage_dealt(weapon.damage, weapon.terrain["land"], _STOCK["armour"], "C")
        if not dealt:
            yield f"The {weapon.name} cannot pierce a stock Real Robot. Buy it some damage."
        if dealt >= _STOCK["hp"]:
            yield f"The {weapon.name} disables a stock Real Robot in one hit."
        if weapon.en > (en := profile.stats(sheet)["en"]):
            yield f"The {weapon.name} takes {weapon.en} EN, and the mech holds {en}."
        if weapon.awaits_gm:
            yield f"It awaits the GM's word: !weapon {weapon.name} for {sheet.name}: approve."


def _card(sheet: UnitSheet, shelf: Shelf) -> picture.Card:
    body = {
        sheet.pilot_class: ("To hit", "SP"),
        sheet.type: ("HP", "EN", "Armour"),
        "legs": ("Mobility", "Evasion"),
    }
    arms = {one.name: weapons.figures(one).split(", ")[:4] for one in _weapons(sheet)}
    return picture.outline(_figures(sheet, shelf), body, arms)


def _recipe(sheet: UnitSheet, shelf: Shelf) -> list[str]:
    stock = UnitSheet(name=sheet.name, type=sheet.type)
    scores = (one for one in (*SCORES, "will") if getattr(sheet, one) != getattr(stock, one))
    design = [
        *(sheet.type, sheet.race, sheet.pilot_class),
        *([sheet.vehicle] if sheet.vehicle != stock.vehicle else []),
        *(f"{name} {getattr(sheet, name)}" for name in scores),
    ]
    raised, lowered = ([one for one, n in sheet.swaps.items() if n == way] for way in (1, -1))
    upgrades = [
        *(f"{name} {steps}" for name, steps in sheet.upgrades.items() if steps),
        *sheet.functions,
        *sheet.feats,
        *(f"resist {name} {grades}" for name, grades in sheet.resist.items() if grades),
        *(f"swap {one} for {other}" for one, other in zip(raised, lowered, strict=False)),
    ]
    return [
        f"new {sheet.name}: {', '.join(design)}",
        *([f"upgrade {', '.join(upgrades)}"] if upgrades else []),
        *map(attack_line, sheet.attack),
    ]


WORKSHOP = Workshop(
    edits={"upgrade": edits.upgrade, "weapon": edits.weapon, "scrap": edits.scrap},
    first_choices="real",
    wares=wares,
    parts=_parts,
    figures=_figures,
    warnings=lambda sheet, shelf: list(_warnings(sheet, shelf)),
    card=_card,
    recipe=_recipe,
    rivals=("Colossus", "Tern", "Paladin", "Merlin", "Dart"),
)
