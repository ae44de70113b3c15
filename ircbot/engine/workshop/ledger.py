"""How a build stands, and what a change has done to it."""

from collections.abc import Iterator
from typing import NamedTuple

from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import unwritten_sequels
from ircbot.engine.sheets.budgets import Budget
from ircbot.engine.sheets.prizes import with_its_effect
from ircbot.engine.sheets.shelf import FighterSheet, Sheet, Shelf
from ircbot.text import fold, sentence, series

#: When more parts than this are added at once, they are only named.
_MOST_DESCRIBED = 3


class Ledger(NamedTuple):
    #: Those of its budgets that are points to spend.
    purses: list[Budget]
    parts: dict[str, str]
    figures: dict[str, str]
    warnings: list[str]

    @property
    def balance(self) -> str:
        left = (
            f"{one.left} of {one.limit} {one.name}" if one.spent else one.amount(one.left)
            for one in self.purses
            if one.left
        )
        return f"Left: {', '.join(left) or 'nothing'}." if self.purses else ""

    @property
    def cautions(self) -> list[str]:
        return [f"Warning: {warning}" for warning in self.warnings]

    def changes_since(self, before: "Ledger") -> str:
        """What was added, taken off or altered, and then what that does."""
        parts = ", ".join(_differences(before.parts, self.parts))
        return " ".join(filter(None, (parts and f"{parts}.", self.effects_since(before))))

    def effects_since(self, before: "Ledger") -> str:
        """A figure that is named after a part goes with it, unsaid."""
        gone = tuple(fold(name) for name in before.parts if name not in self.parts)
        missing = (name for name in before.figures if name not in self.figures)
        lost = (f"no {name}" for name in missing if not fold(name).startswith(gone))
        altered = (
            _altered(name, before.figures.get(name, ""), value)
            for name, value in self.figures.items()
            if value != before.figures.get(name)
        )
        figures = "; ".join((*altered, *lost))
        return figures and sentence(figures)


def ledger_of(game: AnyGame, fighter: Sheet, shelf: Shelf) -> Ledger:
    shop = game.workshop
    return Ledger(
        purses_of(game, fighter, shelf),
        shop.parts(fighter, shelf),
        shop.figures(fighter, shelf),
        shop.warnings(fighter, shelf),
    )


def purses_of(game: AnyGame, fighter: Sheet, shelf: Shelf) -> list[Budget]:
    return [one for one in game.fighter.binding_budgets(fighter, shelf) if not one.rule]


def sheet_in_words(game: AnyGame, sheet: Sheet, shelf: Shelf) -> list[str]:
    """With a fighter's balance and warnings."""
    lines = game.kind_of(sheet).describe(sheet, shelf)
    if isinstance(sheet, FighterSheet):
        ledger = ledger_of(game, sheet, shelf)
        prizes = sheet.prizes and f"Prizes: {series(map(with_its_effect, sheet.prizes))}."
        lines = [*lines, prizes or "", ledger.balance, *ledger.cautions]
    return list(filter(None, lines))


def remarks_on(game: AnyGame, sheet: Sheet, shelf: Shelf) -> list[str]:
    """For whoever has loaded it from a file. A secret one is a GM's, and is as they meant it."""
    is_a_players = isinstance(sheet, FighterSheet) and not sheet.secret
    warnings = game.workshop.warnings(sheet, shelf) if is_a_players else []
    remarks = (game.over_budget(sheet, shelf), *(f"{sheet.name}: {one}" for one in warnings))
    return [*filter(None, remarks), *unwritten_sequels(sheet, shelf)]


def _differences(before: dict[str, str], after: dict[str, str]) -> Iterator[str]:
    yield from (f"-{name}" for name in before if name not in after)
    is_brief = len(after.keys() - before.keys()) > _MOST_DESCRIBED
    for name, value in after.items():
        if name not in before:
            yield f"+{name} ({value})" if value and not is_brief else f"+{name}"
        elif value != before[name]:
            yield _altered(name, before[name], value, "now ")


def _altered(name: str, before: str, after: str, link: str = "") -> str:
    """Of a list, only the items that differ."""
    old, new = before.split(", "), after.split(", ")
    gone = ", ".join(item for item in old if item not in new)
    come = ", ".join(item for item in new if item not in old)
    if not come:
        return f"{name} loses {gone}" if gone else f"{name} {after}"
    return f"{name} {link}{come}" + (f" (was {gone})" if gone else "")
