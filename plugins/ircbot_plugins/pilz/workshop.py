"""Building a mecha in chat."""

from typing import Any

from ircbot.engine import (
    Arguments,
    Misuse,
    by_name,
    find,
    find_word,
    fold,
    read_fields,
    whole_number,
)
from ircbot.referee import Call, command, new_command
from ircbot_plugins.pilz.game import GAME
from ircbot_plugins.pilz.sheets import TABLES, Gear, Mecha, Specialty

new = new_command(
    "TRAIT N, ..., BODY",
    "Moth: weapons 4, piloting 2, serpent, cockpit head",
    "Builds a mecha with no gear yet. Traits left out are 3, and minor ones 2. The body is "
    "humanoid, serpent, or parts with ten slots in all, such as head 2, torso 5, wings 3.",
)


@command(
    "mount NAME in PART: TYPE N, SUBTYPE N, MOD",
    group="Pilots",
    example="stinger in head: flak 1",
)
def mount(call: Call, args: Arguments) -> None:
    """Adds gear to your mecha, or replaces gear of that name. TYPE is a weapon type, point defence
    or shield. A level costs 20 points for the type and 10 for the subtype, and a mod 10."""
    mecha, fields, items = _opened(call, args)
    kind, level = _levelled(items.pop(0))
    fields |= {
        "type": find_word(kind, [*TABLES.types, "point defence", "shield"], "type"),
        "level": level,
    }
    for name, level in map(_levelled, items):
        name = name.replace("deploy-able", "deployable")
        known = name in TABLES.subtypes or level != "1"
        fields |= {"subtype": name, "subtype_level": level} if known else {"mod": name}
    gear = read_fields(fields, Gear)
    mecha.gear = [*(other for other in mecha.gear if fold(other.name) != fold(gear.name)), gear]
    _save(call, mecha)


@command("unmount NAME", group="Pilots", example="pulser")
def unmount(call: Call, args: Arguments) -> None:
    """Takes gear or a Design Specialty off your mecha."""
    mecha: Mecha = call.desk.fighter("")
    name = find_word(args.rest(), [*by_name(mecha.gear), *by_name(mecha.specialty)], "gear")
    mecha.gear = [gear for gear in mecha.gear if gear.name != name]
    mecha.specialty = [specialty for specialty in mecha.specialty if specialty.name != name]
    _save(call, mecha)


@command("specialty NAME in PART: ROLL", group="Pilots", example="wide stance in legs: evasion")
def specialty(call: Call, args: Arguments) -> None:
    """Adds a Design Specialty: +1 to that kind of roll once a fight, if the GM allows."""
    mecha, fields, items = _opened(call, args)
    mecha.specialty.append(read_fields(fields | {"roll": ", ".join(items)}, Specialty))
    _save(call, mecha)


@command("tune ELEMENT +N, ELEMENT -N", group="Pilots", example="delta v +1, weight -1")
def tune(call: Call, args: Arguments) -> None:
    """Sets all of your mecha's tuning. Points come from an element's opposites, at most 2 each."""
    mecha: Mecha = call.desk.fighter("")
    items = (fold(item).rpartition(" ") for item in args.items())
    mecha.tuning = {
        name: whole_number(points, name or "an element", -9, 9) for name, _, points in items
    }
    _save(call, mecha)


def _opened(call: Call, args: Arguments) -> tuple[Mecha, dict[str, Any], list[str]]:
    """The speaker's mecha, the name and part before the colon, and the items after it."""
    mecha: Mecha = call.desk.fighter("")
    items, part = Arguments(args.split_off(":")).items(), args.split_off(" in ")
    if not items or not part:
        raise Misuse('Give a name, "in" and a part, then a colon.')
    return mecha, {"name": args.rest(), "part": find(part, by_name(mecha.part), "part").name}, items


def _levelled(item: str) -> tuple[str, str]:
    name, _, level = fold(item).rpartition(" ")
    return (name, level) if level.isdigit() else (fold(item), "1")


def _save(call: Call, mecha: Mecha) -> None:
    call.desk.edit(mecha)
    call.reply(*GAME.kind_of(mecha).describe(mecha, call.desk.shelf))
