"""Building and upgrading in chat."""

from typing import Any

import msgspec

from ircbot.engine import (
    Misuse,
    Refusal,
    by_name,
    find,
    find_word,
    fold,
    near_miss,
    read_fields,
    sentence,
    whole_number,
)
from ircbot.referee import Call, command, new_command
from ircbot_plugins.srw.sheets import awards, ledger, weapons
from ircbot_plugins.srw.sheets.tables import TABLES
from ircbot_plugins.srw.sheets.types import FEATS, PROPERTIES, UnitSheet, respelled

#: After the first level, these come only with an event in the story.
_BY_THE_GMS_WORD = ("flight", "beam coat", "force shield")

new = new_command(
    "TYPE, RACE, CLASS, SCORE N, ...",
    "Nova: real, cyborg, ace, dex 14",
    "Makes a pilot and mech. Types: super, real, hybrid, transposer, fighter. Races: human, "
    "aero-gater, ai, cyborg. Classes: brawler, soldier, ace, psychic. Then !weapon and !upgrade.",
)


@command("ledger [PILOT]", group="Pilots", looks=True)
def ledger_(call: Call, *, pilot: UnitSheet) -> None:
    """Shows where a unit's AP and WP went, and what the next step of each figure costs."""
    call.reply(*ledger.itemised(pilot, call.sheets.shelf))


@command("upgrade [PILOT:] ITEMS", group="Pilots", example="mobility, en 2")
def upgrade(call: Call, *, pilot: UnitSheet, items: list[str]) -> None:
    """Buys steps of hp, en, armour, mobility, sensitivity or rt; a function; a feat; "resist
    PROPERTY" for a grade; or "ap" for 5,000 credits. "swap beam for melee" trades a grade.
    At level 1, "hp -1" or "flight -1" takes a purchase back."""
    fields = _fields(pilot)
    for item, count in map(_counted, items):
        _buy(call, fields, item, count)
    call.reply(*ledger.itemised(_saved(call, fields), call.sheets.shelf)[:4])


@command(
    "weapon NAME [for PILOT]: ITEMS",
    group="Pilots",
    example="dagger: melee, melee, damage 2",
)
def weapon(call: Call, *, name: str, pilot: UnitSheet, items: list[str]) -> None:
    """Makes an attack from a kind and a property, or buys more for one. Purchases: damage, range,
    accuracy, en, morale, critical, ammo, land, sea, air, space. Draw a MAP attack as: shape
    .X/@X/.X"""
    fields = _fields(pilot)
    attacks = fields.setdefault("attack", [])
    attack = next((old for old in attacks if fold(old["name"]) == fold(name)), None)
    if attack is None:
        if len(items) < 2:
            meant = near_miss(name, (old["name"] for old in attacks))
            raise Misuse(
                (f"Did you mean {meant}? " if meant else "")
                + f"A new attack needs a kind ({', '.join(TABLES.kinds)}), "
                + f"then a property ({', '.join(PROPERTIES)})."
            )
        kind = find_word(respelled(items.pop(0)).removeprefix("concussive "), TABLES.kinds, "kind")
        attack = {
            "name": name,
            "kind": kind,
            "property": find_word(respelled(items.pop(0)), PROPERTIES, "property"),
        }
        attacks.append(attack)
    for item in items:
        _improve(call, attack, item)
    sheet = _saved(call, fields)
    made = sheet.attack[attacks.index(attack)]
    bill = ", ".join(f"{item} {wp}" for item, wp in weapons.bill(made).items())
    figures = sentence(f"{made.name}: {weapons.figures(weapons.build(made, sheet.type))}")
    approval = f"The GM approves it with: !weapon {made.name} for {sheet.name}: approve"
    notes = [*ledger.warnings(sheet), approval if made.awaits_gm else ""]
    call.reply(figures, f"WP: {bill}.", ledger.balance(sheet, call.sheets.shelf), *notes)


@command("scrap ATTACK [for PILOT]", group="Pilots", example="pistol")
def scrap(call: Call, *, attack: str, pilot: UnitSheet) -> str:
    """Removes one of your attacks, and frees its WP."""
    scrapped = find(attack, by_name(pilot.attack), "attack")
    if scrapped.finisher:  # Or it could be built again with no need of morale.
        call.require_gm("scrap a finisher")
    pilot.attack.remove(scrapped)
    call.sheets.edit(pilot)
    return ledger.balance(pilot, call.sheets.shelf)


