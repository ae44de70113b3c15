"""What the beaten side leaves to the party, and what repairs cost (house)."""

import math
from typing import Any

from msgspec import Struct

from ircbot.engine import EditableFigure, Fight, Piece, Unit
from ircbot.engine.kernel.game import AnyGame

MOST_SCRAP, MAX_STASHED = 99, 12
#: The price of mending a wreck. Less damage costs its share of that.
WRECK_PRICE = 10
#: The most that one fight gives for each player, so that a crowd of foes is no gold mine.
SCRAP_FOR_A_PLAYER = 8
_MOST_ON_THE_FIELD = 12


class Stash(Struct, omit_defaults=True):
    """What the party holds in common."""

    scrap: int = 0
    pieces: list[Piece] = []
    #: What the last fight left, until one piece of it is taken or the next fight begins.
    on_the_field: list[Piece] = []

    def add_scrap(self, amount: int) -> None:
        self.scrap = max(0, min(MOST_SCRAP, self.scrap + amount))

    def take(self, piece: Piece) -> None:
        """From the field. The rest is left behind."""
        self.pieces, self.on_the_field = [*self.pieces, piece], []


def scrap_from(wrecks: list[list[Piece]], players: int) -> int:
    """A wreck gives 1, and 1 more for each piece that is intact."""
    return min(sum(1 + len(pieces) for pieces in wrecks), SCRAP_FOR_A_PLAYER * players)


def best_of(wrecks: list[list[Piece]], most_worth: int) -> list[Piece]:
    takeable = (piece for pieces in wrecks for piece in pieces if 0 < piece.worth <= most_worth)
    distinct = {piece.name: piece for piece in takeable}.values()
    return sorted(distinct, key=lambda piece: -piece.worth)[:_MOST_ON_THE_FIELD]


def price_of_repair(game: AnyGame, fight: Fight[Any], unit: Unit) -> int:
    lost = 1 if game.wrecked(unit) else 1 - game.health(fight, unit)
    return max(1, math.ceil(WRECK_PRICE * lost))


def patch_to_half(figures: list[EditableFigure]) -> None:
    for figure in figures:
        if isinstance(figure.repaired, int) and isinstance(figure.value, int):
            figure.set(max(figure.value, math.ceil(figure.repaired / 2)))
        elif figure.repaired is not None:
            figure.set(figure.repaired)
