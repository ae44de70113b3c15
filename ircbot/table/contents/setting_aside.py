"""Moves the GM's secret out of a player's way. A refusal would show that there is one."""

from itertools import count

from msgspec import structs

from ircbot.engine.kernel.mission_sheet import Mission, fighters_in, with_fighter_renamed
from ircbot.engine.parsing.names import MAX_NAME
from ircbot.engine.sheets.shelf import FighterSheet, Sheet
from ircbot.table.contents.sheets import TableSheets
from ircbot.table.contents.state import Campaign
from ircbot.text import fold


def set_aside(sheet: Sheet, users: list[Sheet], sheets: TableSheets, campaign: Campaign) -> Sheet:
    """Stores a secret copy under a new name, which `users` then refer to, and returns it."""
    copy = structs.replace(sheet, name=_free_name(sheet, sheets), secret=True)
    sheets.write(copy)
    old, new = fold(sheet.name), fold(copy.name)
    for user in users:
        fields = structs.asdict(user).items()
        references = (key for key, value in fields if isinstance(value, str) and fold(value) == old)
        sheets.write(
            structs.replace(user, **{key: copy.name for key in references if key != "name"})
        )
    if isinstance(sheet, FighterSheet):
        for mission in (one for one in sheets.unfiltered.all(Mission) if old in fighters_in(one)):
            sheets.write(with_fighter_renamed(mission, sheet.name, copy.name))
        if old in campaign.seats:
            campaign.seats[new] = campaign.seats.pop(old)
        if old in campaign.wear:
            campaign.wear[new] = campaign.wear.pop(old)
    return copy


def _free_name(sheet: Sheet, sheets: TableSheets) -> str:
    stem = f"Secret {sheet.name}"[: MAX_NAME - 4].strip()
    names = (f"{stem} {number}".removesuffix(" 1") for number in count(1))
    return next(name for name in names if not sheets.unfiltered.get(type(sheet), name))
