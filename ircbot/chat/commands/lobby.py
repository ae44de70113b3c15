"""A table with no GM: opening it, being ready, and voting."""

from ircbot.chat.call import Call
from ircbot.chat.command import declare
from ircbot.chat.interpreter import is_numbers
from ircbot.table.operations import lobby, readiness, voting
from ircbot.text import fold

_READY = readiness.tell_the_gm.or_without_gm(readiness.ready)


def bare_ballot(call: Call, text: str) -> str | None:
    """A number, `!yes` or `!no` is a ballot only from one whose vote is awaited."""
    state = call.table.state
    if not (vote := state.lobby.vote) and is_numbers(text) and _awaits_a_first_ballot(call):
        return f"vote {text}"
    if not vote or call.me not in vote.awaited or (call.fighting and is_numbers(text)):
        return None
    return f"vote {text}" if is_numbers(text) or fold(text) in vote.options else None


def _awaits_a_first_ballot(call: Call) -> bool:
    state = call.table.state
    if not state.game or state.fighting or call.me not in state.people():
        return False
    season = state.campaign.season_on
    return bool(season and (season.dilemma or (season.offers and season.chosen is None)))


COMMANDS = (
    declare(
        "start", "Playing", {"season": lobby.start, "[GAME] [season]": lobby.start}, sheetless=True
    ),
    declare("ready", "Playing", {"[no/off/not|yes/on/go]": _READY}),
    declare("vote", "Playing", {"[for] [CHOICE]": voting.vote}, "1"),
)
