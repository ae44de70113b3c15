"""What each command for building does to a mecha."""

import msgspec
from msgspec.structs import asdict

from ircbot.engine import (
    Arguments,
    Bench,
    Dice,
    Misuse,
    by_name,
    exact,
    find,
    find_word,
    fold,
    read_fields,
    whole_number,
)
from ircbot_plugins.pilz.sheets import awards, building
from ircbot_plugins.pilz.sheets.gear_words import is_a_type, read_extras, read_gear
from ircbot_plugins.pilz.sheets.kinds import read_design
from ircbot_plugins.pilz.sheets.tables import HOUSE
from ircbot_plugins.pilz.sheets.types import MINOR, PRIMARY, Gear, Mecha, Specialty


def mount(bench: Bench, text: str, dice: Dice) -> None:
    """Gear that is there is written afresh only if it is given both a part and a type."""
    mecha: Mecha = bench.fighter
    name, part, items = _opened(mecha, text)
    old = exact(name, by_name(mecha.gear))
    if not items and not (old and part):
        raise Misuse("Give a name, a colon and a type.")
    if old and not (part and items and is_a_type(items[0])):
        fields = asdict(old) | read_extras(items, old.type) | {"part": part or old.part}
    else:
        fields = {"name": name, "part": part or building.roomiest(mecha).name} | read_gear(items)
    place = mecha.gear.index(old) if old and old.part == fields["part"] else len(mecha.gear)
    mecha.gear = [one for one in mecha.gear if one is not old]
    mecha.gear.insert(place, read_fields(fields, Gear))


def unmount(bench: Bench, text: str, dice: Dice) -> None:
    mecha: Mecha = bench.fighter
    for item in Arguments(text).items() or [""]:
        name = find_word(item, [*by_name(mecha.gear), *by_name(mecha.specialty)], "gear")
        mecha.gear = [one for one in mecha.gear if one.name != name]
        mecha.specialty = [one for one in mecha.specialty if one.name != name]


def specialty(bench: Bench, text: str, dice: Dice) -> None:
    mecha: Mecha = bench.fighter
    name, part, items = _opened(mecha, text)
    if not part or not items:
        raise Misuse('Give a name, "in" and a part, then a colon.')
    roll = fold(", ".join(items)).lstrip("+")
    others = (one for one in mecha.specialty if fold(one.name) != fold(name))
    mecha.specialty = [*others, read_fields({"name": name, "part": part, "roll": roll}, Specialty)]


def tune(bench: Bench, text: str, dice: Dice) -> None:
    if not (args := Arguments(text)):
        raise Misuse("Say what to tune.")
    args.accept("none")
    items = (fold(item).rpartition(" ") for item in args.items())
    bench.fighter.tuning = {
        name.replace(" ", "_"): whole_number(points, name or "an element", -9, 9)
        for name, _, points in items
    }


def reactor(bench: Bench, text: str, dice: Dice) -> None:
    bench.fighter.power = whole_number(text, "the power", HOUSE["least_power"], HOUSE["most_power"])


def train(bench: Bench, text: str, dice: Dice) -> None:
    for item in Arguments(text).items() or [""]:
        awards.train(bench.fighter, find_word(item, (*PRIMARY, *MINOR), "trait"))


def refit(bench: Bench, text: str, dice: Dice) -> None:
    """After a fight, a part under a new name would be a free repair."""
    old: Mecha = bench.fighter
    if not text:
        raise Misuse("Say what to change. For gear, see !help mount.")
    bench.require_no_fights()
    fields, body = read_design(text, {fold(part.name): part.slots for part in old.part})
    names = {fold(part.name): part.name for part in old.part}
    joints = {fold(part.name): [n for n in part.touches if fold(n) in body] for part in old.part}
    parts = [
        {"name": names.get(name, name), "slots": slots, "touches": joints.get(name, [])}
        for name, slots in body.items()
    ]
    fields = {"cockpit": old.cockpit if fold(old.cockpit) in body else ""} | fields
    mecha = read_fields(msgspec.to_builtins(old) | fields | {"part": parts}, Mecha)
    building.torso(mecha)
    fitted: list[Gear | Specialty] = [*mecha.gear, *mecha.specialty]
    for one in (one for one in fitted if fold(one.part) not in body):
        one.part = building.roomiest(mecha).name
    bench.put(mecha)


def gear_line(gear: Gear) -> str:
    items = [
        f"{gear.type} {gear.level}" if gear.is_weapon else gear.type,
        gear.subtype and f"{gear.subtype} {gear.subtype_level}",
        gear.mod,
        f"slot {gear.slot}" if gear.slot else "",
    ]
    return f"mount {gear.name} in {gear.part}: {', '.join(filter(None, items))}"


def tuning_line(tuning: dict[str, int]) -> str:
    items = (f"{name.replace('_', ' ')} {points:+}" for name, points in tuning.items() if points)
    return f"tune {', '.join(items) or 'none'}"


def _opened(mecha: Mecha, text: str) -> tuple[str, str, list[str]]:
    """The name and any part before the colon, and the items after it."""
    args = Arguments(text)
    items, part = Arguments(args.split_off(":")).items(), args.split_off(" in ")
    return args.rest(), part and find(part, by_name(mecha.part), "part").name, items
