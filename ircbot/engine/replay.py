"""Gives a fight its recorded decisions again, as far as they still fit.

If nothing has changed, the first that is left is always for the open question, and with its filed
dice the fight goes the same way. After an amendment, questions can come and go. So each decision
is looked up by its occasion, and those that the fight has gone past are dropped. Rulings never are.
"""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any

import msgspec

from ircbot.engine.kernel import agenda
from ircbot.engine.kernel.decisions import Decision, Timing
from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.play import Notice, Play, Question
from ircbot.engine.refusal import Refusal
from ircbot.engine.rulings import rule_again
from ircbot.engine.stored import read_order

#: Decisions that were made with no step between them.
_Line = list[Decision]


class NoLongerFits(Notice):
    unit: Unit
    what: str
    why: str = ""

    def sentence(self) -> str:
        return f"{self.unit.name}'s {self.what} no longer fits. {self.why}".strip()


class Script:
    """It stands in front of the seats, which answer whatever it cannot."""

    def __init__(self, game: AnyGame, decisions: Iterable[Decision], seats: agenda.Seats) -> None:
        """The decisions are as the store gives them."""
        self._game, self._seats = game, seats
        self._lines: list[_Line] = []
        for decision in decisions:
            if decision.timing != "chained" or not self._lines:
                self._lines.append([])
            self._lines[-1].append(decision)

    @property
    def left(self) -> list[Decision]:
        return [decision for line in self._lines for decision in line]

    def attended(self, fight: Fight[Any]) -> bool:
        return self._seats.attended(fight)

    def forget_orders(self, unit: int, round_: int) -> None:
        """Each line keeps its head, emptied, so that the rest of it is still found."""
        for line in self._lines_up_to(round_):
            line[:] = [
                msgspec.structs.replace(one, order=None) if one.unit == unit else one
                for one in line
            ]

    def answer(self, play: Play[Any], question: Question) -> bool:
        place = self._place_of_answer(play, question)
        if rulings := self._take_passed_rulings(play.fight, question, place):
            self._give(play, rulings, "automatic")
        elif place is not None:
            line = self._lines.pop(place)
            if line[0].timing == "prompted":
                play.fight.agenda[0].before_asking(play, question)
            self._give(play, line, line[0].timing)
        else:
            self._lines = [line for line in self._lines if line[0].round >= play.fight.round]
            return self._seats.answer(play, question)
        return True

    def before_step(self, play: Play[Any]) -> bool:
        """Makes an earlier amendment again, where it was made."""
        fight = play.fight
        for place, line in enumerate(self._lines_up_to(fight.round)):
            where = line[0].before_step
            if where and where.step == next_step(fight):
                if fight.last_action_number < where.after_action:
                    return False
                self._give(play, self._lines.pop(place), "amended")
                return True
        return False

    def _lines_up_to(self, round_: int) -> list[_Line]:
        return list(takewhile(lambda line: line[0].round <= round_, self._lines))

    def _place_of_answer(self, play: Play[Any], question: Question) -> int | None:
        now, occasion = play.fight.round, play.occasion()
        lines = [
            (place, line)
            for place, line in enumerate(self._lines_up_to(now))
            if line[0].round == now and not line[0].before_step
        ]
        places = [place for place, line in lines if line[0].occasion == occasion]
        if not places and not question.options:  # It may have been given out of turn.
            places = [
                p for p, line in lines if any(d.order and d.unit == question.unit for d in line)
            ]
        return places[0] if places else None

    def _take_passed_rulings(self, fight: Fight[Any], asked: Question, place: int | None) -> _Line:
        """Those that were made at a question, or before a step, that has not come this time."""
        if place is not None:
            passed = self._lines[:place]
        elif asked.options or any(decision.order for decision in self.left):
            passed = self._lines_up_to(fight.round - 1)
        else:
            passed = self._lines_up_to(fight.round)
        rulings = [decision for line in passed for decision in line if decision.ruling]
        for line in passed:
            line[:] = [msgspec.structs.replace(one, ruling=()) for one in line]
        return rulings

    def _give(self, play: Play[Any], line: Sequence[Decision], timing: Timing) -> None:
        play.timing, refused = timing, set[int]()
        for decision in line:
            recorded = len(play.decisions)
            if decision.unit >= len(play.fight.units):
                continue
            if decision.ruling:
                rule_again(self._game, play, decision)
            elif decision.picks:
                self._pick(play, decision, timing)
            elif not decision.order:
                play.record(0, before_step=decision.before_step)
            elif decision.unit not in refused and not self._obey(play, decision, timing):
                refused.add(decision.unit)
                self.forget_orders(decision.unit, decision.round)
            if len(play.decisions) > recorded:
                play.timing = "chained"
        play.timing = "automatic"

    def _pick(self, play: Play[Any], decision: Decision, timing: Timing) -> None:
        question, picks = agenda.open_question(play.fight), list(decision.picks)
        if not question or question.unit != decision.unit:
            return
        times = {(option.key, option.name): option.times for option in question.options}
        if len(picks) <= question.picks and all(picks.count(p) <= times.get(p, 0) for p in picks):
            agenda.pick(play, question, [key for key, _ in picks])
        elif timing != "automatic":
            play.emit(NoLongerFits(play.fight.units[decision.unit], "choice"))

    def _obey(self, play: Play[Any], decision: Decision, timing: Timing) -> bool:
        unit, order = play.fight.units[decision.unit], read_order(self._game, decision.order)
        try:
            self._game.obey(play, unit, order)
        except Refusal as refusal:
            if timing != "automatic" and not unit.out:
                why = "" if order.secret or unit.is_secret else str(refusal)
                play.emit(NoLongerFits(unit, "order", why))
            return False
        return True


def next_step(fight: Fight[Any]) -> str:
    return msgspec.json.encode(fight.agenda[0]).decode()
