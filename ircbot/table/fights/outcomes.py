"""How a stored fight came out, for recaps and logs."""

from collections.abc import Mapping
from typing import NamedTuple

from ircbot.engine.kernel.game import AnyGame
from ircbot.store import Store
from ircbot.table.contents.state import decode_table
from ircbot.table.fights.narration import line_up, verdict


class Outcome(NamedTuple):
    #: `Ace vs Grunt 1/2`.
    sides: str
    rounds: int
    #: "" while it is on.
    verdict: str


def outcome_of(
    store: Store, games: Mapping[str, AnyGame], channel: str, number: int
) -> Outcome | None:
    """None if it was taken back, or its game is switched off."""
    table = decode_table(store.last_state_in_fight(channel, number))
    if not table.fight or table.fight.number != number or table.game not in games:
        return None
    fight = table.fight.open(games[table.game])
    return Outcome(line_up(fight), fight.round, verdict(fight) if fight.over else "")
