"""Gives a prize to several fighters, and says so."""

from collections.abc import Sequence

from ircbot.engine.kernel.awards import Prize
from ircbot.engine.sheets.shelf import FighterSheet
from ircbot.table.contents.sheets import TableSheets
from ircbot.text import quoted, series


def award_all(sheets: TableSheets, fighters: Sequence[FighterSheet], prize: Prize) -> str:
    """From `for`, to the end of a sentence or two."""
    remarks = dict.fromkeys([sheets.award(sheet, prize) for sheet in fighters])
    each = " each" if fighters[1:] else ""
    reason = f", {quoted(prize.reason)}" if prize.reason else ""
    names = series(sheet.name for sheet in fighters)
    return " ".join([f"for {names}: {prize}{each}{reason}.", *filter(None, remarks)])
