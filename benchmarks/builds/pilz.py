"""Mecha on the usual budgets. Swarm takes the struck part alone, or it would dwarf the rest."""

from itertools import product

from benchmarks.builds.search import Picks, Space
from ircbot.engine import Sheet, Shelf, read_fields
from ircbot_plugins.pilz.sheets.tables import HOUSE, TABLES
from ircbot_plugins.pilz.sheets.types import PRIMARY, Mecha

_TRAITS = [t for t in product(range(1, 6), repeat=4) if sum(t) == HOUSE["primary_points"]]
_PARTS = ("torso", "legs")
_TUNINGS = (
    {},
    {"delta_v": 2, "finesse": -2},
    {"delta_v": 2, "weight": -2},
    {"efficiency": 2, "weight": -2},
    {"weight": 2, "efficiency": -2},
    {"finesse": 2, "storage": -2},
    {"efficiency": 2, "storage": -2, "delta_v": 2, "weight": -2},
    {"efficiency": 2, "weight": -2, "delta_v": 2, "finesse": -2},
)


def _sheets(name: str, picks: Picks, shelf: Shelf) -> list[Sheet]:
    main = {"name": "main", "part": picks["mount"], "type": picks["type"], "level": 3}
    gear = [main | {"subtype": picks["subtype"], "subtype_level": picks["subtype level"]}]
    if picks["second"]:
        gear.append({"name": "second", "part": "legs", "type": picks["second"], "level": 3})
    if picks["defence"]:
        gear.append({"name": "defence", "part": "head", "type": picks["defence"]})
    slots = {"head": 1, "torso": picks["torso"], "legs": TABLES.table_slots - 1 - picks["torso"]}
    fields = {
        "name": name,
        **dict(zip(PRIMARY, picks["traits"], strict=True)),
        "reaction": HOUSE["minor_points"],
        "power": picks["power"],
        "tuning": picks["tuning"],
        "part": [{"name": part, "slots": count} for part, count in slots.items()],
        "gear": gear,
    }
    return [read_fields(fields, Mecha)]


SPACE = Space(
    game="pilz",
    samples=("Warden", "Adder", "Lantern", "Quiver"),
    kinds={kind: {"type": [kind]} for kind in TABLES.types},
    stock={subtype: {"subtype": [subtype]} for subtype in TABLES.subtypes},
    stats=dict.fromkeys(PRIMARY, 2),
    choices={
        "type": tuple(TABLES.types),
        "traits": _TRAITS,
        "subtype": tuple(TABLES.subtypes),
        "subtype level": (1, 2, 3, 3, 3),
        "mount": _PARTS,
        "second": ("", "", "", *TABLES.types),
        "defence": ("", "shield", "point defence"),
        "torso": range(1, 9),
        "power": range(HOUSE["least_power"], HOUSE["most_power"] + 1),
        "tuning": _TUNINGS,
    },
    sheets=_sheets,
    rules={"swarm": "struck"},
)
