"""Building and refitting machines in chat."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ircbot.engine import (
    Arguments,
    Misuse,
    Refusal,
    by_name,
    find,
    fold,
    keyboard,
    series,
    valid_name,
)
from ircbot.referee import Call, command
from ircbot_plugins.mjmecha.sheets import hangar
from ircbot_plugins.mjmecha.sheets.kinds import describe_part, part_in_brief
from ircbot_plugins.mjmecha.sheets.lifepaths import RANDOM
from ircbot_plugins.mjmecha.sheets.random_builds import random_parts
from ircbot_plugins.mjmecha.sheets.types import Mecha, Pilot

_TYPES = (*hangar.COMPONENTS, "system", "weapon")
_MOST_COMPARED = 6


@command(
    "parts [TYPE | NAME, NAME]",
    group="Pilots",
    example="weapon",
    aliases=("catalogue",),
    looks=True,
)
def parts(call: Call, args: Arguments) -> None:
    """Lists the catalogue's parts of one type with their prices in MBP and their figures, or
    describes some, to compare them."""
    shelf, text = call.sheets.shelf, args.rest()
    catalogue = hangar.catalogue(shelf)
    kind = next((kind for kind in _TYPES if fold(text).rstrip("s") == kind.rstrip("s")), None)
    if kind:
        listed = (f"{part_in_brief(part)};" for part in catalogue.values() if part.type == kind)
        call.reply(*listed, "or !parts NAME, NAME to compare some in full.")
    elif names := Arguments(re.sub("(?i) (?:vs?|or) ", ",", text)).items():
        if len(names) > _MOST_COMPARED:
            raise Refusal(f"Compare at most {_MOST_COMPARED} at once.")
        described = (describe_part(find(name, catalogue, "part"), shelf) for name in names)
        call.reply(*(line for lines in described for line in lines))
    else:
        designs = (f"{m.name} {hangar.cost(m, shelf)}," for m in shelf.all(Mecha) if m.parts)
        call.reply(
            f"Say !parts {series(_TYPES, 'or')}. Designs for !build NAME:", *designs, "in MBP."
        )


@command(
    "build MECHA [for PILOT][: ITEMS]",
    group="Pilots",
    example="Spark: Medium core, Standard arm, Standard arm, Standard legs, Rifle, Sword",
)
def build(call: Call, *, mecha: str, pilot: Pilot, items: Sequence[str] = ()) -> str:
    """Builds your pilot a machine from the !parts catalogue, within their MBP. An item is PART, or
    PART in COMPONENT. With no parts, it takes a design that is already stored: !parts lists those.
    With random for the name or the parts, the dice choose."""
    shelf = call.sheets.shelf
    if not items and fold(mecha) == RANDOM:
        mecha, items = f"{pilot.name[:30]}'s mecha", [RANDOM]
    if list(map(fold, items)) == [RANDOM]:
        items = random_parts(pilot, shelf, call.dice)
    if items:
        call.sheets.create(design := Mecha(name=valid_name(mecha), parts=list(items)))
    elif not (design := find(mecha, by_name(shelf.all(Mecha)), "design")).parts:
        call.require_gm("hand out a machine that has no price")
    return _fly(call, pilot, design)


@command("refit [PILOT:] [ITEMS]", group="Pilots", example="-Sword, +Knife")
def refit(call: Call, *, pilot: Pilot, items: Sequence[str] = ()) -> str:
    """Adds parts to your machine with +PART, and removes them with -PART. A design that others
    share is copied first."""
    sheets, shelf = call.sheets, call.sheets.shelf
    old = shelf.get(Mecha, pilot.mecha)
    if not old or not old.parts:
        raise Refusal(f"{pilot.name} has no machine from the catalogue. See !help build.")
    if not items:
        raise Misuse(f"{old.name} has: {', '.join(old.parts)}.")
    mecha = replace(old, parts=list(old.parts))
    for change in map(Arguments, map(keyboard, items)):
        if change.accept("remove", "drop") or change.text.startswith("-"):
            mecha.parts.remove(_fitted(change.text.removeprefix("-"), mecha))
        else:
            change.accept("add")
            mecha.parts.append(change.text.removeprefix("+"))
    if any(other is not pilot and other.mecha == old.name for other in shelf.all(Pilot)) or (
        not sheets.may_edit(old)
    ):
        mecha.name = valid_name(f"{pilot.name[:18]}'s {old.name[:18]}")
        sheets.create(mecha)
    else:
        sheets.edit(mecha)
    return _fly(call, pilot, mecha)


def _fitted(text: str, mecha: Mecha) -> str:
    """The entry that a name means. Of two parts alike, the later goes first."""
    by_entry = {entry: entry for entry in mecha.parts}
    by_part = {hangar.read_entry(entry)[0]: entry for entry in mecha.parts}
    return find(text, by_entry if hangar.read_entry(text)[1] else by_part, "fitted part")


def _fly(call: Call, pilot: Pilot, mecha: Mecha) -> str:
    shelf = call.sheets.shelf
    pilot.mecha = mecha.name
    if not mecha.parts:
        call.sheets.edit(pilot)
        return f"{pilot.name} flies {mecha.name}."
    # Written down, so that a later change of the rule cannot put the machine over budget.
    pilot.mbp = shelf.rules["mbp"] if pilot.mbp is None else pilot.mbp
    call.sheets.edit(pilot)
    priced = zip(mecha.parts, hangar.parts_of(mecha, shelf), strict=True)
    bill = ", ".join(f"{entry} {part.mbp}" for entry, part in priced)
    spent = f"{hangar.cost(mecha, shelf)} of {hangar.budget(pilot, mecha, shelf)} MBP"
    if pilot.unlimited:
        spent = f"{hangar.cost(mecha, shelf)} MBP, with no limit"
    return f"{pilot.name} flies {mecha.name}, {spent}: {bill}."
