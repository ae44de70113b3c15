"""What a pilot can be given after a fight, in a game's own terms."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ircbot.engine.kernel.dice import Dice
from ircbot.engine.parsing.arguments import Arguments
from ircbot.engine.parsing.names import find, matching
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.shelf import Shelf
from ircbot.text import fold, quoted, series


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


class Prize(NamedTuple):
    award: Award
    amount: int
    reason: str

    def __str__(self) -> str:
        return f"{self.amount} {self.award.one if self.amount == 1 else self.award.many}"

    def with_reason(self) -> str:
        return f"{self}, {quoted(self.reason)}" if self.reason else str(self)


def read_prize(text: str, awards: Sequence[Award]) -> Prize:
    """From `10 mbp`, which a comma and a reason may follow."""
    if not awards:
        raise Refusal("This game has nothing to award.")
    args = Arguments(text)
    reason, number = args.split_off(","), args.word()
    if not args:
        means = series((award.many for award in awards), "or")
        raise Refusal(f"Give a number, and then {means}.")
    by_plural, what = {award.many: award for award in awards}, args.rest()
    if not matching(what, by_plural):
        singular = matching(fold(what).removesuffix("s"), (award.one for award in awards))
        what = next((award.many for award in awards if award.one in singular), what)
    award = find(what, by_plural, "award")
    return Prize(award, Arguments(number).number(award.many, 1, award.most), reason)
