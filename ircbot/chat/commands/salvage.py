"""Taking from beaten foes, and handing it out (house)."""

from ircbot.chat.command import declare
from ircbot.table.operations import proposals, refits, salvage, voting

COMMANDS = (
    declare(
        "salvage",
        "Pilots",
        {
            "": salvage.list_spoils.or_without_gm(voting.vote_for_piece),
            "PIECE": salvage.take.or_without_gm(voting.vote_for_piece),
        },
    ),
    declare(
        "stash",
        "Pilots",
        {
            "": salvage.list_stash,
            "drop [the] PIECE": salvage.drop.or_without_gm(proposals.drop),
            "put [the] PRIZE": salvage.put_back,
            "refit": refits.refit,
            "AMOUNT [scrap]": salvage.change_scrap,
        },
    ),
    declare(
        "give",
        "Pilots",
        {"PILOT [the] PIECE": salvage.give.or_without_gm(proposals.give)},
        "Wren rifle",
    ),
)
