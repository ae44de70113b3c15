"""Hiding and revealing, the GM's notes on a sheet, and scanning a secret foe."""

from ircbot.chat.command import declare
from ircbot.table.operations import secrets

COMMANDS = (
    declare("hide", "Story", {"THING": secrets.hide}, "Swift", sheetless=True, sets_up=True),
    declare("reveal", "Story", {"THING": secrets.reveal}, "Swift", sheetless=True, sets_up=True),
    declare(
        "gmnotes",
        "Story",
        {"SHEET": secrets.read_gm_notes, "SHEET: TEXT|clear": secrets.write_gm_notes},
        "Swift: owes Wren her life",
    ),
    declare("scan", "Orders", {"[FOE]": secrets.scan}, "Swift"),
)
