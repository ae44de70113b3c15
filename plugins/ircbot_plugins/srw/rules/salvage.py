"""What can be taken from a beaten mech: its attacks, unless it was destroyed outright."""

import msgspec

from ircbot.engine import Piece, Refusal, Salvage, Shelf, fold
from ircbot_plugins.srw.rules.state import DESTROYED, Unit
from ircbot_plugins.srw.sheets import weapons
from ircbot_plugins.srw.sheets.types import AttackSheet, UnitSheet


def _pieces(unit: Unit, shelf: Shelf) -> list[Piece]:
    """A MAP attack and a finisher each need the GM's word, and so are never taken."""
    sheet = shelf.get(UnitSheet, unit.sheet)
    return [
        Piece(attack.name, sum(weapons.bill(attack).values()), msgspec.to_builtins(attack))
        for attack in (sheet.attack if sheet and unit.wrecked != DESTROYED else ())
        if attack.kind != "map" and not attack.finisher
    ]


def _fitted(sheet: UnitSheet, shelf: Shelf) -> list[str]:
    return [attack.name for attack in sheet.attack]


def _fit(sheet: UnitSheet, piece: Piece, shelf: Shelf) -> str:
    if fold(piece.name) in map(fold, _fitted(sheet, shelf)):
        raise Refusal(f"{sheet.name} has a {piece.name}. First: !scrap {piece.name}")
    sheet.attack.append(msgspec.convert(piece.data, AttackSheet))
    return "It is fitted."


SALVAGE = Salvage[Unit](pieces=_pieces, fit=_fit, fitted=_fitted, points="WP", most_worth=26)
