"""What can be taken from a beaten unit: its guns, since damage here falls on no one part."""

import msgspec

from ircbot.engine import Piece, Refusal, Salvage, Shelf, fold
from ircbot_plugins.mechastellar.rules.state import Unit
from ircbot_plugins.mechastellar.sheets.prices import gun_price
from ircbot_plugins.mechastellar.sheets.tables import guns
from ircbot_plugins.mechastellar.sheets.types import Suit, Weapon


def _pieces(unit: Unit, shelf: Shelf) -> list[Piece]:
    return [Piece(gun.name, gun_price(gun), msgspec.to_builtins(gun)) for gun in unit.guns]


def _fitted(suit: Suit, shelf: Shelf) -> list[str]:
    return [gun.name for gun in guns(suit)]


def _fit(suit: Suit, piece: Piece, shelf: Shelf) -> str:
    if fold(piece.name) in map(fold, _fitted(suit, shelf)):
        raise Refusal(f"{suit.name} has a {piece.name}, and a second would add nothing.")
    suit.weapon.append(msgspec.convert(piece.data, Weapon))
    return "It is fitted."


SALVAGE = Salvage[Unit](pieces=_pieces, fit=_fit, fitted=_fitted, points="points", most_worth=90)
