"""Units of level 1 with one or two attacks. Spare WP goes on damage, and spare AP on HP."""

from benchmarks.builds.search import Picks, Space
from ircbot.engine import Refusal, Sheet, Shelf, read_fields
from ircbot_plugins.srw.sheets import ledger
from ircbot_plugins.srw.sheets.tables import TABLES
from ircbot_plugins.srw.sheets.types import PROPERTIES, UnitSheet

_UPGRADES = ("armour", "mobility", "sensitivity", "rt")
_KINDS = [kind for kind in TABLES.kinds if kind != "map"]
_SCORES = ("dexterity", "wisdom")
_BOUGHT = {"accuracy": range(7), "land": (0, 0, 1), "air": (0, 0, 1), "range": (0, 0, 2)}
_ATTACK = {
    "kind": _KINDS,
    "property": PROPERTIES,
    "options": ([], ["move and attack"], ["move and attack", "ranged grapple"]),
    "ammo": (0, 3, 5),
    **_BOUGHT,
}


def _attack(name: str, picks: Picks) -> Picks:
    attack = {key: picks[f"{name} {key}"] for key in _ATTACK}
    bought = {key: count for key in (*_BOUGHT, "ammo") if (count := attack.pop(key))}
    return attack | {"name": name, "buy": bought}


def _sheets(name: str, picks: Picks, shelf: Shelf) -> list[Sheet]:
    fields = {key: picks[key] for key in ("type", "race", "class", "functions", *_SCORES)}
    fields |= {"name": name, "upgrades": {key: picks[key] for key in _UPGRADES}}
    attacks = [_attack(one, picks) for one in ("main", "spare")[: picks["attacks"]]]
    sheet = read_fields(fields | {"attack": attacks}, UnitSheet)
    if min(_left(sheet, "AP"), _left(sheet, "WP")) < 0:
        raise Refusal("It is over the budget.")
    for attack in sheet.attack:
        room = ledger.most_wp_an_attack(sheet) - ledger.counted_wp(attack)
        attack.buy["damage"] = max(0, min(room, _left(sheet, "WP")))
    costs, left = ledger.step_costs(sheet, "hp"), _left(sheet, "AP")
    sheet.upgrades["hp"] = max(n for n in range(len(costs) + 1) if sum(costs[:n]) <= left)
    return [sheet]


def _left(sheet: UnitSheet, points: str) -> int:
    spent, most = ledger.budgets(sheet)[points]
    return most - spent


SPACE = Space(
    game="srw",
    samples=("Colossus", "Tern", "Paladin", "Merlin", "Dart"),
    kinds={kind: {"type": [kind]} for kind in TABLES.types},
    stock={kind: {"main kind": [kind]} for kind in _KINDS},
    stats=dict.fromkeys(_SCORES, 4),
    choices={
        "type": tuple(TABLES.types),
        "race": tuple(TABLES.races),
        "class": tuple(TABLES.classes),
        **dict.fromkeys(_SCORES, (10, 14, 18)),
        "functions": ([], *([function] for function in TABLES.functions)),
        **dict.fromkeys(_UPGRADES, range(5)),
        "attacks": (1, 2),
        **{f"{name} {key}": one for name in ("main", "spare") for key, one in _ATTACK.items()},
    },
    sheets=_sheets,
    rules={},
)
