"""What a game supplies so that a party can take from beaten foes, and pay for its repairs."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from msgspec import Struct

from ircbot.engine.kernel.fight import U
from ircbot.engine.kernel.settings import Switch
from ircbot.engine.sheets.prizes import with_its_effect
from ircbot.engine.sheets.shelf import Prize, Sheet, Shelf
from ircbot.text import fold

SWITCHES = (
    Switch("salvage", "off", ("off", "on"), "the party keeps a piece of what it beats", house=True),
    Switch("repairs", "free", ("free", "paid"), "whether repairs cost scrap", house=True),
)


class Piece(Struct, omit_defaults=True):
    """A weapon or a part that can be taken."""

    name: str
    #: In the points that its game builds with.
    worth: int
    #: Whatever plain data `fit` needs.
    data: Any = None
    #: If it is one, the core fits it, and it has no worth.
    prize: Prize | None = None

    def with_worth(self, points: str) -> str:
        """Or for a prize, with what it does."""
        if self.prize:
            return with_its_effect(self.prize)
        return f"{self.name} ({self.worth} {points})"


@dataclass(frozen=True, kw_only=True)
class Salvage(Generic[U]):
    """Its fighters' sheets have `salvaged`, a dict of each such piece's worth by its name."""

    #: What is intact on a unit that was beaten.
    pieces: Callable[[U, Shelf], list[Piece]]
    #: Puts it on a fighter's sheet, or refuses. It returns a sentence on what came of that.
    fit: Callable[[Any, Piece, Shelf], str]
    #: The names of all that a fighter now has fitted.
    fitted: Callable[[Any, Shelf], Collection[str]]
    #: What its points are called, and the most that a piece can be worth and still be taken.
    points: str
    most_worth: int
    #: Whether a unit that is no wreck is left on the field all the same.
    is_abandoned: Callable[[U], bool] = lambda unit: False
    #: In a game whose parts are sheets: the piece that a GM awards by naming one.
    piece_of: Callable[[Sheet], Piece | None] = lambda sheet: None


def salvaged_worth(salvaged: Mapping[str, int], fitted: Collection[str]) -> int:
    """What a budget grows by: a salvaged piece is free for as long as it is fitted."""
    names = set(map(fold, fitted)) if salvaged else ()
    return sum(worth for name, worth in salvaged.items() if fold(name) in names)
