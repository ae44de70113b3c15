"""Building and upgrading in chat."""

from ircbot.engine import Refusal
from ircbot.referee import Call, command, edit_command, new_command, rebuild
from ircbot_plugins.srw.sheets import awards, prices, profile
from ircbot_plugins.srw.sheets.types import MOST_LEVEL, UnitSheet

new = new_command(
    "TYPE, RACE, CLASS, SCORE N",
    "Nova: real, cyborg, ace, dex 14",
    "Makes a pilot and mech. Types: super, real, hybrid, transposer, fighter. Races: human, "
    "aero-gater, ai, cyborg. Classes: brawler, soldier, ace, psychic. Then see !shop.",
)


@command("ledger [PILOT]", group="Pilots", looks=True)
def ledger_(call: Call, *, pilot: UnitSheet) -> None:
    """Shows where a unit's points went, and what the next step of each figure costs."""
    call.reply(*prices.itemised(pilot, call.sheets.shelf))


upgrade = edit_command(
    "upgrade ITEM, ITEM",
    "mobility, en 2",
    'Buys steps of hp, en, armour, mobility, sensitivity or rt; a function; a feat; "resist '
    'PROPERTY" for a grade; a new score, as in "dex 16"; or "ap" for 5,000 credits. At level 1, '
    '"swap beam for melee" trades a grade, and "hp -1" takes a purchase back. Until your first '
    "fight, it also takes a type, a race or a class.",
)


@command(
    "weapon NAME [for PILOT]: ITEMS",
    group="Pilots",
    example="dagger: melee, melee, damage 5",
)
def weapon(call: Call, *, name: str, pilot: UnitSheet, items: list[str]) -> None:
    """Makes an attack from a kind and a property, or buys more for one. Purchases: damage, range,
    accuracy, en, morale, critical, ammo, land, sea, air, space. Draw a MAP attack as: shape
    .X/@X/.X"""
    rebuild(call, pilot, f"weapon {name}: {', '.join(items)}")


@command("scrap ATTACK [for PILOT]", group="Pilots", example="pistol")
def scrap(call: Call, *, attack: str, pilot: UnitSheet) -> None:
    """Removes one of your attacks, and frees its WP."""
    rebuild(call, pilot, f"scrap {attack}")


@command("levelup [PILOTS]", group="GM", example="Tern", gm_only="give a level")
def levelup(call: Call, *, pilots: list[UnitSheet]) -> None:
    """Gives a level: 15 AP, 15 WP, 1 PP, and rolls for the pilot's HP and SP."""
    for sheet in pilots:
        if sheet.level == MOST_LEVEL:
            raise Refusal(f"{sheet.name} is at level {MOST_LEVEL}, which is the highest.")
        awards.level_up(sheet, call.dice)
        call.sheets.edit(sheet)
        stats = profile.stats(sheet)
        pilot = f"HP {stats['pilot hp']} [{sheet.hp_rolls[-1]}]"
        pilot += f", SP {stats['sp']} [{sheet.sp_rolls[-1]}]"
        call.announce(f"{sheet.name} reaches level {sheet.level}: {pilot}. See !shop.")
