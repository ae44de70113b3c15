"""Makes a fight of a mission's sheet, or says which of its fields is wrong."""

from collections.abc import Iterable
from typing import Any

from ircbot.engine.kernel.conditions import Condition, read_condition
from ircbot.engine.kernel.fight import Fight
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.parsing.names import find_word, matching
from ircbot.engine.refusal import Refusal

MAX_GOALS = 6


def condition_in(game: AnyGame, fight: Fight[Any], text: str, names: Iterable[str]) -> Condition:
    """One that is about those names, and the places of that fight."""
    names = list(dict.fromkeys(names))

    def read_name(name: str) -> str:
        return find_word(name if matching(name, names) else name.removesuffix("s"), names, "unit")

    def read_place(place: str) -> str:
        if not game.ground:
            raise Refusal(f"{game.title} has no places to reach or to hold.")
        return game.ground.read(fight, place)

    return read_condition(text, read_name, read_place)
