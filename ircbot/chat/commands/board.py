"""`!board`, which gives out and revokes the address of a table's live board."""

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.engine.parsing.arguments import Arguments
from ircbot.engine.refusal import Refusal
from ircbot.table.services import new_token


@command("board [new | off]", group="Table")
def board(call: Call, args: Arguments) -> None:
    """Gives the address of a page that follows the fight. The GM's first !board opens it; "new"
    revokes the address and gives another, and "off" only revokes it. Undo does not touch it."""
    call.require_game()
    stored = call.table.services.store.board_token(call.channel)
    token = call.table.transaction.change.boards.get(call.channel, stored)
    word = args.accept("new", "off", "revoke", "on")
    if word or not token:
        call.require_gm("open or close the board")
    if word in ("off", "revoke"):
        if not token:
            raise Refusal("The board is off already.")
        call.table.transaction.change.boards[call.channel] = ""
        call.announce(f"{call.speaker.nick} closes the board. Its address no longer works.")
        return
    if word == "new" or not token:
        token = call.table.transaction.change.boards[call.channel] = new_token()
    # An aside is never logged, so the address cannot end up in a report.
    where = call.speaker.nick if call.private else call.channel
    text = (
        f"The board, for anyone who has this address: {call.table.services.web_url}/board/{token}"
    )
    call.table.speech.aside(where, text)
