"""What a rule works with: the fight, the dice, and a record of what happens."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from ircbot.engine.kernel.decisions import Decision, Occasion, Timing
from ircbot.engine.kernel.dice import Dice, Throw
from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.rolls import Modifiers, Roll

F = TypeVar("F", bound=Fight[Any])


class Event(Struct):
    """Something that happened. Rules emit events, and narration finds the words.

    The log files it under each unit that its fields hold, name or have a roll of.
    """

    def sentence(self) -> str:
        """Its words, unless the game's narrator has others. "" goes without saying."""
        return ""

    def units_hit(self) -> Sequence[Unit]:
        """Whom it says were hit. That is kept when a round must be told in one line."""
        return ()

    def in_common(self) -> tuple[str, str] | None:
        """Who did it, and what several who did the same are said to do, such as `miss Swift`."""
        return None


class Moment(NamedTuple):
    """When an event happened."""

    round: int
    #: The number of the action that it is part of, or 0.
    action: int
    #: The round was being set up.
    opening: bool


class Play(Generic[F]):
    #: False in a simulation, where a rule may leave out what only `!why` would show.
    is_recorded = True

    def __init__(self, fight: F, dice: Dice) -> None:
        self.fight = fight
        self._dice = dice
        self.events: list[Event] = []
        self._moments: list[tuple[int, int, bool]] = []
        #: The number of the action whose step is running, or 0.
        self.action = 0
        #: `begin_round` is running.
        self.opening = False
        #: The fight may have been decided since that was looked at. A GM can change it with no
        #: event, so only a simulation ever clears this.
        self.has_news = True
        self.rolls: list[Roll] = []
        self.decisions: list[Decision] = []
        self.timing: Timing = "prompted"
        #: The question that decisions are being made at.
        self.asked: Question | None = None
        #: The attack under way, which gets the credit for a knock-out in a simulation.
        self.cause = ""

    def dice_for(self, unit: Unit, what: str, against: Unit | None = None) -> Dice:
        """The dice for one roll, which are filed under what it is for."""
        other = against.id if against else None
        return self._dice.for_purpose(self.fight.round, unit.id, what, other)

    @property
    def dice(self) -> Dice:
        """For a roll that is no unit's. Those of one round are told apart only by their order."""
        return self._dice.for_purpose(self.fight.round, None, "", None)

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self._moments.append((self.fight.round, self.action, self.opening))

    def take_events(self) -> list[tuple[Event, Moment]]:
        """Those since it was last called."""
        taken = list(zip(self.events, map(Moment._make, self._moments), strict=True))
        self.events, self._moments = [], []
        return taken

    def record(self, unit_id: int, **what: Any) -> None:
        """`what` are fields of the `Decision`."""
        occasion = None if self.timing == "chained" else self.occasion()
        self.decisions.append(Decision(self.fight.round, unit_id, self.timing, occasion, **what))
        if self.timing != "automatic":
            self.timing = "chained"

    def occasion(self) -> Occasion | None:
        fight, asked = self.fight, self.asked
        actor = None if fight.steps_after_action is None else fight.last_action_unit
        return asked and Occasion(asked.kind, asked.unit, actor)

    def then(self, *steps: "Step[F]") -> None:
        """Puts the steps, in this order, before the rest of the agenda."""
        self.fight.agenda[:0] = steps

    def next_action(self, unit: Unit, weapon: str) -> int:
        """Numbers a new attack, which lasts through the steps that it puts on the agenda."""
        self.cause = f"{unit.sheet}'s {weapon}"
        self.action = self.fight.last_action_number = self.fight.last_action_number + 1
        self.fight.steps_after_action, self.fight.last_action_unit = len(self.fight.agenda), unit.id
        if unit.hides(weapon):
            unit.weapons_shown.append(weapon)
        return self.action

    def roll(
        self,
        unit: Unit,
        what: str,
        throw: Throw,
        modifiers: Modifiers,
        action: int = 0,
        *,
        draws_on: Unit | None = None,
    ) -> Roll:
        """Totals a throw with the GM's modifiers, and keeps it for `!why`.

        It `draws_on` any other unit whose figures are among the modifiers. They may be secret.
        """
        self.rolls.append(roll := unit.total(what, throw, modifiers, action))
        if draws_on and draws_on.is_secret:
            roll.secret = True
        return roll

    def count(
        self,
        unit: Unit,
        what: str,
        throw: Throw,
        target: int,
        terms: Modifiers,
        action: int = 0,
        *,
        draws_on: Unit | None = None,
    ) -> None:
        """Keeps a pool for `!why`. Its terms made the target or the dice, and add to no total."""
        terms = {name: amount for name, amount in terms.items() if amount}
        secret = unit.is_secret or bool(draws_on and draws_on.is_secret)
        self.rolls.append(
            Roll(unit.name, what, throw.faces, terms, throw.value, action, target, secret)
        )

    def note_hit(self, attacker: Unit, target: Unit) -> None:
        """For their prizes, which work when the action is over."""
        if (attacker.prizes or target.prizes) and attacker.side != target.side:
            self.fight.hits.append((attacker.id, target.id))

    def note_damage(self) -> None:
        """Shows that the fight is getting somewhere."""
        self.fight.last_damage_round = self.fight.round

    def knock_out(self, unit: Unit, reason: str) -> None:
        """Takes a unit out of the fight. The reason follows its name: `ejects`, `yields`."""
        attacker = self.fight.units[self.fight.last_action_unit]
        if is_a_kill := bool(self.action and not unit.out and attacker.side != unit.side):
            attacker.foes_knocked_out += 1
        unit.out, victor = reason, attacker.id if is_a_kill else None
        self.emit(WentOut(unit, reason, self.fight.round, self.cause, victor))


class Notice(Event):
    """One of the engine's own, which no game's narrator need know."""


class WentOut(Event):
    unit: Unit
    reason: str
    round: int
    cause: str
    #: The id of the foe whose attack did it.
    victor: int | None

    def sentence(self) -> str:
        return f"{self.unit.name} {self.reason}."


class Option(NamedTuple):
    #: What the step gets back in `picks`.
    key: int
    name: str
    #: Shown in brackets after the name.
    note: str = ""
    #: How often one answer may pick it.
    times: int = 1


class Question(NamedTuple):
    """What a step needs from a unit: picks from `options`, or else orders."""

    unit: int
    #: Which of the game's questions this is.
    kind: str
    options: tuple[Option, ...] = ()
    #: The most picks that one answer may hold.
    picks: int = 1
    #: The topic under which `!prefer` answers it, or "" if it is always asked.
    topic: str = ""
    #: The units that are awaited after this one.
    queue: tuple[int, ...] = ()


class Step(Struct, Generic[F], kw_only=True, omit_defaults=True, tag_field="step"):
    """One stored piece of a round. Give each subclass a `tag`, and never reuse one."""

    def question(self, fight: F) -> Question | None:
        """What must be answered before this step can run."""
        return None

    def before_asking(self, play: Play[F], question: Question) -> None:
        """Called when the question is about to be put to a person."""

    def run(self, play: Play[F]) -> None:
        """Called once, after the step has left the agenda."""


class Choice(Step[F], kw_only=True):
    """A step whose question has options. The answer's keys arrive in `picks`."""

    picks: list[int] = []
