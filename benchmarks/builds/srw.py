"""Units of level 1 with one attack. What is left of the WP goes on damage, and of the AP on HP."""

from benchmarks.builds.search import Picks, Space
from ircbot.engine import Refusal, Sheet, Shelf, read_fields
from ircbot_plugins.srw.sheets import ledger
from ircbot_plugins.srw.sheets.tables import TABLES
from ircbot_plugins.srw.sheets.types import FEATS, PROPERTIES, UnitSheet

_UPGRADES = ("armour", "mobility", "sensitivity", "rt")
#: Scores are whatever the table agrees. These are Dexterity and Wisdom as high as a sample's.
_SCORES = ((14, 14), (18, 10), (10, 18))


def _sheets(name: str, picks: Picks, shelf: Shelf) -> list[Sheet]:
    attack = {key: picks[key] for key in ("kind", "property", "options")}
    attack |= {
        "name": "gun",
        "buy": {key: picks[key] for key in ("accuracy", "ammo") if picks[key]},
    }
    fields = {key: picks[key] for key in ("type", "race", "class", "functions", "feats")}
    fields |= dict(zip(("dexterity", "wisdom"), picks["scores"], strict=True))
    fields |= {"name": name, "attack": [attack], "upgrades": {key: picks[key] for key in _UPGRADES}}
    sheet = read_fields(fields, UnitSheet)
    left = {points: most - spent for points, (spent, most) in ledger.budgets(sheet).items()}
    if min(left.values()) < 0:
        raise Refusal("It is over the budget.")
    sheet.attack[0].buy["damage"] = max(0, left["WP"] - picks["unspent"])
    costs = ledger.step_costs(sheet, "hp")
    sheet.upgrades["hp"] = max(n for n in range(len(costs) + 1) if sum(costs[:n]) <= left["AP"])
    return [sheet]


SPACE = Space(
    game="srw",
    samples=("Colossus", "Tern", "Paladin", "Merlin", "Dart"),
    kinds={kind: {"type": kind} for kind in TABLES.types},
    choices={
        "race": tuple(TABLES.races),
        "class": tuple(TABLES.classes),
        "scores": _SCORES,
        "feats": ([], *([feat] for feat in FEATS)),
        "functions": ([], *([function] for function in TABLES.functions)),
        **dict.fromkeys(_UPGRADES, range(4)),
        "kind": [kind for kind in TABLES.kinds if kind != "map"],
        "property": PROPERTIES,
        "options": ([], ["move and attack"], ["move and attack", "ignore flash"]),
        "accuracy": range(8),
        "ammo": (0, 0, 3),
        # An attack of 5,000 damage needs morale, so the most is not always the best.
        "unspent": (0, 0, 5, 10),
    },
    sheets=_sheets,
    rules={},
)
