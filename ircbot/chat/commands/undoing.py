"""`!undo`."""

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.engine import Arguments, Refusal, excerpt
from ircbot.table.fights import lifecycle
from ircbot.table.log.reading import is_secret


@command("undo", group="GM")
def undo(call: Call, args: Arguments) -> None:
    """Takes back the last line that changed anything, whoever typed it. Say it again to go
    further back. Dice after it are fresh."""
    call.require_gm("undo")
    if args.chained.strip() or call.table.speech.has_told(call.channel) or call.table.opened_fight:
        raise Refusal("Give !undo a line of its own.")
    last = lifecycle.undo(call.table)
    what = "private command" if is_secret(last) else excerpt(last.input, 60)
    call.discretion.handled_secret = last.actor == call.speaker.nick and lifecycle.is_preparation(
        last
    )
    call.announce(f"{call.speaker.nick} takes back {last.actor}'s {what}.")
