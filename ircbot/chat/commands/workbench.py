"""Making, copying, changing and deleting sheets of any kind, and awarding growth."""

import msgspec

from ircbot.campaign.seasons.loading import library_of
from ircbot.chat.call import Call
from ircbot.chat.command import declare, look
from ircbot.engine import Sheet, by_name, series
from ircbot.engine.sheets.shelf import Prize
from ircbot.table.operations import salvage, sheets


def _fields(call: Call, original: Sheet) -> None:
    """With no colon, it lists the fields."""
    names = (field.encode_name.replace("_", " ") for field in msgspec.structs.fields(original))
    call.aside(f"The fields of a {call.require_game().kind_of(original).name}: {', '.join(names)}.")


def _awards(call: Call) -> str:
    """Alone, it lists what this game has to give."""
    game = call.require_game()
    listed = series(one.many for one in game.awards)
    prizes = series(by_name(library_of(game).shelf.all(Prize)), "or") if game.seasons else ""
    more = f" Or a prize, which !what explains: {prizes}." if prizes else ""
    return f"A GM can award {listed or 'nothing in this game'}.{more}"


COMMANDS = (
    declare(
        "award",
        "GM",
        {"PILOTS REWARD": sheets.award, "PILOT [the] PART": salvage.award_part, "": look(_awards)},
        "Wren 10 mbp, for the dam",
    ),
    declare(
        "make",
        "Sheets",
        {"KIND NAME[: CHANGES]": sheets.make},
        "part Harpoon: type weapon, mbp 7, weapon kind ranged, weapon ranges short/medium",
    ),
    declare("copy", "Sheets", {"ORIGINAL as NAME[: CHANGES]": sheets.copy}, "Rifle as Carbine"),
    declare(
        "edit",
        "Sheets",
        {"ORIGINAL: CHANGES": sheets.edit, "ORIGINAL": look(_fields, "change a sheet that way")},
        "Grunt: body 7",
    ),
    declare("delete", "Sheets", {"DOOMED": sheets.delete}, "Spare"),
)
