"""Released names that have since been given better ones. They keep working, and are not taught."""

from collections.abc import Callable, Mapping
from functools import wraps
from operator import attrgetter
from typing import Any

#: Each maps old names to new ones.
_EXPORTS = {"Dial": "EditableFigure"}
_MEMBERS = {
    "Call": {"tell": "reply_privately", "desk": "sheets", "bout": "acting"},
    "Fight": {"mark": "last_action_number"},
    "Forecaster": {"afresh": "reset"},
    "Game": {"dials": "figures"},
    "GridFight": {"position_dial": "position_figure"},
    "Narrator": {"tell": "narrate"},
    "Play": {"next_mark": "next_action"},
}
_KEYWORDS = {
    ("Forecaster", "__init__"): _MEMBERS["Forecaster"],
    ("Game", "__init__"): _MEMBERS["Game"],
    ("Narrator", "__init__"): _MEMBERS["Narrator"],
    ("Play", "count"): {"mark": "action"},
    ("Play", "roll"): {"mark": "action"},
    ("Unit", "total"): {"mark": "action"},
}


def install(package: dict[str, Any]) -> None:
    """Adds the old names to a public package's globals, and to the classes among them."""
    for old, new in _EXPORTS.items():
        if new in package:
            package[old] = package[new]
            package["__all__"].append(old)
    for owner in _MEMBERS.keys() & package.keys():
        for old, new in _MEMBERS[owner].items():
            setattr(package[owner], old, _member(new))
    for (owner, method), renamed in _KEYWORDS.items():
        if owner in package:
            setattr(package[owner], method, _accepting(renamed, getattr(package[owner], method)))


def _member(new: str) -> property:
    return property(attrgetter(new), lambda self, value: setattr(self, new, value))


def _accepting(renamed: Mapping[str, str], method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def with_old_keywords(*arguments: Any, **keywords: Any) -> Any:
        if keywords:
            keywords = {renamed.get(name, name): value for name, value in keywords.items()}
        return method(*arguments, **keywords)

    return with_old_keywords
