"""How a stored fight came out, for recaps and logs."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ircbot.engine import Fight, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.store import Store
from ircbot.table.contents.state import decode_table
from ircbot.table.fights.narration import line_up, roll_call, verdict
from ircbot.text import plural


class Outcome(NamedTuple):
    #: "" for a fight that was none.
    mission: str
    is_job: bool
    #: `Ace vs Grunt 1/2`.
    sides: str
    rounds: int
    #: "" while it is on.
    verdict: str
    #: A sentence on who fell to whom, and others on what its ending changed.
    falls: str
    changed: str

    @property
    def heading(self) -> str:
        return f"{self.mission or 'Fight'}: {self.sides}"

    def __str__(self) -> str:
        opening = f"{self.heading if self.mission else self.sides}, {plural(self.rounds, 'round')}."
        return " ".join(filter(None, (opening, self.falls, self.verdict, self.changed)))


def outcome_of(
    store: Store, games: Mapping[str, AnyGame], channel: str, number: int
) -> Outcome | None:
    """None if it was taken back, or its game is switched off."""
    table = decode_table(store.last_state_in_fight(channel, number))
    if not (stored := table.fight) or stored.number != number or table.game not in games:
        return None
    fight = stored.open(games[table.game])
    return Outcome(
        fight.mission_state.name if fight.mission_state else "",
        stored.is_job,
        line_up(fight),
        fight.round,
        verdict(fight) if fight.over else "",
        _falls(fight, stored.fell_to),
        stored.changed,
    )


def _falls(fight: Fight[Any], fell_to: Mapping[int, int]) -> str:
    victims: dict[int, list[Unit]] = {}
    for unit in (one for one in fight.units if one.out and one.id in fell_to):
        victims.setdefault(fell_to[unit.id], []).append(unit)
    falls = (
        f"{roll_call(units)} fell to {fight.units[one].name}" for one, units in victims.items()
    )
    return "; ".join(falls) + "." * bool(victims)
