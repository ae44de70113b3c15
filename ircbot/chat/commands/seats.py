"""Who plays what, and who is the GM."""

from ircbot.chat.command import declare
from ircbot.table.operations import seats

COMMANDS = (
    declare("play", "Table", {"PILOT": seats.play}, "Wren", sets_up=True),
    declare("leave", "Table", {"": seats.leave}),
    declare(
        "seat",
        "GM",
        {"UNIT [to] nobody": seats.unseat, "UNIT [to] PLAYER": seats.seat},
        "Wren Bo",
        sets_up=True,
    ),
    declare("auto", "Table", {"[UNIT] [on|off]": seats.auto}, "Grunt off", sets_up=True),
    declare("playout", "Story", {"": seats.play_out}),
    declare(
        "gm",
        "GM",
        {
            "": seats.name_gms,
            "add PLAYER": seats.add_gm,
            "remove NICK": seats.remove_gm,
            "PLAYER": seats.hand_over,
        },
        "add Bo",
    ),
)
