"""What `!what` knows: the written terms, and each type, race, class and kind of attack."""

from collections.abc import Mapping

from msgspec.structs import asdict

from ircbot.engine import Shelf, Terms, terms_file
from ircbot_plugins.srw.sheets.tables import TABLES, AttackKind, MechType

_NAMES = {"ai": "AI"}


def terms(shelf: Shelf) -> Terms:
    texts = {
        **{name: _type(one) for name, one in TABLES.types.items()},
        **{name: f"A race, with {_listed(one, '+')}." for name, one in TABLES.races.items()},
        **{name: _class(one) for name, one in TABLES.classes.items()},
        **{name: _kind(one) for name, one in TABLES.kinds.items() if name != "map"},
    }
    named = {name: f"{_NAMES.get(name, name.capitalize())}: {text}" for name, text in texts.items()}
    return named | terms_file("ircbot_plugins.srw", **asdict(TABLES))


def _type(kind: MechType) -> str:
    return (
        f"A type of mech. It starts with {_listed(kind.base)}. "
        f"Its attacks have {_listed(kind.bonus, '+')} for free."
    )


def _class(figures: Mapping[str, int]) -> str:
    return (
        f"A class, with a d{figures['hit_die']} for pilot HP and a d{figures['seishin_die']} "
        f"for SP. It counts as {figures['points']} pilot points (house)."
    )


def _kind(kind: AttackKind) -> str:
    least, usual, most = kind.range
    longer = f" (at most {most})" if most > usual else ""
    ammo = f"ammo {kind.ammo[0]} (at most {kind.ammo[1]}), " if kind.ammo[1] else ""
    return (
        f"A kind of attack, for {kind.wp} WP: range {least}-{usual}{longer}, "
        f"accuracy {kind.accuracy:+}, {ammo}terrain {kind.terrain}."
    )


def _listed(figures: Mapping[str, int], sign: str = "") -> str:
    return ", ".join(f"{name.replace('_', ' ')} {n:{sign}}" for name, n in figures.items())
