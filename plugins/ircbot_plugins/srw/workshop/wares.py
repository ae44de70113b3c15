"""All that can be changed on a unit, a step at a time."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from ircbot.engine import (
    Bench,
    Refusal,
    Ware,
    by_name,
    data_file,
    either,
    one_of,
    read_fields,
    unused_name,
)
from ircbot_plugins.srw.sheets import prices, profile, weapons
from ircbot_plugins.srw.sheets.tables import TABLES
from ircbot_plugins.srw.sheets.types import PROPERTIES, AttackSheet, UnitSheet
from ircbot_plugins.srw.workshop.edits import BY_THE_GMS_WORD

_DOES = data_file("ircbot_plugins.srw", "wares", dict[str, dict[str, str]])
#: What a shop buys for a new attack, so that it is of some use at once; and its larger step.
_FIRST_DAMAGE, _MORE_DAMAGE = 10, 5


def wares(bench: Bench) -> Iterator[Ware]:
    sheet: UnitSheet = bench.fighter
    is_first = sheet.level == 1 or bench.is_gm
    if sheet.level == 1 and not bench.has_fought:
        yield from _design(sheet)
    for ware in (*_pilot(sheet), *_mech(sheet), *_resistances(sheet, is_first)):
        if is_first or ware.name not in BY_THE_GMS_WORD or ware.held:
            yield ware if is_first else ware._replace(sell="")
    yield from _new_attacks(sheet)
    for attack in sheet.attack:
        yield from _steps_of(attack, sheet.type)


def _listed(figures: Mapping[str, int], sign: str = "") -> str:
    named = ((name.upper() if len(name) == 2 else name, n) for name, n in figures.items())
    return ", ".join(f"{name.replace('_', ' ')} {n:{sign}}" for name, n in named)


def _design(sheet: UnitSheet) -> Iterator[Ware]:
    types = {
        name: f"{_listed(kind.base)}; attacks have {_listed(kind.bonus, '+')}"
        for name, kind in TABLES.types.items()
    }
    yield from one_of("Type", types, sheet.type, "upgrade")
    races = {name: _listed(gains, "+") for name, gains in TABLES.races.items()}
    yield from one_of("Race", races, sheet.race, "upgrade")
    does = "{hit_die} pilot HP, {seishin_die} SP"
    classes = {name: does.format(**dice) for name, dice in TABLES.classes.items()}
    yield from one_of("Class", classes, sheet.pilot_class, "upgrade")


def _pilot(sheet: UnitSheet) -> Iterator[Ware]:
    for name, does in _DOES["scores"].items():
        own, step, least = getattr(sheet, name), *((1, 0) if name == "will" else (2, 10))
        score = profile.scores(sheet).get(name, own)
        buy = f"upgrade {name} {own + step - score % step}"
        sell = f"upgrade {name} {max(least, own - step)}" if own > least else ""
        yield Ware("Pilot", name, does, buy, sell, score)
    for name, does in _DOES["feats"].items():
        yield _once("Pilot", name, does, name in sheet.feats, f"upgrade {name}")


def _mech(sheet: UnitSheet) -> Iterator[Ware]:
    stats, upgrades = profile.stats(sheet), dict[Any, int](sheet.upgrades)
    for name, step in TABLES.steps.items():
        bought, does = upgrades.get(name, 0), f"+{step} {_DOES['steps'][name]}"
        buy = f"upgrade {name}" if bought < len(prices.step_costs(sheet, name)) else ""
        yield Ware("Mech", name, does, buy, f"upgrade {name} -1" if bought else "", stats[name])
    if sheet.credits:
        yield Ware("Mech", "AP", "more to spend on the mech", "upgrade ap")
    for name, does in _DOES["functions"].items():
        if name != "flight" or not sheet.born_to_fly:
            yield _once("Functions", name, does, name in sheet.functions, f"upgrade {name}")


def _once(group: str, name: str, does: str, has: bool, line: str) -> Ware:
    return either(group, name, does, has, line, f"{line} -1")


def _resistances(sheet: UnitSheet, may_swap: bool) -> Iterator[Ware]:
    resist, swaps = dict[Any, int](sheet.resist), dict[Any, int](sheet.swaps)
    for name, grade in profile.resistances(sheet).items():
        line, does = f"upgrade resist {name}", f"one grade less damage from {name}"
        sell = f"{line} -1" if resist.get(name) else ""
        yield Ware("Resistances", f"resist {name}", does, line, sell, grade)
    for raised in PROPERTIES if may_swap else ():
        others = [one for one in PROPERTIES if one != raised]
        if swaps.get(raised, 0) > 0:
            lowered = min(others, key=lambda one: swaps.get(one, 0))
            sell, does = f"upgrade swap {lowered} for {raised}", "one grade better, by a swap"
            yield Ware("Swaps", raised, does, sell=sell, held=True, is_choice=True)
        elif not swaps.get(raised):
            for lowered in (one for one in others if not swaps.get(one)):
                name, does = f"{raised} for {lowered}", "a grade better, and a grade worse"
                yield Ware("Swaps", name, does, f"upgrade swap {name}", is_choice=True)


def _new_attacks(sheet: UnitSheet) -> Iterator[Ware]:
    for kind, design in _DOES["attacks"].items():
        stem, _, rest = design.partition(": ")
        name = unused_name(stem, by_name(sheet.attack))
        fields = {"name": name, "kind": kind, "property": rest.partition(", ")[2]}
        bought = {"buy": {"damage": _FIRST_DAMAGE}, "options": ["move and attack"]}
        attack = read_fields(fields | bought, AttackSheet)
        does = weapons.figures(weapons.build(attack, sheet.type))
        yield Ware("Weapons", kind, does, attack_line(attack))


def attack_line(attack: AttackSheet) -> str:
    items = [
        attack.kind,
        attack.property,
        *([f"shape {'/'.join(attack.shape)}"] if attack.shape else []),
        *(f"{name} {times}" for name, times in attack.buy.items() if times),
        *attack.options,
        *(["torpedo"] if attack.torpedo else []),
    ]
    return f"weapon {attack.name}: {', '.join(items)}"


def _steps_of(attack: AttackSheet, mech_type: str) -> Iterator[Ware]:
    group, change = f"Your {attack.name}", f"weapon {attack.name}:"
    does = weapons.figures(weapons.build(attack, mech_type))
    yield Ware(group, attack.name, does, sell=f"scrap {attack.name}", held=True)
    bought = dict[Any, int](attack.buy)
    for name, step in (("damage", _MORE_DAMAGE), *((name, 1) for name in TABLES.purchases)):
        times, gives = bought.get(name, 0), step * TABLES.purchases[name]["gives"]
        can_buy = _is_legal(replace(attack, buy=bought | {name: times + step}), mech_type)
        if can_buy or times:
            label, line = f"{attack.name} {name}" + f" x{step}" * (step > 1), f"{change} {name}"
            buy, sell = f"{line} {step}" * can_buy, f"{line} {-step}" * (times >= step)
            yield Ware(group, label, f"{gives:+} {_DOES['purchases'][name]}", buy, sell, times)
    for name, does in _DOES["options"].items():
        has = name in attack.options
        if has or _is_legal(replace(attack, options=[*attack.options, name]), mech_type):
            yield _once(group, f"{attack.name} {name}", does, has, f"{change} {name}")
    harms = {one: "uses EN" if one in weapons.USES_EN else "uses no EN" for one in PROPERTIES}
    yield from one_of(group, harms, attack.property, change)


def _is_legal(attack: AttackSheet, mech_type: str) -> bool:
    try:
        weapons.check(attack, mech_type)
    except Refusal:
        return False
    return True
