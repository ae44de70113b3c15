"""A fight at a table: who answers for each unit, and playing on until a person must."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ircbot.engine.kernel import agenda
from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.play import Play, Question
from ircbot.engine.parsing.names import matching
from ircbot.engine.refusal import Refusal
from ircbot.referee.fights import narration
from ircbot.referee.tables.state import StoredFight
from ircbot.text import series

if TYPE_CHECKING:
    from ircbot.referee.commands.call import Call


class Bout:
    def __init__(self, call: "Call", game: AnyGame, stored: StoredFight, fight: Any) -> None:
        self.call = call
        self.game = game
        self.stored = stored
        #: Of the game's own type.
        self.fight = fight
        fight.rules = call.rules(game)
        self.play: Play[Any] = Play(fight, call.dice)
        #: The units that this line's orders are for, once that is known.
        self.acting: list[Unit] = []
        #: Say who is awaited even if that is no news.
        self.ask_again = False
        self._asked = self.question

    @property
    def question(self) -> Question | None:
        return agenda.open_question(self.fight)

    def actors(self) -> list[Any]:
        """The units that an order is for: those named by `!as`, or else the speaker's."""
        if not self.acting:
            self.acting = [self._likeliest_actor()]
        return self.acting

    def order(self, give: Callable[[Any], None]) -> None:
        """Gives each actor an order. In a group, those that cannot take it are passed over."""
        refusals = []
        for unit in (actors := self.actors()):
            try:
                give(unit)
            except Refusal as refusal:
                refusals.append(refusal)
        question = self.question
        if len(refusals) == len(actors):
            waiting = narration.prompt(self, question) if question and question.topic else ""
            raise Refusal(f"{refusals[0]} {waiting}".strip())
        if question and question.options and self.fight.units[question.unit] in actors:
            self.ask_again = True
        if refusals:
            self.call.reply(f"{len(refusals)} of the {len(actors)} cannot. {refusals[0]}")

    def on_turn(self) -> Any:
        """The actor whose turn it is, in a game where units act one at a time."""
        actors, question = self.actors(), self._asked
        if question is None or (not question.options and self.fight.units[question.unit].done):
            raise Refusal("That turn is over. Give the next one a line of its own.")
        unit = self.fight.units[question.unit]
        if unit.out or not self.fight.foes(unit):
            raise Refusal(f"By then {unit.name} has no turn to take. Give that a line of its own.")
        if question.options or unit not in actors:
            raise Refusal(f"Not now. {narration.prompt(self, question)}")
        return unit

    def units_of(self, person: str) -> list[Unit]:
        seat, player_of = self.call.campaign.seat, self.call.table.player_of
        standing = self.fight.standing()
        return [u for u in standing if person in (seat(u.name).person, player_of(u))]

    def players(self) -> set[str]:
        return set(filter(None, map(self.call.table.player_of, self.fight.standing())))

    def awaited_person(self, unit: Unit) -> str | None:
        """Whom the fight would wait for. The autopilot stands in only while someone plays on."""
        table = self.call.table
        person = table.player_of(unit)
        return None if person in table.away and self.players() - table.away.keys() else person

    def attended(self, fight: Fight[Any]) -> bool:
        return bool(self.players())

    def answer(self, play: Play[Any], question: Question) -> bool:
        unit = self.fight.units[question.unit]
        preferences = self.call.campaign.preferences_of(unit)
        wishes = preferences.answers.get(question.topic, [])
        if wished := _first_wish(wishes, question):
            best = self.game.autopilot.best_picks(self.fight, question) if wished[1:] else []
            agenda.pick(self.fight, [next((key for key in best if key in wished), wished[0])])
        elif wishes or (question.topic and preferences.auto) or not self.awaited_person(unit):
            agenda.answer_well(self.game, play, question)
        else:
            return False
        return True

    def settle(self) -> None:
        """Plays on, tells what happened, and leaves the fight in the table."""
        call, fight, play = self.call, self.fight, self.play
        if not self.attended(fight) and not fight.over:
            play.emit(agenda.Unattended())
        question = agenda.advance(self.game, play, self, self._keep_round)
        told = narration.tell(self, play.events)
        call.rolls += play.rolls
        play.events, play.rolls = [], []
        if question is None:
            self._close()
        elif told or self.ask_again or not _follows(question, self._asked):
            call.announce(narration.prompt(self, question))
        self._asked, self.ask_again = question, False
        self.stored.write(self.game, fight)

    def _keep_round(self) -> None:
        """One line can play many rounds, and a report draws each."""
        self.stored.write(self.game, self.fight)
        self.call.round_ends.append(self.stored.body)

    def _close(self) -> None:
        call, campaign = self.call, self.call.campaign
        for unit in self.fight.units:
            if person := call.table.player_of(unit):
                self.stored.players[unit.id] = person
            if unit.id in self.stored.machines:
                call.sheets.keep_wear(self.fight, unit, self.stored.machines[unit.id])
            else:
                campaign.change_seat(unit.name, person="", autopilot=None, preferences=None)
        call.table.away.clear()
        call.announce(narration.verdict(self.fight))

    def _likeliest_actor(self) -> Unit:
        call, question = self.call, self.question
        own = self.units_of(call.me)
        awaited: list[Unit] = (
            [self.fight.units[i] for i in (question.unit, *question.queue)] if question else []
        )
        if own:
            self.ask_again |= len(own) > 1
            return next((unit for unit in awaited if unit in own), own[0])
        if call.is_gm and awaited:
            call.announce(f"{call.speaker.nick} speaks for {awaited[0].name}.")
            return awaited[0]
        seat = call.campaign.seat
        if fallen := [u.name for u in self.fight.units if seat(u.name).person == call.me]:
            raise Refusal(f"{series(fallen)} can take no more part in this fight.")
        raise Refusal("You have no unit in this fight. The GM can seat you: !seat NAME NICK.")


def _first_wish(wishes: list[str], question: Question) -> list[int]:
    """The options that fit the first wish that any does."""
    keys = {option.name: option.key for option in question.options}
    fitting = ([keys[name] for name in matching(wish, keys)] for wish in wishes)
    return next(filter(None, fitting), [])


def _follows(question: Question, earlier: Question | None) -> bool:
    """Whether the earlier prompt already told this unit that its turn to answer would come."""
    if earlier is None or question.options:
        return question == earlier
    return question.kind == earlier.kind and question.unit in (earlier.unit, *earlier.queue)
