"""The lines that a person has stored under names of their own."""

from ircbot.chat.call import Call


def macros_of(call: Call) -> dict[str, str]:
    """With any that this line has stored or removed."""
    transaction, whose = call.table.transaction, (call.channel, "macro", call.me)
    macros = transaction.store.extras.saved(*whose)
    macros |= {key.name: body for key, body in transaction.change.saved.items() if key[:3] == whose}
    return {name: body for name, body in macros.items() if body}


def macro_of(call: Call, name: str) -> str:
    """Its text, or ""."""
    return macros_of(call).get(name, "") if name and call.channel else ""
