"""`!amend`."""

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.engine import Arguments, Misuse, Refusal
from ircbot.table.fights import amending


@command(
    "amend N: COMMANDS",
    group="Story",
    example="1: mod Wren +2 attack cover",
    dice_change_nothing=True,
)
def amend(call: Call, args: Arguments) -> None:
    """Corrects a ruling. It goes back to just before action #N, runs the commands, and plays
    everyone's orders forward on the same dice. What no longer fits is asked again, and one !undo
    takes it all back."""
    call.require_gm("amend a fight")
    if call.table.opened_fight or call.table.speech.replies:
        raise Refusal("Put !amend first in its line.")
    commands = args.split_off(":")
    args.text = args.text.lstrip("#")
    action = args.number("the action", 1, 1_000_000)
    if args or not commands:
        raise Misuse("Give the action's number, a colon, and what should have been done before it.")
    amending.rewind(call.table, action)
    call.table.announce(f"{call.speaker.nick} amends the fight from just before #{action}.")
    args.chained = f"{commands}; {args.chained}"
