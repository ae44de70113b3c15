"""What the autopilots share: a style for each manner, and who guards whom."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from ircbot.engine.kernel.fight import Fight, U, Unit
from ircbot.engine.kernel.goals import Intent, is_player
from ircbot.engine.kits.guarding import Guard, guards
from ircbot.engine.sheets.fields import data_file

_MANNERS = ("brawler", "sniper", "escort", "coward", "novice")
#: It asks less of a margin to keep to its choice, or to meet a big attack.
_FAVOUR = 0.75


class Style(Struct, kw_only=True, eq=False, forbid_unknown_fields=True):
    """An autopilot's weights, which a game extends. It is hashed by identity, for caches."""

    #: The orders that it never gives, by name.
    shuns: frozenset[str] = frozenset()
    #: How many times as sturdy as an ally it must be, to guard them.
    guard_margin: float


S = TypeVar("S", bound=Style)


def styles_file(package: str, style: type[S]) -> dict[str, S]:
    """Reads `data/styles.toml`, in which each manner lists only how it differs from `usual`."""
    tables = data_file(package, "styles", dict[str, dict[str, Any]])
    usual = tables.pop("usual")
    tables = {"": {}, **{manner: {} for manner in _MANNERS}, **tables}
    return {manner: msgspec.convert(usual | own, style) for manner, own in tables.items()}


def change_of_guard(
    fight: Fight[U], unit: U, intent: Intent, style: Style, sturdiness: Callable[[U], float]
) -> list[Any]:
    """The order to guard someone else, if it should. `sturdiness` is what a unit can still take."""
    if len(fight.units) < 3 or "guard" in style.shuns:
        return []
    ward = _ward(fight, unit, intent, style, sturdiness)
    wanted = ward.id if ward else None
    is_moot = wanted is None and (unit.guards_unit is None or fight.units[unit.guards_unit].out)
    return [] if is_moot or wanted == unit.guards_unit else [Guard(wanted)]


def _ward(
    fight: Fight[U], unit: U, intent: Intent, style: Style, sturdiness: Callable[[U], float]
) -> U | None:
    is_escort = unit.manner == "escort"
    if unit.id in intent.wards or not (is_escort or _is_a_regular(fight, unit)):
        return None
    allies = [ally for ally in fight.allies(unit) if not guards(fight, ally, unit)]
    if wards := [ally for ally in allies if ally.id in intent.wards]:
        return min(wards, key=sturdiness)
    if is_escort:
        charges = [ally for ally in allies if ally.manner != "escort"]
        return max(charges, key=lambda ally: (ally.is_boss, not ally.copy), default=None)
    own, friends = sturdiness(unit), [ally for ally in allies if _is_a_regular(fight, ally)]
    marked = [foe.winds_up_on for foe in fight.foes(unit)]
    for friend in friends:
        is_favoured = friend.id in marked or friend.id == unit.guards_unit
        if is_favoured and sturdiness(friend) * style.guard_margin * _FAVOUR < own:
            return friend
    weakest = min(friends, key=sturdiness, default=None)
    return weakest if weakest and sturdiness(weakest) * style.guard_margin < own else None


def _is_a_regular(fight: Fight[Any], unit: Unit) -> bool:
    """Only these look after one another. A squad that did would fill the channel with it."""
    if unit.copy or unit.is_boss or unit.manner == "coward":
        return False
    return is_player(fight, unit) or not (fight.mission_state and fight.mission_state.name)
