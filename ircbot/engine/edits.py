"""The changes between two pieces of JSON, in a form that can be made to a third."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from typing import Any

from ircbot.engine.kernel.decisions import Edit

_Path = list[str | int]


def edits_between(old: Any, new: Any, path: _Path) -> Iterator[Edit]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        yield from _edits_of_fields(old, new, path)
    elif isinstance(old, list) and isinstance(new, list):
        yield from _edits_of_items(old, new, path)
    else:
        yield Edit(path, "set", new)


def make_edit(data: Any, edit: Edit) -> None:
    """One that no longer has a place is left out."""
    *parents, last = edit.path
    with suppress(LookupError, TypeError, ValueError):
        for key in parents:
            data = data[key]
        if edit.how == "set":
            data[last] = deepcopy(edit.value)
        elif edit.how == "delete":
            del data[last]
        elif edit.how == "remove":
            data[last].remove(edit.value)
        else:
            items = data.setdefault(last, []) if isinstance(data, dict) else data[last]
            items.append(deepcopy(edit.value))


def _edits_of_fields(old: dict[str, Any], new: dict[str, Any], path: _Path) -> Iterator[Edit]:
    for key, value in new.items():
        if key in old:
            yield from edits_between(old[key], value, [*path, key])
        elif value and isinstance(value, list):  # An empty list is a default, and is not written.
            yield from edits_between([], value, [*path, key])
        else:
            yield Edit([*path, key], "set", value)
    yield from (Edit([*path, key], "delete") for key in old if key not in new)


def _edits_of_items(old: list[Any], new: list[Any], path: _Path) -> Iterator[Edit]:
    if len(new) >= len(old):
        for place, (was, now) in enumerate(zip(old, new, strict=False)):
            yield from edits_between(was, now, [*path, place])
        yield from (Edit(path, "append", item) for item in new[len(old) :])
    elif [item for item in old if item in new] == new:
        yield from (Edit(path, "remove", item) for item in old if item not in new)
    else:
        yield Edit(path, "set", new)
