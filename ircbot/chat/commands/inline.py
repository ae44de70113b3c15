"""`!inline`."""

from ircbot.chat.call import Call, require_keeper
from ircbot.chat.command import command
from ircbot.engine import Arguments


@command("inline [on|off]", group="Extras", example="off")
def inline(call: Call, args: Arguments) -> str | None:
    """An operator or GM has me roll the dice in this channel's talk: [[2d6]] anywhere in a line or
    an action, and a line that starts with dice or with "roll"."""
    table = call.table.state
    if not args:
        return f"Inline rolls are {'on' if table.inline else 'off'}."
    require_keeper(call, "switch inline rolls")
    table.inline = args.name({"on": True, "off": False}, "setting")
    how = "on: I roll [[2d6]] in talk, and lines that start with dice" if table.inline else "off"
    call.announce(f"Inline rolls are {how}.")
    return None