@command("levelup [PILOTS]", group="GM", example="Tern", gm_only="give a level")
def levelup(call: Call, *, pilots: list[UnitSheet]) -> None:
    """Gives a level: 15 AP, 15 WP, 1 PP, and rolls for the pilot's HP and SP."""
    for sheet in pilots:
        awards.level_up(sheet, call.dice)
        grown = _saved(call, _fields(sheet))
        stats = ledger.stats(grown)
        pilot = f"HP {stats['pilot hp']} [{grown.hp_rolls[-1]}]"
        pilot += f", SP {stats['sp']} [{grown.sp_rolls[-1]}]"
        call.announce(
            f"{grown.name} reaches level {grown.level}: {pilot}.",
            ledger.balance(grown, call.sheets.shelf),
        )


def _fields(sheet: UnitSheet) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(sheet)
    return fields


def _saved(call: Call, fields: dict[str, Any]) -> UnitSheet:
    call.sheets.edit(sheet := read_fields(fields, UnitSheet))
    return sheet


def _counted(item: str) -> tuple[str, int]:
    name, _, count = respelled(item).rpartition(" ")
    if name and count.lstrip("+-x").isdigit():
        return name, whole_number(count.lstrip("x"), "the steps", -999, 999)
    return respelled(item), 1


def _add(fields: dict[str, Any], table: str, name: str, count: int) -> None:
    bought = fields.setdefault(table, {}).get(name, 0)
    if bought + count < 0 and table != "swaps":
        raise Refusal(f"There {'is' if bought == 1 else 'are'} {bought} of {name} to take back.")
    fields[table][name] = bought + count


def _include(listed: list[str], name: str, count: int) -> None:
    if count > 0:
        listed.append(name)
    elif name in listed:
        listed.remove(name)
    else:
        raise Refusal(f"There is no {name} to take back.")


def _buy(call: Call, fields: dict[str, Any], item: str, count: int) -> None:
    verb, _, rest = item.partition(" ")
    if count < 0:
        _require_first_level(call, fields, "take a purchase back")
    if verb == "resist":
        _add(fields, "resist", find_word(rest, PROPERTIES, "property"), count)
    elif verb == "swap":
        _require_first_level(call, fields, "swap grades")
        for name, step in zip(rest.partition(" for ")[::2], (1, -1), strict=True):
            _add(fields, "swaps", find_word(name, PROPERTIES, "property"), step)
    elif item == "ap":
        price, credits = count * TABLES.credits_for_ap["credits"], fields.get("credits", 0)
        if price > credits:
            raise Refusal(f"That takes {price} credits, and {fields['name']} has {credits}.")
        fields["credits"] = credits - price
        fields["bought_ap"] = fields.get("bought_ap", 0) + count * TABLES.credits_for_ap["ap"]
    elif (
        name := find_word(item, [*TABLES.steps, *TABLES.functions, *FEATS], "upgrade")
    ) in TABLES.steps:
        _add(fields, "upgrades", name, count)
    else:
        if name in _BY_THE_GMS_WORD:
            _require_first_level(call, fields, f"add {name}")
        _include(fields.setdefault("feats" if name in FEATS else "functions", []), name, count)


def _require_first_level(call: Call, fields: dict[str, Any], deed: str) -> None:
    if fields.get("level", 1) > 1:
        call.require_gm(f"{deed} after the first level")


def _improve(call: Call, attack: dict[str, Any], item: str) -> None:
    word, _, rest = item.strip().partition(" ")
    if fold(word) == "shape":
        attack["shape"], attack["awaits_gm"] = rest.replace(" ", "").split("/"), not call.is_gm
    elif fold(word) in ("approve", "approved"):
        call.require_gm("approve a MAP attack")
        attack["awaits_gm"] = False
    elif fold(word) in ("finisher", "grades", "shots"):
        call.require_gm(f"set {fold(word)}")
        attack["awaits_gm"] = False
        key = {"grades": "map_terrain", "shots": "map_ammo"}.get(fold(word), "finisher")
        attack[key] = rest or "yes"
    else:
        text, count = _counted(item)
        if count < 0 and attack.get("finisher"):
            call.require_gm("take points back from a finisher")
        name = find_word(text, [*TABLES.purchases, *TABLES.options, "torpedo"], "purchase")
        if name in TABLES.purchases:
            _add(attack, "buy", name, count)
        elif name in TABLES.options:
            _include(attack.setdefault("options", []), name, count)
        else:
            attack["torpedo"] = count > 0
