"""What a pilot can be given after a fight, in a game's own terms."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from ircbot.engine.kernel.dice import Dice
from ircbot.engine.parsing.arguments import whole_number
from ircbot.engine.parsing.names import find, matching, near_miss
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.shelf import Shelf
from ircbot.text import fold, keyboard, quoted, series

_PRIZE = re.compile(r"\s*([+-]?[0-9]+)\s+([^,]+?)(?:,?\s+and\s+(?=[0-9])|,|$)")


class Award(NamedTuple):
    """One means of growth."""

    #: As it is written after 1, and after any other number.
    one: str
    many: str
    #: The most that is given at once.
    most: int
    #: Changes a fighter's sheet by that amount, and returns a sentence on what follows, or "". It
    #: stops at the sheet's limits, and never refuses.
    give: Callable[[Any, int, Shelf, Dice], str]


class Reward(Struct, omit_defaults=True):
    #: Each amount, and its award as that is written after it.
    prizes: list[tuple[int, str]]
    reason: str = ""

    def __str__(self) -> str:
        return series(f"{amount} {name}" for amount, name in self.prizes)

    def with_reason(self) -> str:
        return f"{self}, {quoted(self.reason)}" if self.reason else str(self)


def read_reward(text: str, awards: Sequence[Award]) -> Reward:
    """From `10 mbp, 1 specialty`, which a comma and a reason may follow."""
    if not awards:
        raise Refusal("This game has nothing to award.")
    reward, named = Reward([]), {award.many: award for award in awards}
    while prize := _PRIZE.match(keyboard(text)):
        singular = matching(fold(prize[2]).removesuffix("s"), (award.one for award in awards))
        names = matching(prize[2], named) or [one.many for one in awards if one.one in singular]
        if reward.prizes and not names and not near_miss(prize[2], named, 0.75):
            break
        award = find(names[0] if len(names) == 1 else prize[2], named, "award")
        amount = whole_number(prize[1], award.many, 1, award.most)
        reward.prizes.append((amount, award.one if amount == 1 else award.many))
        text = text[prize.end() :]
    if not reward.prizes:
        raise Refusal(f"Give a number, and then {series(named, 'or')}.")
    reward.reason = text.strip()
    return reward


def give(
    reward: Reward, awards: Sequence[Award], sheet: Any, shelf: Shelf, dice: Dice
) -> list[str]:
    """Returns what the game has to add, such as how to spend it."""
    due = (
        (one, amount)
        for amount, name in reward.prizes
        for one in awards
        if name in (one.one, one.many)
    )
    return [award.give(sheet, amount, shelf, dice) for award, amount in due]
