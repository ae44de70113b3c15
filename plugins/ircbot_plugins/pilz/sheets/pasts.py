"""A mecha has no lifepath, so a season's events are cast by how it is built."""

from ircbot.engine import fold
from ircbot_plugins.pilz.sheets import building
from ircbot_plugins.pilz.sheets.tables import HOUSE, TABLES
from ircbot_plugins.pilz.sheets.types import PRIMARY, Mecha

_LIMBS = ("arm", "leg", "tail", "track", "wheel", "wing")
_FAMILIES = tuple(dict.fromkeys(kind.family for kind in TABLES.types.values()))

PASTS = (*_LIMBS, *_FAMILIES, "shield", "point defence", *PRIMARY, "fast", "heavy")


def past_of(mecha: Mecha) -> list[str]:
    """Its limbs, its gear, its best traits and its tuning."""
    words = {fold(part.name).rpartition(" ")[2].removesuffix("s") for part in mecha.part}
    stats = building.stats(mecha)
    best = max(stats[trait] for trait in PRIMARY)
    return [
        *(limb for limb in _LIMBS if limb in words),
        *(gear.kind.family if gear.is_weapon else gear.type for gear in mecha.gear),
        *(trait for trait in PRIMARY if stats[trait] == best),
        *(["fast"] if stats["max speed"] > HOUSE["max_speed"] else []),
        *(["heavy"] if stats["stability"] > HOUSE["stability"] else []),
    ]
