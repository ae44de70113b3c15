"""Range brackets as places, and changing them, with one contest for each pair of foes."""

from ircbot.engine import Ground, Roll, find, intent_of
from ircbot_plugins.mjmecha.rules import events, modifiers
from ircbot_plugins.mjmecha.rules.state import CLOSE, HOLD, OPEN, Battle, Play, Unit
from ircbot_plugins.mjmecha.sheets.tables import RANGES, Range


def read_bracket(text: str) -> int:
    return int(find(text.lower().removesuffix(" range"), RANGES, "range"))


def nearest(battle: Battle, unit: Unit) -> int:
    """The bracket of its nearest foe; or with none, one beyond the last."""
    return min((battle.range(unit, foe) for foe in battle.foes(unit)), default=len(Range))


def _how_far(battle: Battle, unit: Unit, place: str) -> str:
    return f"now at {Range(nearest(battle, unit)).label}" if battle.foes(unit) else ""


def _pull(battle: Battle, unit: Unit, foe: Unit, steps: int) -> bool:
    """It drives nobody past Extreme, from where they could leave the fight."""
    was = battle.range(unit, foe)
    battle.set_range(unit, foe, min(max(was - steps, Range.MELEE), max(was, Range.EXTREME)))
    return battle.range(unit, foe) != was


#: A unit is at the range of its nearest foe. A range is held until some foe comes nearer.
GROUND = Ground[Battle, Unit](
    read=lambda battle, text: Range(read_bracket(text)).name.lower(),
    is_at=lambda battle, unit, place: nearest(battle, unit) == RANGES[place],
    contests=lambda battle, foe, place: nearest(battle, foe) < RANGES[place],
    how_far=_how_far,
    pull=_pull,
    needs_foes=True,
)


def resolve_moves(play: Play) -> None:
    battle = play.fight
    settled = set()
    for unit in battle.in_order():
        if not unit.move or unit.move.direction == HOLD or unit.move.target is None:
            continue
        foe = battle.units[unit.move.target]
        pair = frozenset((unit.id, foe.id))
        if pair not in settled and not unit.out and not foe.out:
            settled.add(pair)
            _settle(play, *((unit, foe) if unit.place < foe.place else (foe, unit)))


def _wish(battle: Battle, unit: Unit, foe: Unit) -> int:
    """One who moves against someone else holds against this foe. Nothing is closer than Melee."""
    if not unit.move or unit.move.target != foe.id:
        return OPEN if _lets_go(battle, unit, foe) else HOLD
    at_melee = battle.range(unit, foe) == Range.MELEE
    return HOLD if at_melee and unit.move.direction == CLOSE else unit.move.direction


def _lets_go(battle: Battle, unit: Unit, foe: Unit) -> bool:
    """One that a goal tells to escape does nothing to keep a foe near."""
    if not (battle.mission_state and foe.move and foe.move.direction == OPEN):
        return False
    return battle.range(unit, foe) < Range.DISENGAGING and intent_of(battle, unit).escapes


def _settle(play: Play, first: Unit, second: Unit) -> None:
    battle = play.fight
    direction, rolls = _wish(battle, first, second), None
    movers = [first, second]
    if direction != _wish(battle, second, first):
        rolls = _roll(play, first, second), _roll(play, second, first)
        lead = modifiers.standing_of(rolls[0].total) - modifiers.standing_of(rolls[1].total)
        if lead < 0:
            first, second, rolls = second, first, (rolls[1], rolls[0])
        direction, movers = _wish(battle, first, second) if lead else HOLD, [first]
    elif direction == HOLD:
        return
    bracket = battle.range(first, second) + direction
    battle.set_range(first, second, min(bracket, Range.DISENGAGING))
    play.emit(events.RangeSettled(first, second, direction, bracket, rolls, battle.is_duel))
    if direction == OPEN and bracket > Range.DISENGAGING:
        for mover in movers:
            play.knock_out(mover, "escapes")


def _roll(play: Play, unit: Unit, foe: Unit) -> Roll:
    terms = modifiers.range_change(play.fight, unit, foe)
    return modifiers.roll_open(play, unit, "range", foe, terms)
