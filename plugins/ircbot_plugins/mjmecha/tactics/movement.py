"""Whom the autopilot moves against, and which way."""

from ircbot.engine import Intent
from ircbot_plugins.mjmecha.rules.orders import Move
from ircbot_plugins.mjmecha.rules.state import CLOSE, HOLD, OPEN, Battle, Unit
from ircbot_plugins.mjmecha.sheets.tables import RANGES, Range
from ircbot_plugins.mjmecha.tactics import appraisal
from ircbot_plugins.mjmecha.tactics.style import Style

#: Among many foes, it weighs only this many of the nearest.
FOES_WEIGHED = 4


def best_move(battle: Battle, unit: Unit, intent: Intent, style: Style) -> Move:
    """It makes for the best range to its best target. Once there, it spoils another foe's shot."""
    foes = battle.foes(unit)
    if len(foes) > 1:
        foes.sort(key=lambda foe: battle.range(unit, foe))
    if intent.escapes or intent.place:
        return _for_the_goal(battle, unit, foes, intent)
    best, move, gain = -1.0, Move(HOLD), 0.0
    for foe in intent.hunted(foes)[:FOES_WEIGHED]:
        now, ours = battle.range(unit, foe), appraisal.threats(battle, unit, foe, style)
        theirs = appraisal.threats(battle, foe, unit, style)
        priority = menace(foe, theirs, style)
        for bracket, harm in enumerate(ours):
            if harm:
                appeal = priority * harm * harm / (harm + style.caution * theirs[bracket])
                appeal *= style.patience ** abs(bracket - now) / style.nearness**bracket
                if appeal > best:
                    best, gain = appeal, harm - ours[now]
                    move = Move((bracket > now) - (bracket < now), foe.id)
    if len(foes) == 1 or not style.kiting:
        return move
    return _kiting(battle, unit, foes[:FOES_WEIGHED], move, gain, style)


def menace(foe: Unit, threats: list[float], style: Style) -> float:
    """By what to multiply the worth of an attack on a foe who could do that much."""
    danger: float = (0.01 + max(threats) * foe.pilot.actions) ** style.menace
    return danger


def _kiting(
    battle: Battle, unit: Unit, foes: list[Unit], planned: Move, gain: float, style: Style
) -> Move:
    best, move = abs(gain) if planned.direction != HOLD else 0.0, planned
    for foe in foes:
        if foe.id != planned.target:
            now, theirs = battle.range(unit, foe), appraisal.threats(battle, foe, unit, style)
            for way in (CLOSE, OPEN):
                if Range.MELEE <= now + way < Range.DISENGAGING:
                    spared = style.kiting * (theirs[now] - theirs[now + way])
                    if spared > best:
                        best, move = spared, Move(way, foe.id)
    return move


def _for_the_goal(battle: Battle, unit: Unit, foes: list[Unit], intent: Intent) -> Move:
    """`foes` has the nearest first. To escape, it takes only one foe to be left behind."""
    if intent.escapes:
        return Move(target=foes[-1].id, direction=OPEN)
    gap = RANGES[intent.place] - intent.contests - battle.range(unit, foes[0])
    if intent.contests:
        gap = min(gap, 0)
    return Move(target=foes[0].id, direction=(gap > 0) - (gap < 0))
