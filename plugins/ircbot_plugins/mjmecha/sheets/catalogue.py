"""The parts that are for sale, and how a machine's list names one."""

import re
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ircbot.engine import Flaw, Refusal, Shelf, by_name, data_file, find, fold
from ircbot_plugins.mjmecha.sheets.legality import check_ranges
from ircbot_plugins.mjmecha.sheets.types import CataloguePart, Mecha

#: The types of part that are components, in the order that sheets list them.
COMPONENTS = ("core", "head", "arm", "legs", "wing", "pod")
IN = " in "
_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi")
_MARKED = re.compile(rf"(.+?) (?:mk|mark)\.? ?([0-9]{{1,2}}|{'|'.join(_NUMERALS)})")


class _Catalogue(Struct):
    most: dict[str, int]
    human_arms: int
    strain_of_an_extra_arm: int
    ship_mbp: int
    free_evasion: int
    overdrive_mbp: int
    #: By the type of a component, or the kind of a weapon.
    marks: dict[str, list[int]]
    part: list[CataloguePart]


CATALOGUE = data_file("ircbot_plugins.mjmecha", "catalogue", _Catalogue)
_OURS = {fold(part.name): part for part in CATALOGUE.part}


class Entry(NamedTuple):
    """One item of a machine's list."""

    #: As it is sold.
    stock: CataloguePart
    mark: int = 1
    #: The component that the list puts it in, or "".
    where: str = ""

    @property
    def label(self) -> str:
        return f"{self.stock.name} Mk {self.mark}" if self.mark > 1 else self.stock.name

    @property
    def highest_mark(self) -> int:
        return 1 + len(self._mark_prices)

    @property
    def _mark_prices(self) -> list[int]:
        weapon = self.stock.weapon
        return CATALOGUE.marks.get(weapon.kind if weapon else self.stock.type, [])

    @property
    def part(self) -> CataloguePart:
        """With what its mark adds."""
        part, steps = self.stock, self.mark - 1
        if not steps:
            return part
        part = replace(part, mbp=part.mbp + sum(self._mark_prices[:steps]))
        if not (weapon := part.weapon):
            return replace(part, durability=part.durability + steps)
        power = "penetration" if weapon.physical else "viral"
        weapon = replace(weapon, **{power: getattr(weapon, power) + steps // 2})
        return replace(part, weapon=replace(weapon, accuracy=weapon.accuracy + (steps + 1) // 2))

    def marked(self, mark: int) -> "Entry":
        if not 1 <= mark <= self.highest_mark:
            raise Refusal(f"The highest mark of {self.stock.name} is Mk {self.highest_mark}.")
        return self._replace(mark=mark)

    def __str__(self) -> str:
        return f"{self.label}{IN}{self.where}" if self.where else self.label


def catalogue(shelf: Shelf) -> dict[str, CataloguePart]:
    """Ours, and over it the parts that the GM has loaded."""
    parts = _OURS | {fold(part.name): part for part in shelf.all(CataloguePart)}
    return by_name(parts.values())


def split_entry(text: str, shelf: Shelf) -> tuple[str, int, str]:
    """A name, a mark or 0, and the component that it is to go in or ""."""
    name, _, where = fold(text).partition(IN)
    if _named(name, shelf) or not (marked := _MARKED.fullmatch(name)):
        return name, 0, where
    mark = int(marked[2]) if marked[2].isdecimal() else _NUMERALS.index(marked[2]) + 1
    if not mark:
        raise Refusal("The lowest mark is Mk 1.")
    return marked[1], mark, where


def read_entry(text: str, shelf: Shelf) -> Entry:
    name, mark, where = split_entry(text, shelf)
    entry = Entry(_named(name, shelf) or find(name, catalogue(shelf), "part"), 1, where)
    return entry.marked(mark) if mark else entry


def entries_of(mecha: Mecha, shelf: Shelf) -> list[Entry]:
    try:
        return [read_entry(text, shelf) for text in mecha.parts]
    except Refusal as refusal:
        raise Flaw("parts", str(refusal)) from None


def check_part(part: CataloguePart, shelf: Shelf) -> None:
    if IN in fold(part.name):
        raise Flaw("name", f'A part\'s name cannot hold "{IN}", which says where it goes.')
    if (part.type == "weapon") != (part.weapon is not None):
        raise Flaw("weapon", "A part has this table if, and only if, its type is weapon.")
    if part.weapon:
        check_ranges(part.weapon, "weapon")
    elif not part.subsystems:
        raise Flaw("subsystems", "A component or system needs at least one.")
    cockpits = sum(subsystem.kind == "cockpit" for subsystem in part.subsystems)
    if cockpits != (part.type == "core"):
        raise Flaw("subsystems", "A core has one cockpit, and no other part has any.")


def _named(name: str, shelf: Shelf) -> CataloguePart | None:
    return shelf.get(CataloguePart, name) or _OURS.get(name)
