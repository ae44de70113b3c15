"""A GM's secret that has a name which a player wants. A refusal would show that it is there."""

from itertools import count

from msgspec.structs import replace

from ircbot.engine import FighterSheet, Sheet, fold
from ircbot.engine.parsing.names import MAX_NAME
from ircbot.engine.sheets.changes import referring_to
from ircbot.table.contents.state import Campaign
from ircbot.table.sheets import TableSheets


def set_aside(
    sheets: TableSheets, campaign: Campaign, sheet: Sheet, users: list[Sheet], *, as_copy: bool
) -> Sheet:
    """Gives it a new name, which `users` then refer to; or a copy that has one."""
    stem, shelf = f"Secret {sheet.name}"[: MAX_NAME - 4].strip(), sheets.unfiltered
    names = (f"{stem} {number}".removesuffix(" 1") for number in count(1))
    free = next(name for name in names if not shelf.get(type(sheet), name))
    kept = replace(sheet, name=free, secret=True)
    if not as_copy:
        sheet_id = shelf.id_of(sheet)
        shelf.take(sheet)
        shelf.put(kept, sheet_id)
        if isinstance(sheet, FighterSheet) and fold(sheet.name) in campaign.seats:
            campaign.seats[fold(kept.name)] = campaign.seats.pop(fold(sheet.name))
    sheets.write(kept, *(referring_to(kept, sheet, user) for user in users))
    return kept
