"""A word at once, for an order that will probably come to nothing."""

from ircbot_plugins.mjmecha.rules.state import CLOSE, HOLD, OPEN, Battle, Unit
from ircbot_plugins.mjmecha.sheets.tables import Range


def reach_warning(battle: Battle, unit: Unit) -> str:
    """It weighs the ranges as they are, and as the unit's own move would leave them."""
    attack, move = unit.attack, unit.move
    if battle.phase != "movement" or not attack or not move or attack.fallbacks or attack.or_passes:
        return ""
    foes = [foe for foe in battle.foes(unit) if attack.target in (None, foe.id)]
    mounts = [m for m in unit.machine.condition.mounts.values() if attack.weapon in (None, m.id)]
    # A secret move must not show in the answer to an open attack.
    is_unknown = move.secret and not attack.secret
    gaps: list[tuple[int, int, int]] = []
    for foe in foes:
        own = (move.direction,) if move.target == foe.id else ()
        moves = (CLOSE, HOLD, OPEN) if is_unknown else (HOLD, *own)
        now = battle.range(unit, foe)
        wanted = [bracket - now for mount in mounts for bracket in mount.brackets]
        if any(step in moves for step in wanted):
            return ""
        gaps += ((abs(step), step, foe.id) for step in wanted)
    if not gaps:
        return ""
    away, step, foe_id = min(gaps)
    foe, verb = battle.units[foe_id], "close" if step < 0 else "open"
    what = f"{unit.name}'s {mounts[0].weapon.name} does not" if len(mounts) == 1 else ""
    what = what or f"None of {unit.name}'s weapons can"
    target = "" if battle.is_duel else f" {foe.name}"
    cure = f"Try !{verb}{target}; attack" if away == 1 else f"It takes {away} of !{verb}{target}"
    where = Range(battle.range(unit, foe)).label
    return f"{what} reach {foe.name} at {where}, so that attack will likely be lost. {cure}."
