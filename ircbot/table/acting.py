"""Which units a line's orders are for."""

from collections.abc import Callable
from typing import Any

from ircbot.engine import Misuse, Refusal, Unit
from ircbot.engine.kits.turns import TURN_IS_OVER
from ircbot.table.facts import Fact, Figures
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.people.caller import Caller
from ircbot.text import series


class Acting:
    def __init__(
        self,
        table: OpenTable,
        caller: Caller,
        see: Callable[[Unit], None],
        tell: Callable[[Fact], None],
    ) -> None:
        self._table, self._caller, self._see, self._tell = table, caller, see, tell
        self._live = table.fight

    def own(self) -> list[Unit]:
        return self._live.seating.units_of(self._caller.id)

    def units(self) -> list[Unit]:
        """Those named by `!as`, or else the likeliest of the caller's."""
        if not self._live.acting:
            unit, own = self.likeliest(), self.own()
            self._live.acting = [unit]
            self._live.ask_again |= len(own) > 1
            if not own:
                self._tell(Fact("speaks_for", units=[unit]))
        for unit in self._live.acting:
            self._see(unit)
        return self._live.acting

    def likeliest(self) -> Unit:
        """The first that an order would be for. Asking this changes nothing."""
        self._see(unit := self._likeliest())
        return unit

    def _likeliest(self) -> Unit:
        if self._live.acting:
            return self._live.acting[0]
        question, own, state = self._live.question, self.own(), self._table.state
        ids = (question.unit, *question.queue) if question else ()
        awaited: list[Unit] = [self._live.state.units[i] for i in ids]
        if own:
            return next((unit for unit in awaited if unit in own), own[0])
        me, seat = self._caller.id, state.campaign.seat
        units, is_gm = self._live.state.units, self._caller.is_among(state.gms)
        if fallen := [u.name for u in units if me in (seat(u.name).person, state.player_of(u))]:
            hint = " To speak for another: !as NAME: ORDER" if is_gm else ""
            raise Refusal(f"{series(fallen, most=4)} can take no more part in this fight.{hint}")
        if awaited and is_gm:
            return awaited[0]
        way_in = "See !help" if state.runs_itself else "The GM can seat you: !seat NAME NICK"
        raise Refusal(f"You have no unit in this fight. {way_in}.")

    def order(self, give: Callable[[Any], None]) -> None:
        """Gives each unit an order. In a group, those that cannot take it are passed over."""
        refusals = []
        for unit in (units := self.units()):
            try:
                give(unit)
            except Refusal as refusal:
                refusals.append(refusal)
        question = self._live.question
        if len(refusals) == len(units):
            if isinstance(refusals[0], Misuse):
                raise refusals[0]
            waiting = self._live.prompt(question) if question and question.topic else ""
            raise Refusal(f"{refusals[0]} {waiting}".strip())
        if question and question.options and self._live.state.units[question.unit] in units:
            self._live.ask_again = True
        if refusals:
            some, of = len(refusals), [*map(Figures, units)]
            self._tell(Fact("some_cannot", "asker", some=some, of=of, why=refusals[0]))

    def on_turn(self) -> Any:
        """The one whose turn it is, in a game where units act one at a time."""
        units, question = self.units(), self._live.asked
        if question is None or (
            not question.options and self._live.state.units[question.unit].done
        ):
            raise Refusal(TURN_IS_OVER)
        unit = self._live.state.units[question.unit]
        if unit.out or not (self._live.state.foes(unit) or self._live.state.mission_state):
            raise Refusal(f"By then {unit.name} has no turn to take. Give that a line of its own.")
        if question.options or unit not in units:
            raise Refusal(f"Not now. {self._live.prompt(question)}")
        return unit
