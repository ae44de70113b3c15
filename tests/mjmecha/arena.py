"""Gives Kestrel one more weapon, the gun, and starts the duel."""

import tomllib

import tomli_w

from tests.support.table import DUEL

HIT, MISS, PLACED, NEXT_ROUND = [9, 2], [2, 9], [9, 2], [7, 4]


def arm(table, pilot=None, system=None, wings=0, **weapon):
    sheets = tomllib.loads(DUEL.read_text())
    lancer = sheets["mecha"][0]
    gun = {"name": "gun", "kind": "ranged", "component": "core", "ranges": ["medium"]}
    lancer["weapon"].append(gun | {"penetration": 6} | weapon)
    sheets["pilot"][0] |= pilot or {}
    if system:
        lancer["component"][0]["subsystems"].append({"kind": "system"} | system)
    wing = {"limb": "wing", "durability": 1, "strain": 4, "subsystems": [{"kind": "structure"}]}
    lancer["component"] += [wing | {"name": f"wing {number}"} for number in range(wings)]
    table.load_text(tomli_w.dumps(sheets))
    table.say("<Mara> !fight Kestrel vs Brigand at medium", dice=NEXT_ROUND)


def section(table, unit, name):
    return next(one for one in table.unit(unit).machine.sections if one.name == name)


def part(table, unit, component, name):
    return next(one for one in section(table, unit, component).parts if one.name == name)
