"""The channels that the bot is in, those that look at a table, and the pages that show one."""

from ircbot.chat.command import Forms, declare
from ircbot.table.operations import channels, pages, proposals

_BOARD: Forms = {
    "[new]": pages.open_board,
    "off/revoke": pages.close_board.or_without_gm(proposals.close_board),
}
COMMANDS = (
    declare("board", "Playing", _BOARD),
    declare("prep", "Sheets", {"[off]": pages.prep}),
    declare("link", "Extras", {"": channels.list_links, "CHANNEL [off]": channels.link}),
    declare("part", "Admin", {"[CHANNEL]": channels.part}, "#hangar", sheetless=True),
)
