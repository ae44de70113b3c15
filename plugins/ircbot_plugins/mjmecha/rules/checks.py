"""A check is an open-ended d10 with any of a pilot's stats, attributes and aptitudes."""

from ircbot.engine import Checks, Modifiers
from ircbot_plugins.mjmecha.rules import modifiers
from ircbot_plugins.mjmecha.rules.attacks import beats
from ircbot_plugins.mjmecha.rules.state import Battle, Unit
from ircbot_plugins.mjmecha.sheets.tables import TABLES
from ircbot_plugins.mjmecha.sheets.types import ATTRIBUTES, STATS, Pilot


def _of_pilot(pilot: Pilot) -> dict[str, int]:
    stats = {stat: getattr(pilot, stat) for stat in STATS}
    return pilot.aptitudes | stats | dict.fromkeys(ATTRIBUTES, 0)


def _of_unit(battle: Battle, unit: Unit) -> dict[str, int]:
    return _of_pilot(unit.pilot) | {name: modifiers.attribute(unit, name) for name in ATTRIBUTES}


def _circumstances(battle: Battle, unit: Unit, terms: Modifiers) -> tuple[str, Modifiers]:
    jammed = {"interference": -modifiers.interference(unit, terms)}
    return "check", terms | modifiers.piloting(battle, unit, ()) | jammed


CHECKS = Checks[Battle, Unit](
    average=dict.fromkeys(STATS, TABLES.house.average_stat),
    throw=lambda dice, terms, rules: (dice.open_ended(10), terms),
    of_sheet=_of_pilot,
    of_unit=_of_unit,
    circumstances=_circumstances,
    beats=beats,
    remark=lambda total: ", a critical failure" if total < 0 else "",
    scan=("perception", TABLES.house.scan),
)
