"""What `!build` and `!refit` do to a machine."""

from msgspec.structs import replace

from ircbot.engine import (
    Arguments,
    Bench,
    Dice,
    Misuse,
    Refusal,
    Shelf,
    by_name,
    exact,
    find,
    fold,
    keyboard,
    matching,
    unused_name,
    valid_name,
)
from ircbot_plugins.mjmecha.sheets import hangar
from ircbot_plugins.mjmecha.sheets.catalogue import (
    CATALOGUE,
    Entry,
    catalogue,
    entries_of,
    read_entry,
    split_entry,
)
from ircbot_plugins.mjmecha.sheets.layout import Bay, Layout
from ircbot_plugins.mjmecha.sheets.lifepaths import RANDOM
from ircbot_plugins.mjmecha.sheets.types import Mecha, Pilot
from ircbot_plugins.mjmecha.workshop.random_builds import random_parts


def build(bench: Bench, text: str, dice: Dice) -> None:
    args, pilot, shelf = Arguments(text), bench.fighter, bench.shelf
    items, name = Arguments(args.split_off(":")).items(), args.rest()
    if not items and fold(name) == RANDOM:
        name, items = _own_name(pilot, "mecha"), [RANDOM]
    if list(map(fold, items)) == [RANDOM]:
        items = random_parts(pilot, shelf, dice)
    if items:
        old = shelf.get(Mecha, name := valid_name(name))
        if old and bench.is_bound and _has_other_fliers(bench, old):
            name = _name_for_a_copy(bench, name)
        bench.put(design := Mecha(name=name, parts=items), is_new=True)
        entries_of(design, shelf)
    elif not (design := find(name, by_name(shelf.all(Mecha)), "design")).parts:
        bench.require_gm("hand out a machine that has no price")
    _fly(bench, design)


def refit(bench: Bench, text: str, dice: Dice) -> None:
    """With no machine, it starts one. A design that others share is copied first."""
    pilot, shelf = bench.fighter, bench.shelf
    old = shelf.get(Mecha, pilot.mecha)
    if old and not old.parts:
        raise Refusal(f"{pilot.name} has no machine from the catalogue. See !help build.")
    if not (items := Arguments(keyboard(text)).items()):
        raise Misuse(f"{old.name} has: {', '.join(old.parts)}." if old else "Start with a core.")
    work = _Refit(Layout(entries_of(old, shelf) if old else ()), shelf)
    for item in items:
        work.follow(Arguments(item))
    parts = list(map(str, work.finish(keeps_all=bench.is_draft)))
    if not parts:
        raise Refusal("A mecha needs a core.")
    if old and not _is_shared(bench, old):
        bench.put(mecha := replace(old, parts=parts))
    else:
        name = _name_for_a_copy(bench, old.name if old else "mecha")
        bench.put(mecha := replace(old or Mecha(name=name), name=name, parts=parts), is_new=True)
    _fly(bench, mecha)


class _Refit:
    """Components keep their names until the end, and a new one takes an old one's place."""

    def __init__(self, layout: Layout, shelf: Shelf) -> None:
        self._layout, self._shelf = layout, shelf
        self._gone: list[Bay] = []

    def follow(self, item: Arguments) -> None:
        if item.accept("remove", "drop") or item.text.startswith("-"):
            self._remove(item.text.removeprefix("-"))
            return
        is_added = item.accept("add") or item.text.startswith("+")
        name, mark, where = split_entry(text := item.text.removeprefix("+"), self._shelf)
        if not is_added and (mark or where) and self._is_fitted(name):
            self._alter(name, mark, where)
        else:
            self._add(read_entry(text, self._shelf))

    def finish(self, *, keeps_all: bool) -> list[Entry]:
        """The gear of a component that has gone moves elsewhere, or else comes off with it."""
        layout, orphans = self._layout, list[Entry]()
        for bay in layout.bays:
            gear, bay.gear = bay.gear, []
            for entry in gear:
                stays = bay not in self._gone and bay.takes(entry.stock)
                (bay.gear if stays else orphans).append(entry._replace(where=""))
        for bay in self._gone:
            layout.drop(bay)
        layout.settle()
        for entry in orphans:
            if (room := layout.room_for(entry)) or keeps_all:
                (room.gear if room else layout.loose).append(entry)
        return layout.entries()

    def _add(self, entry: Entry) -> None:
        alike = self._layout.of_type(kind := entry.stock.type)
        places = alike if CATALOGUE.most.get(kind) == 1 else [b for b in alike if b in self._gone]
        if places:
            places[0].entry = entry._replace(where="")
            self._gone = [bay for bay in self._gone if bay is not places[0]]
        else:
            self._layout.add(entry)

    def _remove(self, text: str) -> None:
        name, _, where = split_entry(text, self._shelf)
        if isinstance(found := self._fitted(name, where), Bay):
            self._gone.append(found)
        else:
            del found[0][found[1]]

    def _alter(self, name: str, mark: int, where: str) -> None:
        """With a mark, a place tells two parts apart. With none, it is where the part goes."""
        if isinstance(found := self._fitted(name, where if mark else ""), Bay):
            found.entry = found.entry.marked(mark or found.entry.mark)
            return
        gear, place = found
        if mark:
            gear[place] = gear[place].marked(mark)
        else:
            self._layout.add(gear.pop(place)._replace(where=where))

    def _is_fitted(self, name: str) -> bool:
        fitted = self._all_fitted("")
        is_sold = exact(name, catalogue(self._shelf))
        return bool(exact(name, fitted) if is_sold else matching(name, fitted))

    def _fitted(self, name: str, where: str) -> Bay | tuple[list[Entry], int]:
        return find(name, self._all_fitted(where), "fitted part")

    def _all_fitted(self, where: str) -> dict[str, Bay | tuple[list[Entry], int]]:
        """A component, or a list of gear and a place in it. Of two alike, it is the later."""
        bays = [bay for bay in self._layout.bays if not where or matching(where, [bay.name])]
        standing = [bay for bay in bays if bay not in self._gone]
        lists = [*(bay.gear for bay in bays), *([] if where else [self._layout.loose])]
        return {
            **by_name(standing),
            **{bay.entry.stock.name: bay for bay in standing},
            **{one.stock.name: (gear, place) for gear in lists for place, one in enumerate(gear)},
        }


def _is_shared(bench: Bench, mecha: Mecha) -> bool:
    is_anothers = fold(mecha.name) in bench.shared and not bench.is_new(mecha)
    return is_anothers or _has_other_fliers(bench, mecha)


def _has_other_fliers(bench: Bench, mecha: Mecha) -> bool:
    others = (one for one in bench.shelf.all(Pilot) if one is not bench.fighter)
    return any(fold(one.mecha) == fold(mecha.name) for one in others)


def _name_for_a_copy(bench: Bench, design: str) -> str:
    return unused_name(_own_name(bench.fighter, design), by_name(bench.shelf.all(Mecha)))


def _own_name(pilot: Pilot, design: str) -> str:
    return valid_name(f"{pilot.name[:17]}'s {design[:17]}")


def _fly(bench: Bench, mecha: Mecha) -> None:
    pilot: Pilot = bench.fighter
    pilot.mecha = mecha.name
    if mecha.parts:  # Written down, so that a change of the rule cannot put it over budget.
        pilot.mbp = hangar.own_mbp(pilot, bench.shelf)
