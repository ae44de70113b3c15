"""Commands for the admins named in the config."""

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.engine import Arguments, Misuse, Refusal
from ircbot.text import channel_name


@command("join #CHANNEL [KEY]", group="Admin", sheetless=True, example="#hangar")
def join(call: Call, args: Arguments) -> str:
    """Has me join a channel, now and after every restart. Send a key in private."""
    channel = _channel(call, args.word(), "To join the game: !play NAME. See !roster.")
    call.table.transaction.change.channels[channel] = args.word()
    return f"Joining {channel}."


@command("part [#CHANNEL]", group="Admin", sheetless=True, example="#hangar")
def part(call: Call, args: Arguments) -> None:
    """Has me leave a channel and stay out. Its table is kept."""
    hint = "For a machine's parts: !parts NAME." if args else "To give up your seat: !leave."
    channel = _channel(call, args.word() or call.channel, hint)
    call.table.transaction.change.channels[channel] = None
    call.aside(f"Leaving {channel}. Its table is kept, and !join {channel} brings me back.")


def _channel(call: Call, text: str, hint: str) -> str:
    """`hint` is for a player, who most likely meant another command."""
    if not call.caller.is_one_of(call.table.services.admins):
        hint = "" if text.startswith("#") and text != call.channel else hint
        raise Refusal(f"Only an admin named in the bot's config can do that. {hint}".strip())
    try:
        channel_name(text)
    except ValueError as error:
        raise Misuse(str(error)) from None
    return text
