"""`!undo`."""

from ircbot.engine import Arguments, Refusal, excerpt
from ircbot.referee import Call, command
from ircbot.referee.tables.state import decode_table
from ircbot.store import Revision


@command("undo", group="GM")
def undo(call: Call, args: Arguments) -> None:
    """Takes back the last line that changed anything, whoever typed it. Say it again to go
    further back. Dice after it are fresh."""
    call.require_gm("undo")
    if args.chained.strip() or call.speech.has_told(call.channel) or call.open_bout:
        raise Refusal("Give !undo a line of its own.")
    store = call.services.store
    last = store.last_undoable(call.channel)
    if last is None or last.serial is None:
        raise Refusal("There is nothing to undo.")
    earlier = decode_table(store.state(call.channel, last.serial - 1)[1])
    # Whoever has spoken since is still here, whatever was true then.
    earlier.away = {who: since for who, since in earlier.away.items() if who in call.table.away}
    call.table, call.undoable, call.change.undoes = earlier, False, last.serial
    _restore_sheets(call, last)
    what = "private command" if last.private else excerpt(last.input, 60)
    call.announce(f"{call.speaker.nick} takes back {last.actor}'s {what}.")
    if earlier.fighting:
        call.bout.ask_again = True


def _restore_sheets(call: Call, undone: Revision) -> None:
    """A sheet that an admin has since replaced stays as the admin left it."""
    stored = set(call.services.store.sheets(channel=call.channel)) if undone.sheets else set()
    for written, before in undone.sheets:
        if written in stored:
            call.change.sheets[written.key] = before
