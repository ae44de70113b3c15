"""Plays a game at random beside a twin that is reloaded at each question, to find its faults."""

import random
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from ircbot.engine import Fight, FighterSheet, GridFight, Order, Setup, Sheet, Shelf, by_name
from ircbot.engine.kernel import agenda, muster
from ircbot.engine.kernel.decisions import Decision, Record
from ircbot.engine.kernel.dice import OutOfDice, RandomDice
from ircbot.engine.kernel.filing import FilingDice
from ircbot.engine.kernel.game import AnyGame, Narrator
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.kernel.play import Event, Notice, Play, Question, Step
from ircbot.engine.refusal import GameFault, Refusal
from ircbot.engine.rewind import Replay
from ircbot.engine.stored import order_types
from ircbot.simulation.trials import arrange_mission
from ircbot.table.contents.state import Campaign, StoredFight, Table
from ircbot.table.fights.narration import entries_of
from ircbot.table.fights.seating import Seating

#: Far more than a round of a few units asks.
_MOST_QUESTIONS = 2000
#: Looking at every unit in every way is slow, and later rounds show little that is new.
_ROUNDS_LOOKED_AT, _ROUNDS_FORECAST = 8, 2


class _People:
    """Every question is put, and yet a fight that is going nowhere is a draw."""

    def answer(self, play: Play[Any], question: Question) -> bool:
        return False

    def attended(self, fight: Fight[Any]) -> bool:
        return False


def check_game(game: AnyGame, sheets: list[Sheet], seed: int) -> int:
    """Plays one fight, and returns how many questions it asked. Raises `GameFault`."""
    if cause := next(_faults_of_record(game), None):
        raise GameFault(game.id, cause)
    return _Check(game, sheets, seed).run()


def _faults_of_record(game: AnyGame) -> Iterator[str]:
    """What shows without playing."""
    for switch in game.switches:
        words = all(isinstance(value, str) for value in switch.values)
        if not (isinstance(switch.values, range) or words) or switch.default not in switch.values:
            yield f"Its switch {switch.name} needs a range or words, with its default among them."
    for kind in (*game.steps, *game.orders):
        if kind.__struct_config__.tag == kind.__name__:
            yield f"{kind.__name__} has no tag, so renaming it would lose stored fights."
    for step in game.steps:
        if step.run is Step.run and step.question is Step.question:
            yield f"Its step {step.__name__} has neither `run` nor `question`."


