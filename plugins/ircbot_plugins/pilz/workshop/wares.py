"""All that can be changed on a mecha, a step at a time."""

from collections.abc import Iterator

from msgspec.structs import replace

from ircbot.engine import (
    Bench,
    Ware,
    by_name,
    data_file,
    either,
    one_of,
    plural,
    read_fields,
    unused_name,
)
from ircbot_plugins.pilz.sheets import building
from ircbot_plugins.pilz.sheets.gear_words import DEFENCES
from ircbot_plugins.pilz.sheets.tables import HOUSE, TABLES
from ircbot_plugins.pilz.sheets.types import MINOR, PRIMARY, Gear, Mecha, Part, trait_limits
from ircbot_plugins.pilz.workshop.edits import tuning_line

_MOST_LEVEL = 3
_DOES = data_file("ircbot_plugins.pilz", "wares", dict[str, dict[str, str]])


def wares(bench: Bench) -> Iterator[Ware]:
    mecha: Mecha = bench.fighter
    yield from _traits(mecha, is_open=not bench.has_fought)
    if not bench.has_fought:
        yield from _body(mecha)
    yield from _new_weapons(mecha)
    for gear in mecha.gear:
        yield from _steps_of(mecha, gear)
    for kind in (kind for kind in DEFENCES if all(one.type != kind for one in mecha.gear)):
        line = f"mount {unused_name(kind, by_name(mecha.gear))}: {kind}"
        yield Ware("Defences", kind, _DOES["defences"][kind], line)
    yield from _tuning(mecha)
    more, less = f"reactor {mecha.power + 1}", f"reactor {mecha.power - 1}"
    less = less if mecha.power > HOUSE["least_power"] else ""
    yield Ware("Reactor", "power", "1 more energy a turn", more, less, mecha.power)
    yield from _specialties(mecha)


def gear_figures(gear: Gear) -> str:
    if not gear.is_weapon:
        return _DOES["defences"][gear.type]
    kind, at = gear.kind, gear.at_level
    facts = {
        f"damage {at(kind.damage)}": True,
        f"{at(kind.attacks)} attacks": kind.attacks,
        f"splash {at(kind.splash)}": kind.splash,
        f"{at(kind.per_slot)} more a slot": kind.per_slot,
        f"{at(kind.successes):+} to hit": kind.successes,
        f"range {kind.reach.title()}": True,
        f"{at(kind.energy)} energy": kind.energy,
        plural(at(kind.magazine), "shot" if kind.reload else "use"): kind.magazine,
    }
    return ", ".join(fact for fact, holds in facts.items() if holds)


def _traits(mecha: Mecha, *, is_open: bool) -> Iterator[Ware]:
    for trait in (*PRIMARY, *MINOR):
        value, (least, most) = getattr(mecha, trait), trait_limits(trait)
        is_made = is_open and not mecha.trait_points
        buy = f"refit {trait} {value + 1}" if is_made else f"train {trait}"
        sell = f"refit {trait} {value - 1}" if is_open and value > least else ""
        does = _DOES["traits"][trait]
        yield Ware("Traits", trait.title(), does, buy if value < most else "", sell, value)


def _body(mecha: Mecha) -> Iterator[Ware]:
    slots = {part.name: part.slots for part in mecha.part}
    bodies = {
        name: ", ".join(f"{part} {size}" for part, size in body.items())
        for name, body in TABLES.bodies.items()
    }
    chosen = next((name for name, body in TABLES.bodies.items() if body == slots), "")
    yield from one_of("Body", bodies, chosen, "refit")
    for part in mecha.part:
        others = sorted((one for one in mecha.part if one is not part), key=lambda one: one.slots)
        limbs = [one for one in others if one is not building.torso(mecha) and _can_shrink(one)]
        roomy = [one for one in others if one.slots < HOUSE["most_slots"]]
        buy = _moving_a_slot(limbs[-1], part) if limbs else ""
        sell = _moving_a_slot(part, roomy[-1]) if roomy and _can_shrink(part) else ""
        does = "{slot_damage} HP each, with {armour_for_a_point} armour or a mount".format(**HOUSE)
        taken = f"a slot of the {limbs[-1].name}" if limbs else ""
        yield Ware("Body", f"{part.name} slots", does, buy, sell, part.slots, taken, is_choice=True)
    places = {f"cockpit in {name}": "you are out if that part is destroyed" for name in slots}
    yield from one_of("Body", places, f"cockpit in {building.cockpit_name(mecha)}", "refit")


