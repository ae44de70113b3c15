"""For tables that are not all present at once."""

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.engine import Arguments, Refusal, series
from ircbot.text import channel_name

MAX_LINKS = 3


@command("link [#CHANNEL [off]]", group="Story")
def link(call: Call, args: Arguments) -> None:
    """Lets a side channel look at this table, with !status, !sheet, !log and the like. You and the
    bot must both be in it, and it must have no game of its own. Undo does not touch it."""
    call.require_game()
    services, change = call.table.services, call.table.transaction.change
    links = services.links | change.links
    own = [side for side, table in links.items() if table == call.channel]
    if not args:
        call.reply(f"Linked to this table: {series(own) or 'no channel'}.")
        return
    call.require_gm("link a channel")
    off = args.flag("off")
    try:
        side = channel_name(args.rest())
    except ValueError as error:
        raise Refusal(str(error)) from None
    if not off:
        _check_may_link(call, side, links, own)
    elif side not in own:
        raise Refusal(f"{side} is not linked to this table.")
    change.links[side] = "" if off else call.channel
    call.announce(f"{side} can {'no longer' if off else 'now'} look at this table.")


def _check_may_link(call: Call, side: str, links: dict[str, str], own: list[str]) -> None:
    services = call.table.services
    if side not in services.network.channels_of(call.speaker.nick):
        raise Refusal(f"We are not both in {side}. An admin can have me !join it.")
    if services.store.state(side)[1] is not None:
        raise Refusal(f"{side} has a table of its own.")
    if links.get(side):
        raise Refusal(f"{side} is linked {'already' if side in own else 'to another table'}.")
    if len(own) >= MAX_LINKS:
        raise Refusal(f"A table has at most {MAX_LINKS} side channels.")
