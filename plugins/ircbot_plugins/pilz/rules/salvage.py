"""What can be taken from a beaten mecha: the weapons that still work."""

import msgspec

from ircbot.engine import Piece, Refusal, Salvage, Shelf, fold
from ircbot_plugins.pilz.rules.state import Unit
from ircbot_plugins.pilz.sheets import building
from ircbot_plugins.pilz.sheets.types import Gear, Mecha


def _pieces(unit: Unit, shelf: Shelf) -> list[Piece]:
    intact = (gun.gear for gun in unit.guns if unit.works(gun))
    return [Piece(gear.name, building.cost(gear), msgspec.to_builtins(gear)) for gear in intact]


def _fitted(mecha: Mecha, shelf: Shelf) -> list[str]:
    return [gear.name for gear in mecha.gear if gear.is_weapon]


def _fit(mecha: Mecha, piece: Piece, shelf: Shelf) -> str:
    if any(fold(gear.name) == fold(piece.name) for gear in mecha.gear):
        raise Refusal(f"{mecha.name} has a {piece.name}. First: !unmount {piece.name}")
    if building.armour(mecha, part := building.roomiest(mecha)) <= 0:
        raise Refusal(f"{mecha.name} has no point left for a mount. First !unmount something.")
    mecha.gear.append(msgspec.convert(piece.data | {"part": part.name, "slot": None}, Gear))
    return f"It is mounted in the {part.name}, whose armour is now {building.armour(mecha, part)}."


SALVAGE = Salvage[Unit](pieces=_pieces, fit=_fit, fitted=_fitted, points="points", most_worth=70)
