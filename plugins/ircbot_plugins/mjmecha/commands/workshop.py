"""Building and refitting machines in chat."""

import re
from collections.abc import Sequence

from ircbot.engine import (
    Arguments,
    Refusal,
    find,
    fold,
    series,
)
from ircbot.referee import Call, command, edit_command, rebuild
from ircbot_plugins.mjmecha.sheets import hangar
from ircbot_plugins.mjmecha.sheets.catalogue import COMPONENTS, catalogue
from ircbot_plugins.mjmecha.sheets.kinds import describe_part, part_in_brief
from ircbot_plugins.mjmecha.sheets.types import Mecha, Pilot

_TYPES = (*COMPONENTS, "system", "weapon")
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
    sold = catalogue(shelf)
    kind = next((kind for kind in _TYPES if fold(text).rstrip("s") == kind.rstrip("s")), None)
    if kind:
        listed = (f"{part_in_brief(part)};" for part in sold.values() if part.type == kind)
        call.reply(*listed, "or !parts NAME, NAME to compare some in full.")
    elif names := Arguments(re.sub("(?i) (?:vs?|or) ", ",", text)).items():
        if len(names) > _MOST_COMPARED:
            raise Refusal(f"Compare at most {_MOST_COMPARED} at once.")
        described = (describe_part(find(name, sold, "part"), shelf) for name in names)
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
def build(call: Call, *, mecha: str, pilot: Pilot, items: Sequence[str] = ()) -> None:
    """Builds your pilot a machine from the !parts catalogue, within their MBP. An item is PART, or
    PART in COMPONENT. With no parts, it takes a design that is already stored: !parts lists those.
    With random for the name or the parts, the dice choose."""
    rebuild(call, pilot, f"build {mecha}: {', '.join(items)}")


refit = edit_command(
    "refit +PART, -PART, PART in COMPONENT, PART Mk N",
    "-Sword, +Knife",
    "Adds parts to your machine and removes them, moves one, or raises the mark of a weapon or a "
    "component. A design that others share is copied first. !shop lists what you can afford.",
)
