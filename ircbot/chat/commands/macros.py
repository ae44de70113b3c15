"""`!macro`."""

import re

from ircbot.chat.call import Call, answer_aside
from ircbot.chat.command import command
from ircbot.chat.macros import macros_of
from ircbot.engine import Arguments, Refusal, excerpt, fold, keyboard, unknown
from ircbot.store import SavedKey

MAX_MACROS, MAX_LENGTH = 30, 300


@command("macro [NAME [LINE | delete]]", group="Extras", sheetless=True, example="gun 2d6+3")
def macro(call: Call, args: Arguments) -> str | None:
    """Stores dice or a line of commands under a name of yours, for this channel. Then !gun runs it,
    and !roll gun+1 adds to it. Alone, it lists yours."""
    if not call.channel:
        raise Refusal("Say which channel first, as in: #mecha !macro gun 2d6")
    macros, name = macros_of(call), fold(args.word()).strip("!:")
    args.accept("=")
    body = args.comment().removeprefix("!")
    if not name:
        listed = (f"{name}: {body}." for name, body in macros.items())
        answer_aside(call, *listed, "" if macros else "You have none. Try: !macro gun 2d6+3")
        return None
    removes = fold(body) in ("delete", "off", "remove", "clear")
    if (removes or not body) and name not in macros:
        raise Refusal(unknown(name, macros, "macro"))
    if not body:
        return f"{call.speaker.nick}'s {name}: {macros[name]}"
    if not removes:
        _check(call, name, body, macros)
    key = SavedKey(call.channel, "macro", call.me, name)
    call.table.transaction.change.saved[key] = "" if removes else body
    was = f" It was: {macros[name]}" if name in macros else ""
    return f"{call.speaker.nick}'s macro {name} is {'deleted' if removes else 'stored'}.{was}"


def _check(call: Call, name: str, body: str, macros: dict[str, str]) -> None:
    if not re.fullmatch("[a-z]{2,20}", name) or name in ("df", "again"):
        raise Refusal(f"A macro's name is one word of 2 to 20 letters, and not {excerpt(name)}.")
    if call.is_command(name):
        raise Refusal(f"!{name} is a command. Choose another name.")
    if len(body) > MAX_LENGTH:
        raise Refusal(f"A macro holds at most {MAX_LENGTH} characters.")
    if name not in macros and len(macros) >= MAX_MACROS:
        raise Refusal(f"You can keep {MAX_MACROS} macros here. See !macro NAME delete.")
    first = re.split("[^a-z]", fold(body))
    is_roll = re.search(r"(?<![a-z])d ?[0-9%f]", keyboard(body), re.I) or first[0] in macros
    if not call.is_command(body) and not is_roll:
        raise Refusal(f"A macro starts with dice or a command, and {excerpt(body)} does not.")
