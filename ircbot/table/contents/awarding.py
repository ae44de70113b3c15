"""Gives a prize to several fighters, and says so."""

from collections.abc import Sequence
from itertools import groupby

from ircbot.engine.kernel.awards import Prize
from ircbot.engine.sheets.shelf import FighterSheet
from ircbot.table.contents.sheets import TableSheets
from ircbot.table.facts import Fact, Facts
from ircbot.text import quoted


def award_all(
    sheets: TableSheets, fighters: Sequence[FighterSheet], prize: Prize, heading: str
) -> Facts:
    """Those who are secret have a fact of their own."""
    for _, run in groupby(sorted(fighters, key=sheets.secrets.has), sheets.secrets.has):
        group = list(run)
        remarks = list(dict.fromkeys([sheets.award(sheet, prize) for sheet in group]))
        yield Fact(
            "awards" if group[1:] else "award",
            heading=heading,
            sheets=group,
            prize=prize,
            reason=prize.reason and f", {quoted(prize.reason)}",
            lines=remarks,
        )
