"""Reads gear from words, such as `railgun 2, shaped 1, tracer`."""

from string import digits
from typing import Any

from ircbot.engine import Refusal, excerpt, find_word, fold, matching, near_miss
from ircbot_plugins.pilz.sheets.tables import TABLES

DEFENCES = ("point defence", "shield")
_SPELLINGS = {"mg": "machine gun", "deploy-able": "deployable", "point defense": "point defence"}
_CLEARED: dict[str, dict[str, Any]] = {
    "no subtype": {"subtype": "", "subtype_level": 1},
    "no mod": {"mod": ""},
}


def read_gear(items: list[str]) -> dict[str, Any]:
    """The fields of new gear, from its type and then any extras."""
    kind, level = _levelled(items[0])
    fields = {"type": find_word(kind, (*TABLES.types, *DEFENCES), "type"), "level": level or 1}
    return fields | read_extras(items[1:], "")


def is_a_type(item: str) -> bool:
    return bool(matching(_levelled(item)[0], (*TABLES.types, *DEFENCES)))


def _levelled(item: str) -> tuple[str, str]:
    """`flak 3`, `flak3`, `3 flak` or `3(flak)`. The level may be missing."""
    text = fold(item)
    if any(character in digits for character in text):
        text = text.replace("(", " ").replace(")", " ").strip()
    name = text.rstrip(digits) if text[-1:] in digits else text.lstrip(digits)
    return _SPELLINGS.get(name.strip(), name.strip()), text.replace(name, "", 1)


def read_extras(items: list[str], own_type: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for item in items:
        if again := fields.keys() & (more := _extra(*_levelled(item), own_type)):
            raise Refusal(f"Gear has one {min(again)}, and {excerpt(item)} is a second.")
        fields |= more
    return fields


def _extra(name: str, level: str, own_type: str) -> dict[str, Any]:
    """A mod may have any name, but one that is nearly a subtype's is taken for a typo."""
    if name in ("slot", "level", own_type):
        return {"slot" if name == "slot" else "level": level}
    if name in _CLEARED:
        return _CLEARED[name]
    if level or near_miss(name.removeprefix("subtype "), TABLES.subtypes, 0.8):
        subtype = find_word(name.removeprefix("subtype "), TABLES.subtypes, "subtype")
        return {"subtype": subtype, "subtype_level": level or "1"}
    return {"mod": name}
