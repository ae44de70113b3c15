"""How much of a machine is left."""

from ircbot.engine import MAIMED
from ircbot_plugins.mjmecha.sheets.machine import Machine

VITAL = ("cockpit", "structure", "generator")


def health(machine: Machine) -> float:
    """The whole machine's share of its points and armour, or its worst vital part's if less."""
    vital = [part for part in machine.cockpit.parts if part.kind in VITAL]
    left = full = 0
    for section in machine.sections:
        full += section.durability + sum(part.points for part in section.parts)
        if not section.destroyed:
            left += section.armour + sum(part.left for part in section.parts)
    share = min(left / full, *(part.left / part.points for part in vital))
    return MAIMED if MAIMED < share < 1 and _is_maimed(machine) else share


def _is_maimed(machine: Machine) -> bool:
    return any(
        section.destroyed
        or section.disabled
        or any(part.weapon and (not part.left or section.dropped(part)) for part in section.parts)
        for section in machine.sections
    )
