"""Machines of 100 MBP, each flown by the pilot of one of the samples."""

from msgspec.structs import replace

from benchmarks.builds.search import Picks, Space
from ircbot.engine import Refusal, Sheet, Shelf
from ircbot_plugins.mjmecha.sheets import hangar
from ircbot_plugins.mjmecha.sheets.types import STATS, Mecha, Pilot

_SAMPLES = ("Wren", "Halcyon", "Drover", "Cipher", "Bastion", "Swift")
_PARTS = [part for part in hangar.catalogue(Shelf()).values() if not part.requires]
_LEAST_SPENT = 80


def _of_type(*types: str, gaps: int = 0) -> list[str]:
    return [part.name for part in _PARTS if part.type in types] + [""] * gaps


def _sheets(name: str, picks: Picks, shelf: Shelf) -> list[Sheet]:
    parts = [part for key, part in picks.items() if part and key != "pilot"]
    if sum(part.mbp * parts.count(part.name) for part in _PARTS) not in range(_LEAST_SPENT, 101):
        raise Refusal("It is over the budget, or far under.")
    pilot = shelf.require(Pilot, picks["pilot"], "pilot")
    return [Mecha(name=name, parts=parts), replace(pilot, name=name, mecha=name, mbp=100)]


SPACE = Space(
    game="mjmecha",
    samples=_SAMPLES,
    kinds={core: {"core": [core]} for core in _of_type("core")},
    stock={weapon: {"weapon": [weapon]} for weapon in _of_type("weapon")},
    stats=dict.fromkeys(STATS, 3),
    choices={
        "pilot": _SAMPLES,
        "core": _of_type("core"),
        "head": _of_type("head"),
        "legs": _of_type("legs"),
        "arm": _of_type("arm"),
        "second arm": _of_type("arm", gaps=2),
        "weapon": _of_type("weapon"),
        "second weapon": _of_type("weapon", gaps=8),
        **{f"extra {number}": _of_type("wing", "pod", gaps=6) for number in range(2)},
        **{f"system {number}": _of_type("system", gaps=8) for number in range(5)},
    },
    sheets=_sheets,
    rules={},
)
