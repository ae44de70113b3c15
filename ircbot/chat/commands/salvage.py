"""Taking from beaten foes, and handing it out (house)."""

from ircbot.chat.command import declare
from ircbot.table.operations import salvage

COMMANDS = (
    declare("salvage", "Story", {"": salvage.list_spoils, "PIECE": salvage.take}),
    declare(
        "stash",
        "Story",
        {
            "": salvage.list_stash,
            "drop [the] PIECE": salvage.drop,
            "AMOUNT [scrap]": salvage.change_scrap,
        },
    ),
    declare("give", "Story", {"PILOT [the] PIECE": salvage.give}, "Wren rifle"),
)
