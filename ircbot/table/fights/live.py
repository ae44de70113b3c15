"""The fight that is on at a table, and playing it on until a person must choose."""

from copy import copy
from typing import Any

from ircbot.campaign.outcome import Outcome
from ircbot.engine import Fight, Play, Question, Unit, fold
from ircbot.engine.kernel import agenda
from ircbot.engine.kernel.decisions import Record, SetFigure
from ircbot.engine.kernel.mission_rules import waiting_units
from ircbot.engine.kernel.play import WentOut
from ircbot.engine.kernel.salvage import SWITCHES
from ircbot.engine.parsing.names import unused_name
from ircbot.engine.replay import Script
from ircbot.engine.rulings import RulingRecorder
from ircbot.store import LogEntry, Reader, Start
from ircbot.table.contents.state import StoredFight
from ircbot.table.fights import narration, prompts, sightings
from ircbot.table.fights.seating import Seating
from ircbot.table.log import differences
from ircbot.table.log.speech import Speech
from ircbot.table.people.members import Members
from ircbot.table.transaction import Transaction
from ircbot.table.visibility import PUBLIC, Viewer

#: A prompt of no more characters needs no brief form.
_SHORT_PROMPT = 120


class LiveFight:
    def __init__(
        self,
        stored: StoredFight,
        state: Fight[Any],
        transaction: Transaction,
        speech: Speech,
        members: Members,
    ) -> None:
        self._transaction, self._speech, self._members = transaction, speech, members
        self.game = transaction.require_game()
        self.stored = stored
        self.state = state
        self.play = Play(state, transaction.dice)
        self.seating = Seating(transaction.state, self.game, state, transaction.checkpoint)
        #: The units that this line's orders are for, once that is known.
        self.acting: list[Unit] = []
        #: Say who is awaited even if that is no news.
        self.ask_again = False
        #: The question that the table last heard.
        self.asked = self.play.asked = self.question
        #: It has not been played on yet, so whatever is done to it is part of how it starts.
        self.is_new = not stored.version
        #: None while it is new.
        self._rulings = None if self.is_new else self._recorder()
        #: Until an amendment has played on: how the fight was told from there before.
        self.amending: list[LogEntry] | None = None
        transaction.dice.kept = stored.pending.dice if stored.pending else ()

    def follow_rules(self) -> None:
        """Those of the table, which may have been changed while it had another fight."""
        rules = self._transaction.rules(self.game)
        between_fights = {
            switch.name: rules[switch.name] for switch in SWITCHES if self.game.salvage
        }
        if self.state.rules | between_fights != rules:
            self.state.rules = rules
            self.record_ruling()

    def record_ruling(self) -> None:
        if self._rulings:
            self._rulings.record()

    def record_figure(self, unit: Unit, change: SetFigure) -> None:
        """Records what a GM has done to a figure."""
        if self._rulings:
            self.play.record(unit.id, ruling=(change,))

    @property
    def question(self) -> Question | None:
        return sightings.open_question(self.game, self.state)

    def timed(self) -> tuple[str, int] | None:
        """What tells the open question from others, and its seconds. None if no clock runs."""
        table, fight, question = self._transaction.state, self.state, self.question
        person = question and table.player_of(fight.units[question.unit])
        if not question or not person or person in table.away or table.clock_paused:
            return None
        moment = (self.stored.number, fight.round, len(fight.agenda), question.kind, question.unit)
        seconds = table.clock_for(person)
        return (f"{moment} {person} {seconds}", seconds) if seconds else None

    def players(self) -> dict[int, str]:
        """The person behind each unit that has one, or had at the end."""
        if self.state.over:
            return self.stored.players
        people = ((unit.id, self._transaction.state.player_of(unit)) for unit in self.state.units)
        return {unit_id: person for unit_id, person in people if person}

    def copy_of_state(self) -> Fight[Any]:
        (stored := copy(self.stored)).write(self.game, self.state)
        return stored.open(self.game)

    def prompt(self, question: Question, viewer: Viewer = PUBLIC) -> str:
        return prompts.prompt(question, self.seating, self._members, viewer)

    def ask(self) -> None:
        if not (question := self.question):
            return
        units = (self.state.units[i] for i in (question.unit, *question.queue))
        table = self._transaction.state
        entry = narration.entry_about(units, table, "question", self.prompt(question))
        if len(entry.text) > _SHORT_PROMPT:
            entry.brief = prompts.brief_prompt(question, self.seating, self._members)
            if table.brief and not question.options:
                entry.spoken = entry.brief
        entry.asked = next(prompts.awaited(question, self.seating, self._members))
        self._speech.say(entry)
        if self.state.units[question.unit].is_secret:
            self._ask_in_private(question, entry.text)

    def _ask_in_private(self, question: Question, public_words: str) -> None:
        person = self.seating.awaited_person(self.state.units[question.unit])
        if person and (nick := self._members.reach(person)):
            words = self.prompt(question, self._transaction.state.viewer(person))
            if words != public_words:
                self._speech.say(LogEntry("question", words, reader=Reader(nick, person)))

    def tell_so_far(self) -> None:
        """What earlier commands of the line have done, so that a later one is told after it."""
        if self.play.events and self.amending is None:
            entries = self._narrate()
            self._speech.say(*entries)
            self.ask_again |= bool(entries)

    def play_on(self) -> None:
        """Tells what happens, and leaves the fight in the table's state."""
        fight, play = self.state, self.play
        self.keep_newcomers_from_players()
        if self.is_new:
            self._begin_record()
        self.record_ruling()
        if not self.seating.attended(fight) and not fight.over:
            play.emit(agenda.Unattended())
        question = self._advance() and self.question
        # While an amendment waits for an answer, the player who gives it may yet fall again.
        self.stored.held = not fight.over and (
            self.seating.is_held or (self.stored.held and bool(self.stored.pending))
        )
        entries = self._narrate()
        if self.amending is not None:
            entries, self.amending = differences.told(self.amending, entries, fight.over), None
        self._speech.say(*entries)
        self._transaction.revision.rolls += play.rolls
        self._transaction.revision.decisions += play.decisions
        play.rolls, play.decisions = [], []
        if question and (entries or self.ask_again or not _follows(question, self.asked)):
            self.ask()
        self.asked, self.ask_again = question, False
        self._note_menu(question)
        self.stored.write_checked(self.game, fight)
        if self._rulings:
            self._rulings.settle(bytes(self.stored.body))

    def _narrate(self) -> list[LogEntry]:
        """What has happened since it was last called."""
        timeline = self.play.take_events()
        for fall in (event for event, _ in timeline if isinstance(event, WentOut)):
            self.stored.fell_to.pop(fall.unit.id, None)  # An amendment may have changed it.
            if fall.victor is not None:
                self.stored.fell_to[fall.unit.id] = fall.victor
        return narration.narrate(timeline, self.seating, self._members)

    def _note_menu(self, question: Question | None) -> None:
        """So that talk can be told from an answer without opening the fight."""
        self.stored.menu, self.stored.menu_for = [], ""
        if question and question.options:
            self.stored.menu = [fold(option.name) for option in question.options]
            unit = self.state.units[question.unit]
            self.stored.menu_for = self._transaction.state.player_of(unit) or ""

    def keep_newcomers_from_players(self) -> None:
        """Seats go by name, so one who took an ambusher's name would get the ambusher too."""
        table, fight = self._transaction.state, self.state
        held = [
            name
            for name, seat in table.campaign.seats.items()
            if seat.person not in ("", *table.gms)
        ]
        present = {fold(unit.name) for unit in fight.units}
        fight.reserved_names = [name for name in held if name[-1].isdigit() and name not in present]
        for unit in waiting_units(fight):
            if not unit.copy and fold(unit.name) in held:
                unit.name = unused_name(unit.sheet, held)

    def _begin_record(self) -> None:
        self.is_new = False
        self.stored.write(self.game, self.state)
        self._transaction.revision.start = Start(self.stored.body, self.stored.version)
        self._rulings = self._recorder()

    def _recorder(self) -> RulingRecorder:
        return RulingRecorder(self.play, bytes(self.stored.body))

    def _advance(self) -> Question | None:
        play = self.play
        unanswered = self.asked is not None and not play.decisions
        if unanswered:  # Asking may have changed the fight, so a replay must ask here too.
            play.record(0)
        if self.stored.pending:
            question = self._advance_by_script(self.stored.pending)
        else:
            question = agenda.advance(self.game, play, self.seating, self._keep_round)
        if unanswered and len(play.decisions) == 1:
            play.decisions.clear()
        return question

    def _advance_by_script(self, pending: Record) -> Question | None:
        play, script = self.play, Script(self.game, pending.decisions, self.seating)
        for decision in play.decisions:
            if decision.order:  # It was given just now, and so takes the place of an old one.
                script.forget_orders(decision.unit, decision.round)
        question = agenda.advance(self.game, play, script, self._keep_round, script.before_step)
        dice = [
            roll for roll in self._transaction.dice.kept if roll.purpose.round >= play.fight.round
        ]
        left = Record(script.left, dice)
        self.stored.pending = left if question and left != Record() else None
        return question

    def _keep_round(self) -> None:
        """One line can play many rounds, and a report draws each."""
        self._transaction.checkpoint()
        self.stored.write(self.game, self.state)
        self._transaction.revision.round_ends.append(self.stored.body)

    def outcome(self) -> Outcome:
        regulars = [self.state.units[unit_id] for unit_id in self.stored.machines]
        seat = self._transaction.campaign.seat
        party = [unit for unit in regulars if seat(unit.name).person]
        return Outcome(self.state, regulars, party, self.stored.fell_to)

    def close(self) -> None:
        """Once its outcome has been settled."""
        table, words = self._transaction.state, narration.verdict(self.state)
        winners = (unit for unit in self.state.units if unit.side == self.state.winner)
        self._speech.say(narration.entry_about(winners, table, "verdict", words))
        for unit in self.state.units:
            if person := table.player_of(unit):
                self.stored.players[unit.id] = person
            if unit.id not in self.stored.machines:
                table.campaign.change_seat(unit.name, person="", autopilot=None, preferences=None)
            elif table.campaign.seat(unit.name).autopilot:
                table.campaign.change_seat(unit.name, autopilot=None)
        if not table.runs_itself:  # There, whoever is away must not hold up the next mission.
            table.away.clear()


def _follows(question: Question, earlier: Question | None) -> bool:
    """Whether the earlier prompt already told this unit that its turn to answer would come."""
    if earlier is None or question.options:
        return question == earlier
    return question.kind == earlier.kind and question.unit in (earlier.unit, *earlier.queue)
