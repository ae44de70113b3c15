"""Units of Performance 4. What is left of the points goes on hit points."""

from benchmarks.builds.search import Picks, Space
from ircbot.engine import Sheet, Shelf
from ircbot_plugins.mechastellar.sheets import prices, tables
from ircbot_plugins.mechastellar.sheets.types import Suit

_RAISED = {
    "shooting": (0, 0, 0, 1, 2),
    "evade": (0, 0, 0, 1, 2, 4),
    "move": (0, 0, 0, 1, 2),
    "melee": (0, 0, 0, 1, 2, 4),
    "melee_target": (0, 0, 0, -1, -3),
    "melee_damage": (0, 0, 0, 100, 300),
}


def _sheets(name: str, picks: Picks, shelf: Shelf) -> list[Sheet]:
    guns = list(dict.fromkeys(filter(None, (picks["gun"], picks["spare"]))))
    suit = Suit(name=name, performance=4, frame=picks["frame"], weapons=guns, ace=picks["ace"])
    usual = tables.grown(suit)
    for figure in filter(picks.get, _RAISED):
        setattr(suit, figure, usual[figure] + picks[figure])
    points, step = tables.TABLES.prices.figures["hp"]
    left = max(0, tables.TABLES.prices.budget - prices.cost(suit))
    suit.hp = usual["hp"] + left * step // points
    return [suit]


SPACE = Space(
    game="mechastellar",
    samples=("Lark", "Shrike", "Anvil", "Heron"),
    kinds={gun: {"gun": [gun]} for gun in tables.STOCK} | {"blade": {"gun": [""], "spare": [""]}},
    stock={frame: {"frame": [frame]} for frame in tables.TABLES.frames},
    stats={},
    choices={
        "gun": ("", *tables.STOCK),
        "frame": tuple(tables.TABLES.frames),
        "spare": ("", "", "", *tables.STOCK),
        "ace": (False, True),
        **_RAISED,
    },
    sheets=_sheets,
    rules={},
)
