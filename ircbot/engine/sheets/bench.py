"""A build that is being worked on. It is a copy, and so can be illegal, tried or thrown away."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.shelf import Sheet, Shelf
from ircbot.text import fold


@dataclass(kw_only=True)
class Bench:
    #: The sheets that the builder sees, with the build on it as it now is.
    shelf: Shelf
    #: None until `new` has made one.
    fighter: Any = None
    is_gm: bool = False
    #: Budgets bind the builder.
    is_bound: bool = True
    has_fought: bool = False
    has_awards: bool = False
    #: The folded names of the sheets that the fighter needs and the builder may not change.
    shared: frozenset[str] = frozenset()
    #: It may stay illegal for a while, so nothing is taken off to make it legal.
    is_draft: bool = False
    #: Other sheets that have been put here, such as a machine, and those that are new.
    changed: dict[tuple[type[Sheet], str], Sheet] = field(default_factory=dict)
    made: frozenset[tuple[type[Sheet], str]] = frozenset()

    def copy(self) -> "Bench":
        fighter = deepcopy(self.fighter)
        shelf = self.shelf.plus([fighter] if fighter else [])
        return replace(self, shelf=shelf, fighter=fighter, changed=dict(self.changed))

    def put(self, sheet: Sheet, *, is_new: bool = False) -> None:
        """A sheet in place of the one of its name. Only the fighter may be changed where it is."""
        key = type(sheet), fold(sheet.name)
        self.shelf.put(sheet)
        self.made |= {key} if is_new else set()
        if self.fighter is None or key == (type(self.fighter), fold(self.fighter.name)):
            self.fighter = sheet
        else:
            self.changed[key] = sheet

    @property
    def sheets(self) -> list[Sheet]:
        """What there is to store, with the fighter last."""
        return [*self.changed.values(), self.fighter]

    def is_new(self, sheet: Sheet) -> bool:
        return (type(sheet), fold(sheet.name)) in self.made

    def require_gm(self, deed: str) -> None:
        if not self.is_gm:
            raise Refusal(f"Only the GM can {deed}.")

    def require_no_fights(self) -> None:
        """For a choice that was part of making the fighter."""
        if self.has_fought:
            raise Refusal(f"{self.fighter.name} has been in a fight, so what is chosen stands.")
