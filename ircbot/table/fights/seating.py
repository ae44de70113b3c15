"""Who answers for each unit of a fight: a person, their standing answers, or the autopilot."""

from collections.abc import Callable
from typing import Any

from ircbot.engine import Fight, Play, Question, Unit, matching
from ircbot.engine.kernel import agenda
from ircbot.engine.kernel.game import AnyGame
from ircbot.table.contents.state import Table


class Seating:
    def __init__(
        self,
        table: Table,
        game: AnyGame,
        fight: Fight[Any],
        checkpoint: Callable[[], None] = lambda: None,
    ) -> None:
        self.checkpoint = checkpoint
        self.table = table
        self.game = game
        self.fight = fight

    def units_of(self, person: str) -> list[Unit]:
        """Those that stand and that they run, or whose seat they have lent to the autopilot."""
        seat, player_of = self.table.campaign.seat, self.table.player_of
        return [u for u in self.fight.standing() if person in (seat(u.name).person, player_of(u))]

    def players(self) -> set[str]:
        return set(filter(None, map(self.table.player_of, self.fight.standing())))

    def awaited_person(self, unit: Unit) -> str | None:
        """Whom the fight would wait for. The autopilot stands in only while someone plays on."""
        person, away = self.table.player_of(unit), self.table.away
        return None if person in away and self.players() - away.keys() else person

    def attended(self, fight: Fight[Any]) -> bool:
        return bool(self.players()) or self.is_held

    @property
    def is_paused(self) -> bool:
        """Every player who still stands is away."""
        return self.players() <= self.table.away.keys()

    @property
    def is_held(self) -> bool:
        return bool(self.table.fight and self.table.fight.held) and not self.players()

    def answer(self, play: Play[Any], question: Question) -> bool:
        if self.is_held:
            return False
        unit = self.fight.units[question.unit]
        preferences = self.table.campaign.preferences_of(unit)
        wishes = preferences.answers.get(question.topic, [])
        if wished := _first_wish(wishes, question):
            best = self.game.autopilot.best_picks(self.fight, question) if wished[1:] else []
            agenda.pick(play, question, [next((key for key in best if key in wished), wished[0])])
        elif wishes or (question.topic and preferences.auto) or not self.awaited_person(unit):
            agenda.answer_well(self.game, play, question)
        else:
            return False
        # Only here, or a line that is all but done could be dropped and begun again.
        self.checkpoint()
        return True


def _first_wish(wishes: list[str], question: Question) -> list[int]:
    """The options that fit the first wish that any does."""
    keys = {option.name: option.key for option in question.options}
    fitting = ([keys[name] for name in matching(wish, keys)] for wish in wishes)
    return next(filter(None, fitting), [])
