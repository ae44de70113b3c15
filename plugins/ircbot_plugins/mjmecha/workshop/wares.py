"""All that can be changed on a pilot and a machine, a step at a time."""

from collections.abc import Iterator

from ircbot.engine import Bench, Shelf, Ware, data_file, either, one_of, series
from ircbot_plugins.mjmecha.sheets import growth, hangar, lifepaths
from ircbot_plugins.mjmecha.sheets.catalogue import (
    CATALOGUE,
    COMPONENTS,
    Entry,
    catalogue,
    entries_of,
)
from ircbot_plugins.mjmecha.sheets.kinds import part_figures
from ircbot_plugins.mjmecha.sheets.layout import Layout
from ircbot_plugins.mjmecha.sheets.lifepath_tables import LIFEPATHS, PATHS, Gain
from ircbot_plugins.mjmecha.sheets.paths import Path, path_of
from ircbot_plugins.mjmecha.sheets.types import CataloguePart, Growth, Mecha, Pilot

_DOES = data_file("ircbot_plugins.mjmecha", "wares", dict[str, dict[str, str]])
_GROUPS = {
    "weapon": "Weapons", "system": "Systems", "core": "Cores", "head": "Heads", "arm": "Arms",
    "legs": "Legs", "wing": "Wings", "pod": "Pods",
}  # fmt: skip
_MOST_DESIGNS = 12


def wares(bench: Bench) -> Iterator[Ware]:
    pilot: Pilot = bench.fighter
    is_open = not bench.has_fought
    if is_open and not bench.has_awards and (path := path_of(pilot)):
        yield from _lifepaths(path)
    if pilot.growth and pilot.growth.prototype:
        yield from one_of("Prototype", _prototypes(), "", "prototype")
    yield from _stats(pilot, is_open=is_open)
    yield from _specialties(pilot, bench.shelf, is_open=is_open)
    mecha = bench.shelf.get(Mecha, pilot.mecha)
    yield from _designs(pilot, bench.shelf)
    if not mecha or mecha.parts:
        entries = entries_of(mecha, bench.shelf) if mecha else ()
        yield from _machine(pilot, Layout(entries), bench.shelf)


def _lifepaths(path: Path) -> Iterator[Ware]:
    for stage in PATHS.stage:
        if (chosen := path.steps.get(stage.name, "")) or stage.optional:
            offers = {name: lifepaths.offer(name) for name in stage.choices}
            yield from one_of(stage.name, offers, chosen, "choose")
    for name in (one for one in path.steps.values() if LIFEPATHS[one].event == "optional"):
        does = (LIFEPATHS[name].defining or Gain()).summary()
        lines = f"choose {name}", f"choose {name} ({lifepaths.DECLINE})"
        ware = either("Defining Events", name, does, name not in path.declined, *lines)
        yield ware._replace(is_choice=True)
    if path.prototype:
        yield from one_of("Prototype", _prototypes(), path.prototype, "choose")


def _prototypes() -> dict[str, str]:
    return {name: gain.summary() for name, gain in PATHS.prototypes.items()}


def _stats(pilot: Pilot, *, is_open: bool) -> Iterator[Ware]:
    grown = pilot.growth or Growth()
    has_points = grown.free_points or grown.released or grown.earned
    for name, does in _DOES["stats"].items() if has_points or (is_open and grown.spent) else ():
        sell = f"spend {name} -1" if is_open and name in grown.spent else ""
        is_mbp = name == growth.MBP
        label = name.upper() if is_mbp else name.title()
        held = grown.spent.count(name) if is_mbp else getattr(pilot, name)
        yield Ware("Stats", label, does, f"spend {name}" if has_points else "", sell, held)


def _specialties(pilot: Pilot, shelf: Shelf, *, is_open: bool) -> Iterator[Ware]:
    picks = pilot.growth.specialties if pilot.growth else []
    placed = [one.chosen for one in picks] if is_open else []
    pick = next((one for one in picks if not one.chosen), None)
    if not pick and not placed:
        return
    styles = dict.fromkeys(hangar.styles(shelf), "attacks with weapons of that style")
    known = _DOES["specialties"] | styles
    for name, does in (dict.fromkeys(filter(None, placed), "checks") | known).items():
        kind = "weapon style" if name in styles else "military"
        is_offered = pick and pick.kind in ("any", kind)
        buy, sell = f"train {name}" if is_offered else "", f"train -{name}" * (name in placed)
        if buy or sell:
            bonus = f"{pick.bonus:+}: " if pick and buy else ""
            yield Ware("Specialties", name, bonus + does, buy, sell, pilot.aptitudes.get(name, 0))


