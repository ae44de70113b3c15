"""What can be taken from a beaten machine: the catalogue's weapons and systems, if unharmed."""

from ircbot.engine import Piece, Salvage, Sheet, Shelf, fold
from ircbot_plugins.mjmecha.rules.state import GOES_DOWN, Unit
from ircbot_plugins.mjmecha.sheets import hangar
from ircbot_plugins.mjmecha.sheets.catalogue import COMPONENTS, catalogue
from ircbot_plugins.mjmecha.sheets.types import CataloguePart, Mecha, Pilot


def _pieces(unit: Unit, shelf: Shelf) -> list[Piece]:
    sold = {
        fold((part.weapon and part.weapon.name) or part.name): part
        for part in catalogue(shelf).values()
        if part.type not in COMPONENTS and not part.secret
    }
    standing = (section for section in unit.machine.sections if not section.destroyed)
    intact = (fold(part.name) for section in standing for part in section.parts if not part.lost)
    return [Piece(sold[name].name, sold[name].mbp) for name in intact if name in sold]


def _fitted(pilot: Pilot, shelf: Shelf) -> list[str]:
    mecha = shelf.get(Mecha, pilot.mecha)
    return [part.name for part in hangar.parts_of(mecha, shelf)] if mecha else []


def _fit(pilot: Pilot, piece: Piece, shelf: Shelf) -> str:
    """Where it goes, and in place of what, is the player's choice."""
    if piece.name in _fitted(pilot, shelf):
        return f"It stands in for the one that is fitted, which frees {piece.worth} MBP."
    return f"Fit it with: !refit +{piece.name}"


def _piece_of(sheet: Sheet) -> Piece | None:
    return Piece(sheet.name, sheet.mbp) if isinstance(sheet, CataloguePart) else None


SALVAGE = Salvage[Unit](
    pieces=_pieces,
    fit=_fit,
    fitted=_fitted,
    points="MBP",
    most_worth=15,
    is_abandoned=lambda unit: unit.out == GOES_DOWN,
    piece_of=_piece_of,
)
