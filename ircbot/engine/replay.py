"""Plays a fight again from its recorded decisions. With its filed dice, it goes the same way."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from ircbot.engine.kernel import agenda
from ircbot.engine.kernel.fight import Fight
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.play import Decision, Play, Question
from ircbot.engine.stored import read_order


def replay(game: AnyGame, play: Play[Any], decisions: Iterable[Decision]) -> Question | None:
    """The decisions are as the store gives them. Returns the question that none of them answers."""
    record = _Record(game, deque(decisions))
    while (question := agenda.advance(game, play, record)) and record.left:
        record.give_next(play, question)
        while record.left and record.left[0].timing == "chained":
            record.give_next(play, question)
    return question


class _Record:
    def __init__(self, game: AnyGame, left: deque[Decision]) -> None:
        self._game, self.left = game, left

    def give_next(self, play: Play[Any], question: Question) -> None:
        decision = self.left.popleft()
        if decision.order is None:
            agenda.pick(play, question, decision.picks)
        else:
            order = read_order(self._game, decision.order)
            self._game.obey(play, play.fight.units[decision.unit], order)

    def answer(self, play: Play[Any], question: Question) -> bool:
        if automatic := bool(self.left) and self.left[0].timing == "automatic":
            self.give_next(play, question)
        return automatic

    def attended(self, fight: Fight[Any]) -> bool:
        """Once nothing is left to give, a fight that is going nowhere is a draw, as it was."""
        return bool(self.left)
