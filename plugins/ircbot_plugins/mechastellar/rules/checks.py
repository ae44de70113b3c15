"""The design note has no checks. Ours are a d10 with one of a unit's figures (house)."""

from ircbot.engine import Checks
from ircbot_plugins.mechastellar.rules.state import Battle, Unit
from ircbot_plugins.mechastellar.sheets.tables import TABLES, figures
from ircbot_plugins.mechastellar.sheets.types import Figures, Suit


def _named(stats: Figures) -> dict[str, int]:
    return {name: getattr(stats, name) for name in ("shooting", "evade", "melee", "sensors")}


def _of_sheet(suit: Suit) -> dict[str, int]:
    return {"performance": suit.performance} | _named(figures(suit))


CHECKS = Checks[Battle, Unit](
    average=_of_sheet(Suit(name="Average", performance=TABLES.average_performance)),
    throw=lambda dice, terms, rules: (dice.plain(10), terms),
    of_sheet=_of_sheet,
    of_unit=lambda battle, unit: _named(unit.figures),
    most_bonus=99,
    scan=("sensors", TABLES.scan),
)
