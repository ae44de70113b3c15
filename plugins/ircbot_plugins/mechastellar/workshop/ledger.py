"""What a unit is made of and what follows from that, with the rest of its workshop."""

from ircbot.engine import Bench, Dice, Misuse, Shelf, Workshop, picture
from ircbot_plugins.mechastellar.sheets.changes import changed, gun_item
from ircbot_plugins.mechastellar.sheets.kinds import FIRST_GUN, gun_figures
from ircbot_plugins.mechastellar.sheets.tables import TABLES, figures, guns
from ircbot_plugins.mechastellar.sheets.types import TALENTS, Figures, Suit
from ircbot_plugins.mechastellar.workshop.wares import wares


def _refit(bench: Bench, text: str, dice: Dice) -> None:
    if not text:
        raise Misuse("Say what to change. !shop lists what you can afford.")
    bench.put(changed(bench.fighter, text))


def _weapons(suit: Suit) -> dict[str, str]:
    damage = figures(suit).melee_damage
    blade = {suit.melee_weapon: f"melee, {damage} a hit"} if damage else {}
    return {gun.name: gun_figures(gun) for gun in guns(suit)} | blade


def _parts(suit: Suit, shelf: Shelf) -> dict[str, str]:
    flags = {flag: "" for flag in TALENTS if getattr(suit, flag)}
    return {"frame": suit.frame} | _weapons(suit) | flags


def _figures(suit: Suit, shelf: Shelf) -> dict[str, str]:
    stats = figures(suit)
    return {
        "Performance": str(suit.performance),
        "HP": str(stats.hp),
        "Shooting": str(stats.shooting),
        "Evade": str(stats.evade),
        "Move": str(stats.move),
        "Melee": f"{stats.melee}@{stats.melee_target}",
        "Sensors": str(stats.sensors),
        "Rerolls": str(stats.rerolls),
        "Reach": str(max((gun.range for gun in guns(suit)), default=int(stats.melee_damage > 0))),
    }


def _warnings(suit: Suit, shelf: Shelf) -> list[str]:
    stats = figures(suit)
    is_armed = any(gun.damage for gun in guns(suit)) or (stats.melee_damage and stats.melee)
    warnings = {
        "It has no weapon.": not is_armed,
        f"One melee hit destroys it, at {stats.hp} HP.": stats.hp <= TABLES.melee_damage,
        "It cannot move.": not stats.move,
    }
    return [warning for warning, holds in warnings.items() if holds]


def _card(suit: Suit, shelf: Shelf) -> picture.Card:
    body = {
        "head": ("Shooting", "Sensors"),
        f"{suit.frame} frame": ("HP", "Melee", "Rerolls"),
        "legs": ("Move", "Evade"),
    }
    arms = {name: one.split(", ") for name, one in _weapons(suit).items()}
    return picture.outline(_figures(suit, shelf), body, arms)


def _recipe(suit: Suit, shelf: Shelf) -> list[str]:
    stated = ((name, getattr(suit, name)) for name in Figures.__struct_fields__)
    items = [
        str(suit.performance),
        suit.frame,
        *suit.weapons,
        *map(gun_item, suit.weapon),
        *(flag for flag in TALENTS if getattr(suit, flag)),
        *([f"blade {suit.melee_weapon}"] if suit.melee_weapon != "sabre" else []),
        *(f"{name.replace('_', ' ')} {value}" for name, value in stated if value is not None),
    ]
    if guns(suit):
        return [f"new {suit.name}: {', '.join(items)}"]
    return [f"new {suit.name}", f"refit -{FIRST_GUN}, {', '.join(items)}"]


WORKSHOP = Workshop(
    edits={"refit": _refit},
    wares=wares,
    parts=_parts,
    figures=_figures,
    warnings=_warnings,
    card=_card,
    recipe=_recipe,
    rivals=("Lark", "Shrike", "Anvil", "Heron"),
)
