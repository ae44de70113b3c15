"""A check is a d20 (house) with one of the pilot's two skills, or with a score's modifier."""

from ircbot.engine import Checks
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.sheets import profile
from ircbot_plugins.srw.sheets.tables import HOUSE
from ircbot_plugins.srw.sheets.types import SCORES, UnitSheet

_SKILLS = ("perception", "reflexes")


def _of_sheet(sheet: UnitSheet) -> dict[str, int]:
    stats = profile.stats(sheet)
    return profile.scores(sheet) | {skill: stats[skill] for skill in _SKILLS}


CHECKS = Checks[Battle, Unit](
    average=dict.fromkeys(_SKILLS, 0) | dict.fromkeys(SCORES, 10),
    throw=lambda dice, terms, rules: (dice.plain(20), terms),
    of_sheet=_of_sheet,
    of_unit=lambda battle, unit: {skill: unit.stats[skill] for skill in _SKILLS},
    aliases={"reaction": "reflexes"},
    bonus=lambda stat, figure: profile.score_modifier(figure) if stat in SCORES else figure,
    most_bonus=99,
    scan=("perception", HOUSE["scan"]),
)
