"""How a prize draws a foe in, or drives it off (house)."""

from ircbot_plugins.pilz.rules.attacks import form_engage
from ircbot_plugins.pilz.rules.figures import put_in_zone
from ircbot_plugins.pilz.rules.state import Battle, Unit
from ircbot_plugins.pilz.sheets.zones import steps_from


def pull(battle: Battle, unit: Unit, foe: Unit, steps: int) -> bool:
    """A step is a zone, and the last step in is into the unit's Engage.

    The foe is knocked down too, since it could otherwise walk back and attack in one turn.
    """
    before, away = (foe.zone, foe.engage, foe.down), battle.steps(unit)
    is_hauled_in = steps > away[foe.zone]
    if (zone := _furthest(battle, foe, away, steps)) != foe.zone:
        put_in_zone(foe, zone)
    if is_hauled_in:
        foe.engage = unit.engage if battle.engage_of(unit) else 0
        form_engage(battle, unit, foe)
    if not foe.down:
        foe.down, foe.braced = not foe.braced, False
    return before != (foe.zone, foe.engage, foe.down)


def _furthest(battle: Battle, foe: Unit, away: dict[str, int], steps: int) -> str:
    """Where there are two ways, it takes the one toward the foe's own end."""
    home, sign = steps_from(battle.zones, battle.start_of(foe)), 1 if steps > 0 else -1
    zone = foe.zone
    for _ in range(abs(steps)):
        ways = (one for one in battle.zones[zone] if sign * away[one] < sign * away[zone])
        zone = min(ways, key=home.__getitem__, default=zone)
    return zone
