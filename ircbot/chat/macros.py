"""The lines that a person has stored under names of their own."""

from ircbot.table.actor import Actor


def macros_of(call: Actor) -> dict[str, str]:
    """With any that this line has stored or removed."""
    transaction, whose = call.table.transaction, (call.channel, "macro", call.me)
    macros = transaction.store.extras.saved(*whose)
    macros |= {key.name: body for key, body in transaction.change.saved.items() if key[:3] == whose}
    return {name: body for name, body in macros.items() if body}
