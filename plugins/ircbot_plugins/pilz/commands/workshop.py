"""Building a mecha in chat."""

from string import digits
from typing import Any

from ircbot.engine import (
    Arguments,
    Misuse,
    Refusal,
    by_name,
    excerpt,
    find,
    find_word,
    fold,
    near_miss,
    plural,
    read_fields,
    whole_number,
)
from ircbot.referee import Call, command, new_command
from ircbot_plugins.pilz.game import GAME
from ircbot_plugins.pilz.sheets import awards
from ircbot_plugins.pilz.sheets.tables import HOUSE, TABLES
from ircbot_plugins.pilz.sheets.types import MINOR, PRIMARY, Gear, Mecha, Specialty

_SPELLINGS = {"mg": "machine gun", "deploy-able": "deployable", "point defense": "point defence"}

new = new_command(
    "TRAIT N, ..., BODY",
    "Moth: weapons 4, piloting 2, serpent, cockpit head",
    "Builds a mecha with no gear yet. Traits left out are 3, and minor ones 2. The body is "
    "humanoid, serpent, or parts with ten slots in all, such as head 2, torso 5, wings 3.",
)


@command(
    "mount NAME in PART: TYPE N, SUBTYPE N, MOD, slot N",
    group="Pilots",
    example="stinger in head: flak 1",
)
def mount(call: Call, args: Arguments) -> None:
    """Adds gear to your mecha, or replaces gear of that name. TYPE is a weapon type, point defence
    or shield. A level costs 20 points for the type and 10 for the subtype, and a mod 10."""
    mecha, fields, items = _opened(call, args)
    mod, _, later = args.chained.partition(";")
    if fold(mod) and not call.is_command(mod.strip().lstrip("!")):  # The rulebook's "; Tracer".
        items, args.chained = [*items, mod], later
    kind, level = _levelled(items.pop(0))
    types = [*TABLES.types, "point defence", "shield"]
    fields |= {"type": find_word(kind, types, "type"), "level": level or 1}
    for item in items:
        if again := fields.keys() & (more := _extra(*_levelled(item))):
            raise Refusal(f"Gear has one {min(again)}, and {excerpt(item)} is a second.")
        fields |= more
    gear = read_fields(fields, Gear)
    mecha.gear = [*(other for other in mecha.gear if fold(other.name) != fold(gear.name)), gear]
    _save(call, mecha)


@command("unmount GEAR", group="Pilots", example="screen")
def unmount(call: Call, *, gear: str) -> None:
    """Takes gear or a Design Specialty off your mecha."""
    mecha = call.sheets.fighter("", Mecha)
    name = find_word(gear, [*by_name(mecha.gear), *by_name(mecha.specialty)], "gear")
    mecha.gear = [one for one in mecha.gear if one.name != name]
    mecha.specialty = [specialty for specialty in mecha.specialty if specialty.name != name]
    _save(call, mecha)


@command("specialty NAME in PART: ROLL", group="Pilots", example="wide stance in legs: evasion")
def specialty(call: Call, args: Arguments) -> None:
    """Adds a Design Specialty: +1 to that kind of roll once a fight, if the GM allows. One for
    stability negates a recoil or a knockdown."""
    mecha, fields, items = _opened(call, args)
    added = read_fields(fields | {"roll": fold(", ".join(items)).lstrip("+")}, Specialty)
    mecha.specialty = [
        *(old for old in mecha.specialty if fold(old.name) != fold(added.name)),
        added,
    ]
    _save(call, mecha)


@command("tune ELEMENT +N, ELEMENT -N", group="Pilots", example="velocity +1, weight -1")
def tune(call: Call, args: Arguments) -> None:
    """Sets all of your mecha's tuning. Points come from an element's opposites, at most 2 each.
    "none" clears it."""
    if not args:
        raise Misuse("Say what to tune.")
    args.accept("none")
    mecha = call.sheets.fighter("", Mecha)
    items = (fold(item).rpartition(" ") for item in args.items())
    mecha.tuning = {
        name: whole_number(points, name or "an element", -9, 9) for name, _, points in items
    }
    _save(call, mecha)


@command("reactor POWER", group="Pilots", example="4")
def reactor(call: Call, args: Arguments) -> None:
    """Sets your mecha's Power Generation, from 3 to 8 energy a turn. Each point over 5 costs 10 of
    the points for weapons, and each under 5 gives 10."""
    mecha = call.sheets.fighter("", Mecha)
    mecha.power = args.number("the power", HOUSE["least_power"], HOUSE["most_power"])
    _save(call, mecha)


@command("train TRAIT", group="Story", example="operating")
def train(call: Call, args: Arguments) -> str:
    """Raises one of your traits with the trait points that you were awarded. A primary trait takes
    1, and Reaction or Tactics takes 3."""
    mecha = call.sheets.fighter("", Mecha)
    trait = find_word(args.rest(), (*PRIMARY, *MINOR), "trait")
    price = plural(awards.train(mecha, trait), "trait point")
    call.sheets.edit(mecha)
    raised = f"{mecha.name}'s {trait.title()} is {getattr(mecha, trait)}"
    return f"{raised}, for {price}. That leaves {mecha.trait_points}."


def _opened(call: Call, args: Arguments) -> tuple[Mecha, dict[str, Any], list[str]]:
    """The speaker's mecha, the name and part before the colon, and the items after it."""
    mecha = call.sheets.fighter("", Mecha)
    items, part = Arguments(args.split_off(":")).items(), args.split_off(" in ")
    if not items or not part:
        raise Misuse('Give a name, "in" and a part, then a colon.')
    return mecha, {"name": args.rest(), "part": find(part, by_name(mecha.part), "part").name}, items


def _levelled(item: str) -> tuple[str, str]:
    """`flak 3`, `flak3`, `3 flak` or `3(flak)`. The level may be missing."""
    text = fold(item)
    if any(character in digits for character in text):
        text = text.replace("(", " ").replace(")", " ").strip()
    name = text.rstrip(digits) if text[-1:] in digits else text.lstrip(digits)
    return _SPELLINGS.get(name.strip(), name.strip()), text.replace(name, "", 1)


def _extra(name: str, level: str) -> dict[str, str]:
    """A mod may have any name, but one that is nearly a subtype's is taken for a typo."""
    if name == "slot":
        return {"slot": level}
    if level or near_miss(name, TABLES.subtypes, 0.8):
        return {
            "subtype": find_word(name, TABLES.subtypes, "subtype"),
            "subtype_level": level or "1",
        }
    return {"mod": name}


def _save(call: Call, mecha: Mecha) -> None:
    call.sheets.edit(mecha)
    call.reply(*GAME.kind_of(mecha).describe(mecha, call.sheets.shelf))
