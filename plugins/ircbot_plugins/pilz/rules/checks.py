"""A check is ten dice with one trait."""

from ircbot.engine import Checks, Modifiers, show_faces
from ircbot_plugins.pilz.rules.state import Battle, Unit, passes, pool
from ircbot_plugins.pilz.sheets.tables import HOUSE
from ircbot_plugins.pilz.sheets.types import MINOR, PRIMARY

MOST_BONUS = 20
_TRAITS = (*PRIMARY, *MINOR)


def _circumstances(battle: Battle, unit: Unit, terms: Modifiers) -> tuple[str, Modifiers]:
    (first, amount), *rest = terms.items()
    what = "attack" if first == "weapons" else first
    if what == "athletics":  # The pilot is on foot, so nothing of the mecha counts.
        return what, {"piloting": amount} | dict(rest)
    if first not in (*_TRAITS, "attack", "evasion"):
        return "check", terms
    (trait, _), *bearing = unit.terms(what).items()
    return what, {trait: amount} | dict(bearing) | dict(rest)


CHECKS = Checks[Battle, Unit](
    average=dict.fromkeys(PRIMARY, 3) | dict.fromkeys(MINOR, 2),
    throw=pool,
    of_sheet=lambda mecha: {trait: getattr(mecha, trait) for trait in _TRAITS},
    of_unit=lambda battle, unit: {trait: unit.stats[trait] for trait in _TRAITS},
    circumstances=_circumstances,
    aliases={"attack": "weapons", "evasion": "piloting", "athletics": "piloting"},
    most_bonus=MOST_BONUS,
    remark=lambda total: ", which passes" if passes(total) else ", which fails",
    show=lambda throw: f"{show_faces(throw.faces)} {throw.value}",
    scan=("operating", HOUSE["scan"]),
)
