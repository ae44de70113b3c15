"""Starting a fight, entering and leaving it, ending it, and going back."""

from ircbot.chat.call import Call
from ircbot.chat.command import Forms, declare, replying
from ircbot.engine import Misuse
from ircbot.engine.kernel.muster import NEEDS_TWO_SIDES
from ircbot.table.operation import perform
from ircbot.table.operations import fights, proposals, undo


def _amend(call: Call, action: int, commands: str) -> None:
    """Corrects a ruling. It goes back to just before action #N, runs the commands, and plays
    everyone's orders forward on the same dice. What no longer fits is asked again, and one !undo
    takes it all back."""
    perform(call, fights.amend(action))
    call.go_on_with = commands


def _no_sides(call: Call, who: str) -> None:
    """With no GM, it challenges another player to a duel, which leaves no damage."""
    raise Misuse(NEEDS_TWO_SIDES)


_FIGHT: Forms = {
    "SIDES": fights.start.or_without_gm(proposals.duel),
    "WHO [at PLACE]": replying(_no_sides, "start a fight").or_without_gm(proposals.challenge),
}

COMMANDS = (
    declare("fight", "GM", _FIGHT, "Wren vs 2 Grunt", aliases=("duel",)),
    declare(
        "add",
        "GM",
        {"NEWCOMERS [with ALLY] [at PLACE]": fights.add},
        "2 Grunt with Wren",
        sets_up=True,
    ),
    declare("remove", "GM", {"UNITS": fights.remove}, "Grunt 2", sets_up=True),
    declare("end", "GM", {"[ALLY wins/win/won[: REASON]]": fights.end}),
    declare("undo", "GM", {"": undo.undo}, alone=True),
    declare(
        "amend",
        "GM",
        {"ACTION: COMMANDS": replying(_amend, "amend a fight")},
        "1: mod Wren +2 attack cover",
        dice_change_nothing=True,
    ),
)
