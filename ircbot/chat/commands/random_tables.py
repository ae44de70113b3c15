"""`!table`."""

import re

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.engine import Arguments, Misuse, Refusal, find, fold, keyboard, series, valid_name
from ircbot.store import SavedKey
from ircbot.table.actor import Who

MAX_TABLES, MAX_ENTRIES, MAX_LENGTH = 30, 100, 200
_WEIGHT = re.compile(r"([1-9][0-9]?)x\s+", re.IGNORECASE)


@command(
    "table [NAME [show | delete] | NAME [add]: ENTRY, ENTRY]",
    group="Extras",
    sheetless=True,
    example="weather: 3x clear, fog, storm",
    dice_change_nothing=True,
)
def table(call: Call, args: Arguments) -> str | None:
    """Rolls on a random table, or lists them. A GM or an operator writes one, with commas or |
    between its entries. 3x before an entry makes it three times as likely."""
    transaction = call.table.transaction
    if not call.channel:
        raise Refusal("Say which channel first, as in: #mecha !table")
    tables = transaction.store.extras.saved(call.channel, "table", "")
    tables |= {k.name: body for k, body in transaction.change.saved.items() if k.kind == "table"}
    tables = {name: body for name, body in tables.items() if body}
    if ":" in keyboard(args.text):
        return _write(call, args, tables)
    if not args:
        return f"Tables: {series(tables)}." if tables else "There are none. See !help table."
    action = args.accept_last("show", "delete")
    name = find(args.rest(), {name: name for name in tables}, "table")
    if not action:
        return _roll(call, name, tables[name])
    call.require(Who.KEEPERS, f"{action} a table")
    call.aside(f"{name}: {' | '.join(tables[name].splitlines())}")
    if action == "delete":
        _store(call, name, [])
        return f"The table {name} is deleted. I have sent you what it held."
    return None


def _write(call: Call, args: Arguments, tables: dict[str, str]) -> str:
    call.require(Who.KEEPERS, "write a table")
    line = args.comment()
    colon = keyboard(line).index(":")
    head, text = Arguments(line[:colon]), line[colon + 1 :]
    adds, name = head.accept_last("add"), fold(valid_name(head.rest()))
    entries = [one.strip() for one in text.split("|" if "|" in text else ",") if one.strip()]
    if not entries:
        raise Misuse("Give its entries after the colon.")
    if name in tables and not adds:
        raise Refusal(f"There is a table {name}. Add to it with !table {name} add: or delete it.")
    if name not in tables and len(tables) >= MAX_TABLES:
        raise Refusal(f"A channel has at most {MAX_TABLES} tables.")
    entries = [*tables.get(name, "").splitlines(), *entries]
    if len(entries) > MAX_ENTRIES or max(map(len, entries)) > MAX_LENGTH:
        raise Refusal(
            f"A table has at most {MAX_ENTRIES} entries, of {MAX_LENGTH} characters each."
        )
    _store(call, name, entries)
    return f"The table {name} is stored, and rolls a d{len(_by_face(entries))}."


def _store(call: Call, name: str, entries: list[str]) -> None:
    call.table.transaction.change.saved[SavedKey(call.channel, "table", "", name)] = "\n".join(
        entries
    )


def _roll(call: Call, name: str, body: str) -> str:
    if call.private:  # Or a player could read the whole of it unseen.
        call.require(Who.KEEPERS, "roll on a table in private")
    results = _by_face(body.splitlines())
    face = call.dice.die(len(results))
    call.table.speech.quotes_user = True
    return f"{call.speaker.nick} rolls on {name}, d{len(results)} [{face}]: {results[face - 1]}"


def _by_face(entries: list[str]) -> list[str]:
    results = []
    for entry in entries:
        weight = _WEIGHT.match(keyboard(entry))
        results += [entry[weight.end() :]] * int(weight[1]) if weight else [entry]
    return results
