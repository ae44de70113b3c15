"""All that is decided in a fight. With its dice, that is enough to play it again."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct

from ircbot.engine.kernel.filing import FiledRoll

#: After a question was put; straight after another, in one line; with no person asked; or by an
#: amendment, between two steps.
Timing = Literal["prompted", "chained", "automatic", "amended"]


class Occasion(NamedTuple):
    """The question that was open. It tells a round's questions apart even if some are added."""

    kind: str
    unit: int
    #: The unit whose action was under way.
    actor: int | None


class BeforeStep(NamedTuple):
    """Where an amendment was made."""

    #: The step that was next, as JSON.
    step: str
    #: If the round had run such a step before: the number of the last action. Otherwise 0.
    after_action: int


class SetFigure(Struct, tag="figure", omit_defaults=True):
    """A ruling that keeps its meaning when the figure has another value than it had."""

    name: str
    to: int | str
    #: What it adds, if it was given as a change.
    by: int | None = None


class Edit(Struct, tag="edit"):
    """Any other ruling, as a change to the fight's JSON."""

    path: list[str | int]
    how: Literal["set", "delete", "append", "remove"]
    value: Any = None


class Decision(Struct, array_like=True, omit_defaults=True):
    """An order, an answer or a ruling. One that holds none of these only marks a moment."""

    round: int
    unit: int
    timing: Timing
    occasion: Occasion | None = None
    #: An `Order`, or once it has been stored its plain data.
    order: Any = None
    #: The key and the name of each option that was picked.
    picks: tuple[tuple[int, str], ...] = ()
    ruling: tuple[SetFigure | Edit, ...] = ()
    before_step: BeforeStep | None = None


class Record(Struct, omit_defaults=True):
    """The decisions and the dice of a stretch of a fight."""

    decisions: list[Decision] = []
    dice: list[FiledRoll] = []
