"""Where each part of a machine goes."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ircbot.engine import by_name, matching, series, unknown
from ircbot_plugins.mjmecha.sheets.catalogue import COMPONENTS, Entry
from ircbot_plugins.mjmecha.sheets.types import CataloguePart

_SIDES = ("right", "left", "lower right", "lower left")
#: Where gear goes when the list does not say.
_MOUNTING_ORDER = ("pod", "wing", "head", "core", "arm", "legs")


@dataclass(eq=False)
class Bay:
    """A component, and the gear that is fitted to it."""

    entry: Entry
    gear: list[Entry] = field(default_factory=list)
    #: Its place among those of its type.
    number: int = 0

    @property
    def name(self) -> str:
        kind = self.entry.stock.type
        if self.entry.stock.ship:
            return "hull"
        if kind in ("arm", "wing"):
            return f"{_SIDES[self.number % len(_SIDES)]} {kind}"
        return f"{kind} {self.number + 1}" if self.number else kind

    def rivals_of(self, part: CataloguePart) -> list[Entry]:
        """The gear that takes the same kind of place."""
        return [one for one in self.gear if one.stock.handheld == part.handheld]

    def takes(self, part: CataloguePart) -> bool:
        own = self.entry.stock
        return len(self.rivals_of(part)) < (own.hands if part.handheld else own.slots)


class Layout:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.bays: list[Bay] = []
        #: Gear that has no place.
        self.loose: list[Entry] = []
        for entry in entries:
            self.add(entry)
        self.settle()

    def add(self, entry: Entry) -> None:
        """Gear stays loose until `settle`."""
        if entry.stock.type not in COMPONENTS:
            self.loose.append(entry)
            return
        self.bays.append(Bay(entry._replace(where=""), number=len(self.of_type(entry.stock.type))))
        self.bays.sort(key=lambda bay: COMPONENTS.index(bay.entry.stock.type))

    def drop(self, bay: Bay) -> None:
        self.bays.remove(bay)
        for number, other in enumerate(self.of_type(bay.entry.stock.type)):
            other.number = number

    def settle(self) -> None:
        """Gives loose gear the places that there are. What names its place goes first."""
        waiting, self.loose = sorted(self.loose, key=lambda entry: not entry.where), []
        for entry in waiting:
            bay = self.room_for(entry)
            (bay.gear if bay else self.loose).append(entry)

    def of_type(self, kind: str) -> list[Bay]:
        return [bay for bay in self.bays if bay.entry.stock.type == kind]

    def room_for(self, entry: Entry) -> Bay | None:
        return next((bay for bay in self._open_to(entry) if bay.takes(entry.stock)), None)

    def why_loose(self, entry: Entry) -> str:
        part, bays = entry.stock, self._open_to(entry)
        if entry.where and not bays:
            return f"{part.name}: {unknown(entry.where, by_name(self.bays), 'component')}"
        need = "a free hand or hardpoint" if part.handheld else "a free slot"
        place = bays[0].name if entry.where else "machine"
        held = series(one.stock.name for bay in bays for one in bay.rivals_of(part))
        filled = f"has none to spare, with {held}" if held else "has none"
        return f"{part.name} needs {need}, and the {place} {filled}."

    def entries(self) -> list[Entry]:
        """Components, then gear with its place, and then loose gear."""
        gear = (one._replace(where=bay.name) for bay in self.bays for one in bay.gear)
        return [*(bay.entry for bay in self.bays), *gear, *self.loose]

    def _open_to(self, entry: Entry) -> list[Bay]:
        if entry.where:
            bays = by_name(self.bays)
            named = [entry.where] if entry.where in bays else matching(entry.where, bays)
            return [bays[name] for name in named]
        return sorted(self.bays, key=lambda bay: _MOUNTING_ORDER.index(bay.entry.stock.type))
