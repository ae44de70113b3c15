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
    """A mount costs armour, so it goes where there is most, and by choice not in the torso."""
    if any(fold(gear.name) == fold(piece.name) for gear in mecha.gear):
        raise Refusal(f"{mecha.name} has a {piece.name}. First: !unmount {piece.name}")
    if not (free := [part for part in mecha.part if building.armour(mecha, part) > 0]):
        raise Refusal(f"{mecha.name} has no point left for a mount. First !unmount something.")
    torso = building.torso(mecha)
    part = max(free, key=lambda part: (part is not torso, building.armour(mecha, part)))
    mecha.gear.append(msgspec.convert(piece.data | {"part": part.name, "slot": None}, Gear))
    return f"It is mounted in the {part.name}, whose armour is now {building.armour(mecha, part)}."


SALVAGE = Salvage[Unit](pieces=_pieces, fit=_fit, fitted=_fitted, points="points", most_worth=70)
