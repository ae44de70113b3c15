"""Who plays what, and who is the GM."""

from ircbot.chat.command import Forms, declare
from ircbot.table.operations import abdication, chair, channels, lobby, seats

_JOIN: Forms = {
    "as NAME": seats.rename,
    "ROOM [KEY]": channels.join,
    "[PILOT]": seats.join.or_without_gm(lobby.join),
}

COMMANDS = (
    declare("join", "Playing", _JOIN, "Wren", aliases=("play",), sets_up=True, sheetless=True),
    declare("leave", "Playing", {"": seats.leave.or_without_gm(lobby.leave)}),
    declare(
        "seat",
        "GM",
        {"UNIT [to] nobody": seats.unseat, "UNIT [to] PLAYER": seats.seat},
        "Wren Bo",
        sets_up=True,
    ),
    declare("auto", "Playing", {"[UNIT] [on|off]": seats.auto}, "Grunt off", sets_up=True),
    declare("playout", "GM", {"": seats.play_out}),
    declare(
        "gm",
        "GM",
        {
            "": chair.name_gms,
            "none/nobody/off": abdication.go_without_a_gm,
            "add PLAYER": chair.add_gm,
            "remove NICK": chair.remove_gm,
            "PLAYER": chair.hand_over,
        },
        "add Bo",
    ),
)
