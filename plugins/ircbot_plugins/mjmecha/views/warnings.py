"""A word at once, for an order that would stall the round or probably come to nothing."""

from collections.abc import Callable

from ircbot.engine import Doubt, Refusal, by_name, which
from ircbot_plugins.mjmecha.rules.orders import Attack
from ircbot_plugins.mjmecha.rules.state import CLOSE, HOLD, OPEN, Battle, DeclaredAttack, Unit
from ircbot_plugins.mjmecha.sheets.machine import Mount
from ircbot_plugins.mjmecha.sheets.tables import Range


def query_attack(battle: Battle, unit: Unit, attack: Attack) -> None:
    """Before the order is taken."""
    if battle.phase != "movement" or attack.fallbacks or attack.or_passes:
        return
    foes = battle.foes(unit)
    has_usual_foe = any(foe.id == unit.last_target for foe in foes)
    if attack.target is None and not unit.copy and not has_usual_foe:
        brackets = {bracket for mount in _mounts(unit, attack) for bracket in mount.brackets}
        near = {bracket + step for bracket in brackets for step in (CLOSE, HOLD, OPEN)}
        in_reach = [foe for foe in foes if battle.range(unit, foe) in near]
        if len(in_reach) > 1:
            raise Refusal(which("foe", by_name(in_reach), f"attack {in_reach[0].name}"))
    if unit.move is None and not _may_have_a_shot(battle, unit):
        problem, cure = _out_of_reach(battle, unit, attack, lambda foe: (HOLD,))
        if problem:
            raise Doubt(f"{problem}. {cure}. To stay and wait for them, give that order again.")


def reach_warning(battle: Battle, unit: Unit) -> str:
    """It weighs the ranges as they are, and as the unit's own move would leave them."""
    attack, move = unit.attack, unit.move
    if battle.phase != "movement" or not attack or not move or attack.fallbacks or attack.or_passes:
        return ""

    def moves(foe: Unit) -> tuple[int, ...]:
        if move.secret and not attack.secret:  # It must not show in the answer to an open attack.
            return CLOSE, HOLD, OPEN
        return (HOLD, move.direction) if move.target == foe.id else (HOLD,)

    problem, cure = _out_of_reach(battle, unit, attack, moves)
    return problem and f"{problem}, so that attack will likely be lost. {cure}."


def _mounts(unit: Unit, attack: Attack | DeclaredAttack) -> list[Mount]:
    mounts = unit.machine.condition.mounts.values()
    return [mount for mount in mounts if attack.weapon in (None, mount.id)]


def _may_have_a_shot(battle: Battle, unit: Unit) -> bool:
    """With any weapon, which it would then be offered. A foe's move counts if it is known."""
    for foe in battle.foes(unit):
        move, away = foe.move, battle.range(unit, foe)
        step = move.direction if move and not move.secret and move.target == unit.id else HOLD
        if not unit.machine.condition.reach.isdisjoint((away, away + step)):
            return True
    return False


def _out_of_reach(
    battle: Battle,
    unit: Unit,
    attack: Attack | DeclaredAttack,
    moves: Callable[[Unit], tuple[int, ...]],
) -> tuple[str, str]:
    """What is wrong and what would mend it, or nothing if one of those moves brings it in reach."""
    mounts, gaps = _mounts(unit, attack), list[tuple[int, int, int]]()
    for foe in (foe for foe in battle.foes(unit) if attack.target in (None, foe.id)):
        now = battle.range(unit, foe)
        wanted = [bracket - now for mount in mounts for bracket in mount.brackets]
        if any(step in moves(foe) for step in wanted):
            return "", ""
        gaps += ((abs(step), step, foe.id) for step in wanted)
    if not gaps:
        return "", ""
    away, step, foe_id = min(gaps)
    foe, verb = battle.units[foe_id], "close" if step < 0 else "open"
    what = f"{unit.name}'s {mounts[0].weapon.name} does not" if len(mounts) == 1 else ""
    what = what or f"None of {unit.name}'s weapons can"
    target = "" if battle.is_duel else f" {foe.name}"
    cure = (
        f"Try !{verb}{target}; attack"
        if away == 1
        else f"That is {away} ranges off, so start with !{verb}{target}"
    )
    return f"{what} reach {foe.name} at {Range(battle.range(unit, foe)).label}", cure
