"""The dice that a random table is rolled with, and whether its numbers fit them."""

import re
from collections.abc import Sequence
from itertools import groupby, product
from typing import NamedTuple

from ircbot.engine import Dice, Refusal, keyboard, series
from ircbot.table.random_tables.reading import NO_END

Span = tuple[int, int]
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_MOST_SIDES = 1000
_WEIGHT = re.compile(r"([1-9][0-9]?)x\s+", re.IGNORECASE)


class TableDice(NamedTuple):
    number: int
    sides: int
    #: 1 for a table that starts at 0.
    less: int = 0
    #: One d6 gives the tens, and another the units.
    is_d66: bool = False

    def __str__(self) -> str:
        return f"{self.number if self.number > 1 else ''}d{self.sides}{'-1' * self.less}"

    @property
    def totals(self) -> Sequence[int]:
        if self.is_d66:
            return [10 * tens + units for tens, units in product(range(1, 7), repeat=2)]
        return range(self.number - self.less, self.number * self.sides - self.less + 1)

    def roll(self, dice: Dice) -> tuple[list[int], int]:
        """The faces, and the total."""
        if self.is_d66:
            tens, units = dice.die(6), dice.die(6)
            return [tens, units], 10 * tens + units
        faces = [dice.die(self.sides) for _ in range(self.number)]
        return faces, sum(faces) - self.less


D66 = TableDice(1, 66, is_d66=True)


def numbered(
    text: str, spans: list[Span], heading: str
) -> tuple[TableDice, list[tuple[Span, str]]]:
    """A stored table's dice, and its entries with the totals that give each."""
    texts = text.splitlines()
    if spans or heading:
        return _dice_for(spans, heading), list(zip(spans, texts, strict=True))
    spans, texts = by_weight(texts, 1)
    return TableDice(1, spans[-1][1]), list(zip(spans, texts, strict=True))


def by_weight(entries: list[str], first: int) -> tuple[list[Span], list[str]]:
    spans, texts = [], []
    for entry in entries:
        weight = _WEIGHT.match(keyboard(entry))
        last = first + (int(weight[1]) - 1 if weight else 0)
        spans.append((first, last))
        first = last + 1
        texts.append(entry[weight.end() if weight else 0 :])
    return spans, texts


def _named(heading: str) -> TableDice:
    number, sides = heading.replace("%", "100").split("d")
    if not 1 <= int(sides) <= _MOST_SIDES:
        raise Refusal(f"A table's die has 1 to {_MOST_SIDES} sides.")
    return TableDice(int(number or 1), int(sides))


def _dice_for(spans: list[Span], heading: str = "") -> TableDice:
    """Those that its heading names, or else those that its lowest and highest numbers imply."""
    lowest = min((low for low, _ in spans), default=1)
    highest = max((number for span in spans for number in span), default=1)
    less = int(lowest == 0)
    if heading == "d66" or (not heading and (lowest, highest) == (11, 66)):
        return D66
    if heading:
        return _named(heading)._replace(less=less)
    is_open = any(high == NO_END for _, high in spans)
    for dice in (TableDice(n, sides, less) for n in (1, 2, 3, 4) for sides in _USUAL_SIDES):
        reaches = dice.totals[-1] == highest or (is_open and dice.totals[-1] > highest)
        if reaches and lowest in (dice.totals[0], NO_END):
            return dice
    return _named(f"d{highest + less}")._replace(less=less)


def covers(span: Span, total: int) -> bool:
    low, high = span
    return low <= total and (high == NO_END or total <= high)


def missing(spans: list[Span], heading: str) -> str:
    """The totals that no entry has yet, in words. With no numbers or dice, the die always fits."""
    return _listed(_uncovered(spans, _dice_for(spans, heading))) if spans or heading else ""


def gaps(spans: list[Span], heading: str) -> str:
    """Those that are missing below the highest that an entry has."""
    uncovered = _uncovered(spans, dice := _dice_for(spans, heading))
    last = max({*dice.totals} - {*uncovered}, default=-1)
    return _listed([total for total in uncovered if total < last])


def _uncovered(spans: list[Span], dice: TableDice) -> list[int]:
    return [total for total in dice.totals if not any(covers(span, total) for span in spans)]


def check(spans: list[Span], dice: TableDice) -> None:
    """Refuses a number that the dice cannot give, or that two entries have."""
    for low, high in spans:
        if NO_END not in (low, high) and not (low <= high and {low, high} <= {*dice.totals}):
            raise Refusal(f"A roll of {dice} cannot give {in_words((low, high))}.")
    entries = {total: sum(covers(span, total) for span in spans) for total in dice.totals}
    if twice := [total for total, count in entries.items() if count > 1]:
        raise Refusal(
            f"Two entries overlap on {_listed(twice)}. If a number is a count, put 1x before it."
        )


def in_words(span: Span) -> str:
    low, high = span
    if NO_END in span:
        return f"{low}+" if high == NO_END else f"{high} or less"
    return str(low) if low == high else f"{low}-{high}"


def _listed(totals: list[int]) -> str:
    runs = (list(run) for _, run in groupby(enumerate(totals), lambda pair: pair[1] - pair[0]))
    return series((in_words((run[0][1], run[-1][1])) for run in runs), most=6)
