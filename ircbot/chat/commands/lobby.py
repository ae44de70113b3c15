"""A table with no GM: opening it, being ready, and voting."""

from ircbot.chat.call import Call
from ircbot.chat.command import declare
from ircbot.chat.interpreter import is_numbers
from ircbot.table.operations import lobby, readiness, voting
from ircbot.text import fold

_READY = readiness.tell_the_gm.or_without_gm(readiness.ready)


def bare_ballot(call: Call, text: str) -> str | None:
    """A number, `!yes` or `!no` is a ballot only from one whose vote is awaited."""
    vote = call.table.state.lobby.vote
    if not vote or call.me not in vote.awaited or (call.fighting and is_numbers(text)):
        return None
    return f"vote {text}" if is_numbers(text) or fold(text) in vote.options else None


COMMANDS = (
    declare("start", "Playing", {"[GAME]": lobby.start}, sheetless=True),
    declare("ready", "Playing", {"[no/off/not|yes/on/go]": _READY}),
    declare("vote", "Playing", {"[for] [CHOICE]": voting.vote}, "1"),
)
