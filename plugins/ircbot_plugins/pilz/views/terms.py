"""What `!what` knows: the written terms, with each weapon type's figures."""

from msgspec.structs import asdict

from ircbot.engine import Shelf, Terms, fold, terms_file
from ircbot_plugins.pilz.sheets.tables import TABLES, WeaponType


def terms(shelf: Shelf) -> Terms:
    found = terms_file("ircbot_plugins.pilz", **asdict(TABLES))
    for name, text in found.items():
        if kind := TABLES.types.get(fold(name)):
            found[name] = text.replace(": ", f": {_figures(kind)} ", 1)
    return found


def _figures(kind: WeaponType) -> str:
    by_level = {
        "damage": kind.damage,
        "attacks": kind.attacks,
        "shots" if kind.reload else "uses": kind.magazine,
        "energy": kind.energy,
    }
    facts = (f"{what} {'/'.join(map(str, levels))}" for what, levels in by_level.items() if levels)
    return f"A {kind.family} weapon at range {kind.reach.title()}. By level: {', '.join(facts)}."