def _designs(pilot: Pilot, shelf: Shelf) -> Iterator[Ware]:
    priced = [mecha for mecha in shelf.all(Mecha) if mecha.parts and mecha.name != pilot.mecha]
    for mecha in priced[:_MOST_DESIGNS]:
        parts = (one for one in hangar.parts_of(mecha, shelf) if one.type in ("core", "weapon"))
        does, line = series(part.name for part in parts), f"build {mecha.name}"
        own = pilot.mecha
        yield Ware("Designs", mecha.name, does, line, displaces=own, is_choice=bool(own))


def _machine(pilot: Pilot, layout: Layout, shelf: Shelf) -> Iterator[Ware]:
    fitted = [entry.stock.name for entry in layout.entries()]
    sold = [one for one in catalogue(shelf).values() if one.is_open_to(pilot) or one.name in fitted]
    for kind, group in _GROUPS.items() if fitted else [("core", _GROUPS["core"])]:
        for part in (one for one in sold if one.type == kind):
            yield _part(group, part, fitted.count(part.name), layout)
    yield from _marks(layout)
    yield from _places(layout)


def _part(group: str, part: CataloguePart, held: int, layout: Layout) -> Ware:
    is_single = part.type == "system" or CATALOGUE.most.get(part.type) == 1
    does, sell = part_figures(part) or part.about, f"refit -{part.name}" * (part.type != "core")
    if held and is_single:
        return Ware(group, part.name, does, sell=sell, held=True)
    displaced = _displaced(part, layout)
    buy = f"refit -{displaced}, +{part.name}" if displaced else f"refit +{part.name}"
    if held and displaced == part.name:
        buy = displaced = ""
    is_a_spare = bool(held and part.weapon)
    return Ware(group, part.name, does, buy, sell if held else "", held, displaced, is_a_spare)


def _displaced(part: CataloguePart, layout: Layout) -> str:
    """What must make way, if anything. By choice, it is the cheapest of the same type."""
    if part.type in COMPONENTS:
        alike = [bay.entry for bay in layout.of_type(part.type)]
        most = CATALOGUE.human_arms if part.type == "arm" else CATALOGUE.most[part.type]
        rivals = alike if len(alike) == most else []
    elif layout.room_for(Entry(part)):
        rivals = []
    else:
        rivals = [one for bay in layout.bays for one in bay.rivals_of(part)]
    rivals.sort(key=lambda one: (one.stock is part, one.stock.type != part.type, one.part.mbp))
    return rivals[0].stock.name if rivals else ""


def _marks(layout: Layout) -> Iterator[Ware]:
    for bay in layout.bays:
        for entry in (bay.entry, *bay.gear):
            if entry.highest_mark == 1:
                continue
            is_gear, mark = entry is not bay.entry, entry.mark
            name = entry.stock.name if is_gear else bay.name
            is_doubled = sum(one.stock is entry.stock for one in layout.entries()) > 1
            where = f" in {bay.name}" if is_gear and is_doubled else ""
            buy = f"refit {name} Mk {mark + 1}{where}" * (mark < entry.highest_mark)
            sell = f"refit {name} Mk {mark - 1}{where}" * (mark > 1)
            does = "+1 armour" if not is_gear else "+1 accuracy" if mark % 2 else "+1 to damage"
            yield Ware("Marks", f"better {name}{where}", does, buy, sell, f"Mk {mark}" * (mark > 1))


def _places(layout: Layout) -> Iterator[Ware]:
    for home in layout.bays:
        for part in (entry.stock for entry in home.gear):
            for bay in (one for one in layout.bays if one is not home and one.takes(part)):
                name, does = f"{part.name} in {bay.name}", f"it is now in the {home.name}"
                yield Ware("Places", name, does, f"refit {name}", is_choice=True)