class _Check:
    def __init__(self, game: AnyGame, sheets: list[Sheet], seed: int) -> None:
        self._game, self._seed = game, seed
        with self._blame("Setting up a fight"):
            self._start = self._reloaded(_random_fight(game, sheets, random.Random(seed)))
        self._dice = FilingDice(RandomDice(seed))
        self._play = Play(self._reloaded(self._start), self._dice)
        self._twin = Play(self._reloaded(self._start), RandomDice(seed))

    def run(self) -> int:
        whims = {play: RandomDice(f"whim {self._seed}") for play in (self._play, self._twin)}
        asked, round_began = 0, dict[int, int]()
        while question := self._advance():
            asked += 1
            if asked - round_began.setdefault(self._play.fight.round, asked) > _MOST_QUESTIONS:
                raise self._fault(
                    f"Its answers never end the question {question.kind!r}. A step's `question` "
                    "must return None once it has its `picks` or its orders."
                )
            self._look(question)
            self._twin.fight = self._reloaded(self._twin.fight)
            for play, whim in whims.items():
                with self._blame("An answer of its own autopilot"):
                    if whim.die(3) == 1:
                        agenda.answer_well(self._game, play, question)
                    else:
                        agenda.answer_at_random(self._game, play, question, whim)
        self._look(None)
        self._replay()
        return asked

    def _advance(self) -> Question | None:
        seen = []
        for play in (self._play, self._twin):
            with self._blame("A step"):
                question = agenda.advance(self._game, play, _People())
            with self._blame("Its narrator"):
                table = Table(game=self._game.id, campaigns={self._game.id: Campaign()})
                self._check_events(play.events)
                told = entries_of(play.take_events(), Seating(table, self._game, play.fight))
            seen.append((question, told, msgspec.json.encode(self._reloaded(play.fight))))
        if seen[0] != seen[1]:
            raise self._fault(
                f"In round {self._play.fight.round}, a fight that was stored and read back went "
                "another way. Keep all state in the fight's fields, and use only `play`'s dice."
            )
        return question

    def _check_events(self, events: list[Event]) -> None:
        if self._game.narrator.narrate is Narrator().narrate:
            for kind in (type(event) for event in events if not isinstance(event, Notice)):
                if kind.sentence is Event.sentence and kind is not agenda.Unattended:
                    raise self._fault(f"Its event {kind.__name__} has no `sentence`.")

    def _look(self, question: Question | None) -> None:
        game, fight = self._game, self._play.fight
        if question and fight.round > _ROUNDS_LOOKED_AT:
            return
        for unit in fight.units:
            if isinstance(fight, GridFight) and not fight.holds(unit.at):
                raise self._fault(f"{unit.name} is on no square. Its `enter` must call `place`.")
            with self._blame("Its figures"):
                for figure in game.figures(fight, unit):
                    if figure.value not in figure.values:
                        raise self._fault(f"Its figure {figure.name} cannot be {figure.value}.")
                if game.wrecked(unit) and not unit.out:
                    raise self._fault(f"{unit.name} is wrecked, and no rule has knocked it out.")
            with self._blame("Its narrator's condition"):
                " ".join(game.narrator.condition(fight, unit))
        with self._blame("Its picture"):
            if not set(game.picture(fight).order) <= {unit.id for unit in fight.units}:
                raise self._fault("Its picture's order holds something that is no unit's id.")
        if question:
            self._look_at(question)

    def _look_at(self, question: Question) -> None:
        game, fight = self._game, self._play.fight
        unit, names = fight.units[question.unit], [option.name for option in question.options]
        if unit.out:
            raise self._fault(f"Its question {question.kind!r} is put to a unit that is out.")
        if not all(isinstance(option.key, int) for option in question.options):
            raise self._fault(f"Its question {question.kind!r} has an option whose key is no int.")
        if question.topic and question.topic not in by_name(game.topics):
            raise self._fault(f"Its topic {question.topic!r} is not in `topics`.")
        if len(set(names)) < len(names):
            raise self._fault(f"Its question {question.kind!r} has two options of one name.")
        with self._blame("Its narrator"):
            words = game.narrator.ask(fight, question), game.narrator.hint(fight, unit)
            " ".join([*words, *game.narrator.overview(fight)])
        if game.reach and not question.options and fight.round <= _ROUNDS_FORECAST:
            with self._blame("Its reach"):
                game.reach(copy := self._reloaded(fight), copy.units[unit.id])
        if game.forecaster and fight.round <= _ROUNDS_FORECAST:
            copy = self._reloaded(fight)
            with self._blame("Its forecaster"), suppress(Refusal):
                game.forecaster.reset(copy, copy.units[unit.id])
                " ".join(game.forecaster.forecast(copy, copy.units[unit.id]))

    def _replay(self) -> None:
        game, decisions = self._game, self._play.decisions
        for order in (decision.order for decision in decisions):
            if isinstance(order, Order) and type(order) not in order_types(game):
                raise self._fault(f"Its order {type(order).__name__} is not in `orders`.")
        with self._blame("Storing its orders and giving them again"), suppress(OutOfDice):
            stored = msgspec.json.decode(msgspec.json.encode(decisions), type=list[Decision])
            Replay(game, self._start, Record(stored, self._dice.filed)).to_the_end(ended=True)
        if msgspec.json.encode(self._start) != msgspec.json.encode(self._play.fight):
            raise self._fault("Its recorded orders, on the same dice, gave another fight.")

    def _reloaded(self, fight: Fight[Any]) -> Fight[Any]:
        (stored := StoredFight(1, True)).write_checked(self._game, fight)
        read = stored.open(self._game)
        if (kind := type(fight.units[0])) is not type(read.units[0]):
            raise self._fault(f"Its `fight` must extend Fight[{kind.__name__}].")
        return read

    def _fault(self, cause: str) -> GameFault:
        return GameFault(self._game.id, cause)

    @contextmanager
    def _blame(self, part: str) -> Iterator[None]:
        try:
            yield
        except GameFault:
            raise
        except Exception as error:
            failed = (
                "was refused" if isinstance(error, Refusal) else f"raised {type(error).__name__}"
            )
            raise self._fault(f"{part} {failed}{_where(error)}: {error}") from error


def _random_fight(game: AnyGame, sheets: list[Sheet], chance: random.Random) -> Fight[Any]:
    """Two or three sides or a mission, with each switch that is a choice of words set at random."""
    switches = (switch for switch in game.switches if isinstance(switch.values, tuple))
    shelf = Shelf(sheets, game.rules({one.name: chance.choice(one.values) for one in switches}))
    ready = [sheet for sheet in shelf.all(FighterSheet) if game.is_ready(sheet, shelf)]
    if not ready:
        raise Refusal("None of its sheets is ready to fight.")
    sides = [
        [muster.Entrant(sheet, 0) for sheet in chance.choices(ready, k=chance.choice([1, 1, 2]))]
        for _ in range(chance.choice([2, 2, 2, 3]))
    ]
    if (missions := shelf.all(Mission)) and chance.random() < 0.5:
        with suppress(Refusal):  # It may need a certain pilot.
            return arrange_mission(game, chance.choice(missions), sides[0], Setup("", shelf, {}))
    fight: Fight[Any] = game.stage(Setup("", shelf, {}))
    fight.rules = shelf.rules
    muster.deploy(game, Play(fight, RandomDice(0)), shelf, sides)
    return fight


def _where(error: Exception) -> str:
    """The last line that it passed through, outside the bot's own code and Python's."""
    core, frames = Path(__file__).parents[1], traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not Path(frame.filename).is_relative_to(core)]
    python = Path(traceback.__file__).parent
    named = [frame for frame in theirs if Path(frame.filename).parent != python]
    return f" at {Path(named[-1].filename).name} line {named[-1].lineno}" if named else ""
