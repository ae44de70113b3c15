"""Who plays what, and who is the GM."""

from dataclasses import replace

from ircbot.chat.command import Forms, declare, summary_of
from ircbot.table.operations import abdication, chair, channels, lobby, seats

_JOIN: Forms = {
    "as NAME": seats.rename,
    "ROOM [KEY]": channels.join,
    "[PILOT]": seats.join.or_without_gm(lobby.join),
}

COMMANDS = (
    replace(
        declare("join", "Playing", _JOIN, "Wren", aliases=("play",), sets_up=True, sheetless=True),
        # The plain form must be read last, and explained first.
        summary=" ".join(summary_of(one.run) for one in (seats.join, seats.rename, channels.join)),
    ),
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