def _can_shrink(part: Part) -> bool:
    return part.slots > 1 or building.is_limb(part.name)


def _moving_a_slot(giver: Part, taker: Part) -> str:
    return f"refit {taker.name} {taker.slots + 1}, {giver.name} {giver.slots - 1}"


def _new_weapons(mecha: Mecha) -> Iterator[Ware]:
    for kind in TABLES.types:
        name = unused_name(kind, by_name(mecha.gear))
        gear = read_fields({"name": name, "part": "", "type": kind}, Gear)
        yield Ware("Weapons", kind, gear_figures(gear), f"mount {name}: {kind} 1")


def _steps_of(mecha: Mecha, gear: Gear) -> Iterator[Ware]:
    group, change = f"Your {gear.name}", f"mount {gear.name}:"
    yield Ware(group, gear.name, gear_figures(gear), sell=f"unmount {gear.name}", held=True)
    if gear.is_weapon:
        level = min(_MOST_LEVEL, gear.level + 1)
        buy = f"{change} level {level}" if level > gear.level else ""
        sell = f"{change} level {gear.level - 1}" if gear.level > 1 else ""
        does = gear_figures(replace(gear, level=level))
        yield Ware(group, f"{gear.name} level", does, buy, sell, gear.level)
        yield from _subtypes(gear, group, change)
        does, mod = "+1 when the GM finds that it applies", gear.mod or "tracer"
        yield either(
            group, f"{gear.name} {mod}", does, bool(gear.mod), f"{change} {mod}", f"{change} no mod"
        )
    places = {
        f"{gear.name} in {part.name}": f"a mount takes {HOUSE['armour_for_a_point']} of its armour"
        for part in mecha.part
    }
    yield from one_of(group, places, f"{gear.name} in {gear.part}", "mount")


def _subtypes(gear: Gear, group: str, change: str) -> Iterator[Ware]:
    for name, does in _DOES["subtypes"].items():
        level = gear.subtype_level if gear.subtype == name else 0
        higher = (
            replace(gear, subtype=name, subtype_level=n) for n in range(level + 1, _MOST_LEVEL + 1)
        )
        useful = (one.subtype_level for one in higher if not building.is_barred(one))
        buy = next((f"{change} subtype {name} {n}" for n in useful), "")
        sell = f"{change} subtype {name} {level - 1}" if level > 1 else f"{change} no subtype"
        if buy or level:
            label, displaces = f"{gear.name} with {name}", "" if level else gear.subtype
            yield Ware(group, label, does, buy, sell if level else "", level, displaces)


def _tuning(mecha: Mecha) -> Iterator[Ware]:
    def moved(raised: str, lowered: str) -> str:
        steps = {raised: tuning.get(raised, 0) + 1, lowered: tuning.get(lowered, 0) - 1}
        return tuning_line(tuning | steps)

    tuning = mecha.tuning
    for element, opposites in TABLES.opposing.items():
        for opposite in opposites:
            held = max(0, min(tuning.get(element, 0), -tuning.get(opposite, 0)))
            name = f"{element} from {opposite}".replace("_", " ")
            does = f"more {_DOES['tuning'][element]}, less {_DOES['tuning'][opposite]}"
            sell = moved(opposite, element) if held else ""
            yield Ware("Tuning", name, does, moved(element, opposite), sell, held, is_choice=True)


def _specialties(mecha: Mecha) -> Iterator[Ware]:
    part = building.torso(mecha).name
    for roll in ("attack", "evasion", "stability"):
        if all(one.roll != roll for one in mecha.specialty):
            line = f"specialty {roll} rig in {part}: {roll}"
            yield Ware("Specialties", f"{roll} rig", _specialty_does(roll), line, is_choice=True)
    for one in mecha.specialty:
        sell = f"unmount {one.name}"
        yield Ware("Specialties", one.name, _specialty_does(one.roll), sell=sell, held=True)


def _specialty_does(roll: str) -> str:
    return f"helps {roll} once a fight, if the GM allows"
