"""What people can set in a game: rules, figures, standing answers and a fight's place."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from ircbot.engine.parsing.arguments import whole_number
from ircbot.engine.parsing.names import find_word
from ircbot.engine.sheets.shelf import MOST_ACTIONS, Shelf


def read_value(text: str, what: str, values: range | Sequence[str]) -> int | str:
    if isinstance(values, range):
        return whole_number(text, what, values[0], values[-1])
    return find_word(text, values, f"setting of {what}")


class Switch(NamedTuple):
    """A ruling that a GM can change with `!rules`."""

    name: str
    default: int | str
    values: range | tuple[str, ...]
    meaning: str
    #: Our own invention, where otherwise it is a reading of the rulebook.
    house: bool = False


class EditableFigure(NamedTuple):
    """One figure of a unit that the GM can set."""

    name: str
    value: int | str
    values: range | tuple[str, ...]
    set: Callable[[Any], None]
    #: Its undamaged value, if it records damage. Then it is kept between fights, by its name.
    repaired: int | str | None = None
    #: For a part that can be moved: how its name ends wherever it is, so that its damage goes too.
    part: str = ""


def actions_figure(holder: Any) -> EditableFigure:
    """For whatever has a unit's `actions`."""
    return EditableFigure(
        "actions", holder.actions, range(1, MOST_ACTIONS + 1), partial(setattr, holder, "actions")
    )


class Topic(NamedTuple):
    """A family of questions for which a player can leave standing answers."""

    name: str
    meaning: str
    #: Every answer that could come up in this fight.
    answers: Callable[[Any], Iterable[str]]


class Setup(NamedTuple):
    """What is known when a fight is called."""

    #: What followed `at` in the GM's command.
    place: str
    shelf: Shelf
    #: What the game's own commands have noted for this channel.
    notes: Mapping[str, str]
