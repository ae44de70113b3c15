"""What makes a spelled-out mecha legal, beyond the types of its fields."""

from collections.abc import Iterable

from ircbot.engine import Flaw, by_name, exact, excerpt, fold, unknown
from ircbot_plugins.mjmecha.sheets.machine import subsystem_names
from ircbot_plugins.mjmecha.sheets.types import Component, Mecha, Weapon

MAX_COMPONENTS = 30


def check_components(mecha: Mecha) -> None:
    if not 1 <= len(mecha.component) <= MAX_COMPONENTS:
        problem = f"A mecha has 1 to {MAX_COMPONENTS} components, or else a list of parts."
        raise Flaw("component", problem)
    _check_distinct("component", (component.name for component in mecha.component))
    _check_distinct("weapon", (weapon.name for weapon in mecha.weapon))
    kinds = [sub.kind for component in mecha.component for sub in component.subsystems]
    if kinds.count("cockpit") != 1:
        problem = f"A mecha has one cockpit among its subsystems, not {kinds.count('cockpit')}."
        raise Flaw("component", problem)
    for number, weapon in enumerate(mecha.weapon, 1):
        if not weapon.name:
            raise Flaw(f"weapon {number}, name", "It is missing.")
        _check_weapon(weapon, by_name(mecha.component), f"weapon {excerpt(weapon.name)}")
    for component in mecha.component:
        where = f"component {excerpt(component.name)}, subsystems"
        if not component.subsystems:
            raise Flaw(where, "A component needs at least one.")
        weapons = [weapon.name for weapon in mecha.weapon if weapon.component == component.name]
        _check_distinct(where, ["armour", "state", *subsystem_names(component), *weapons])


def check_ranges(weapon: Weapon, where: str) -> None:
    if not weapon.ranges:
        raise Flaw(f"{where}, ranges", "A weapon needs at least one range bracket.")


def _check_weapon(weapon: Weapon, components: dict[str, Component], where: str) -> None:
    check_ranges(weapon, where)
    if not (component := exact(weapon.component, components)):
        raise Flaw(f"{where}, component", unknown(weapon.component, components, "component"))
    weapon.component = component.name
    if weapon.held_by:
        named = zip(subsystem_names(component), component.subsystems, strict=True)
        holders = {name: name for name, sub in named if sub.kind in ("hand", "hardpoint")}
        if not (holder := exact(weapon.held_by, holders)):
            what = f"hand or hardpoint in the {component.name} called"
            raise Flaw(f"{where}, held_by", unknown(weapon.held_by, holders, what))
        weapon.held_by = holder


def _check_distinct(where: str, names: Iterable[str]) -> None:
    seen = set()
    for name in filter(None, names):
        if fold(name) in seen:
            raise Flaw(where, f"The name {excerpt(name)} is already in use here.")
        seen.add(fold(name))
