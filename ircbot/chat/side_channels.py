"""What a channel that is linked to a table can do: look, and nothing else."""

from collections.abc import Callable

from ircbot.chat.call import Call
from ircbot.chat.chain import DiceStand
from ircbot.chat.router import first_word
from ircbot.engine.refusal import Refusal
from ircbot.store import Change

#: A line that starts with another command, such as a roll, is the side channel's own.
_LOOKS = frozenset((
    "status", "st", "sheet", "roster", "pilots", "list", "why", "log", "recap", "notes", "what",
    "goal", "goals", "missions", "mission", "map", "parts", "ledger", "look", "rules", "stash",
    "salvage",
))  # fmt: skip


def is_a_look(line: str) -> bool:
    return first_word(line)[0] in _LOOKS


def only_look(work: Callable[[Call], None], call: Call) -> Change:
    """Whatever commands the line chains, it is refused if it would store anything."""
    refusal = Refusal(f"From here you can only look. The table is in {call.channel}.")
    try:
        work(call)
    except DiceStand:
        raise refusal from None
    change = call.table.conclude()
    change.people = []
    if change != Change() or call.table.job:
        raise refusal
    return change
