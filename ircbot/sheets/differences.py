"""How one version of a sheet differs from another, in words."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, structs

from ircbot.engine import Sheet, unused_name
from ircbot.text import excerpt

_MOST_TOLD = 8


def differences(old: Sheet, new: Sheet) -> list[str]:
    """Such as `body from 7 to 9`. Both are as they are written."""
    found = list(_between(old, new, ""))
    more = len(found) - _MOST_TOLD
    return [*found[:_MOST_TOLD], f"{more} more"] if more > 1 else found


def _between(old: Any, new: Any, where: str) -> Iterator[str]:
    if old == new:
        return
    before, after = _entries(old), _entries(new)
    if before is None or after is None:
        yield f"{where} from {_shown(old)} to {_shown(new)}"
        return
    if before == after:
        yield f"{where} in another order"
    for key in before | after:
        within = f"{where} {key}".strip()
        if isinstance(old, list) and not (key in before and key in after):
            yield f"{within} {'added' if key in after else 'removed'}"
        else:
            yield from _between(before.get(key), after.get(key), within)


def _entries(value: object) -> dict[str, Any] | None:
    """What it holds, by name. None for a plain value."""
    if isinstance(value, Struct):
        return {one.encode_name: getattr(value, one.name) for one in structs.fields(value)}
    if not isinstance(value, list):
        return value if isinstance(value, dict) else None
    entries: dict[str, Any] = {}
    for number, item in enumerate(value, 1):
        name = getattr(item, "name", "") if isinstance(item, Struct) else _shown(item)
        entries[unused_name(name, entries) if name else str(number)] = item
    return entries


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or value == "":
        return "none"
    if isinstance(value, Struct):
        return "a table"
    return excerpt(value) if isinstance(value, str) else str(value)
