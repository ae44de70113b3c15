"""Plays a recorded fight again: to its end, or to just before one of its actions."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ircbot.engine.kernel import agenda
from ircbot.engine.kernel.decisions import BeforeStep, Record
from ircbot.engine.kernel.dice import ScriptedDice
from ircbot.engine.kernel.fight import Fight
from ircbot.engine.kernel.filing import FilingDice
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.play import Play, Question
from ircbot.engine.replay import Script, next_step


class Replay:
    """It changes the fight that it is given. A roll that is not on record raises `OutOfDice`."""

    def __init__(
        self,
        game: AnyGame,
        start: Fight[Any],
        record: Record,
        checkpoint: Callable[[], None] = lambda: None,
    ) -> None:
        self._game, self._record, self._checkpoint = game, record, checkpoint
        self._dice = FilingDice(ScriptedDice([]), record.dice)
        self._script = Script(game, record.decisions, self)
        self.play = Play(start, self._dice)
        #: For each step that has run: the last action and the number of events before it.
        self.steps: list[tuple[int, int]] = []
        self._stop_at: int | None = None
        self._steps_run: set[tuple[int, str]] = set()
        self._ended = False

    def to_the_end(self, *, ended: bool) -> None:
        """`ended` says that the fight did, so that one that went nowhere is a draw again."""
        self._ended = ended
        self._advance()

    def to_step(self, number: int) -> BeforeStep:
        """Stops before that step, counting from 0."""
        self._stop_at = number
        with suppress(_Arrived):
            self._advance()
        fight, step = self.play.fight, next_step(self.play.fight)
        again = (fight.round, step) in self._steps_run
        return BeforeStep(step, fight.last_action_number if again else 0)

    def played(self) -> Record:
        return Record(self.play.decisions, self._dice.filed)

    def left(self) -> Record:
        return Record(self._script.left, self._record.dice[len(self._dice.filed) :])

    def answer(self, play: Play[Any], question: Question) -> bool:
        return False

    def attended(self, fight: Fight[Any]) -> bool:
        return not self._ended or bool(self._script.left)

    def _advance(self) -> None:
        agenda.advance(self._game, self.play, self._script, before_step=self._before_step)

    def _before_step(self, play: Play[Any]) -> bool:
        self._checkpoint()
        if self._script.before_step(play):
            return True
        if len(self.steps) == self._stop_at:
            raise _Arrived
        self.steps.append((play.fight.last_action_number, len(play.events)))
        self._steps_run.add((play.fight.round, next_step(play.fight)))
        return False


class _Arrived(Exception):
    pass
