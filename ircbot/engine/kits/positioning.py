"""Where an autopilot on a grid should stand, by what it could do from there, and suffer."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from ircbot.engine.kernel.goals import Intent
from ircbot.engine.kits.grid import GridUnit
from ircbot.engine.kits.maps import GUARD_REACH, MapFight
from ircbot.engine.kits.squares import (
    MAX_SIDE,
    Area,
    Square,
    area_named,
    distance,
    paths_to,
    sight_of,
)
from ircbot.engine.kits.teamwork import Style

#: A table by distance has this many entries.
FURTHEST = 2 * MAX_SIDE
#: What is left of a foe's threat to a square that it cannot see yet, and to one with cover.
_UNSEEN, _COVERED = 0.6, 0.7
#: Beside a kill, which is 1: a step toward a foe, and one toward a place that a goal names.
_STEP, _STEP_TO_A_GOAL = 0.002, 0.2


class GridStyle(Style, kw_only=True):
    #: How much the foes' fire counts against its own.
    caution: float
    #: For how many rounds without damage it will wait for them to come.
    patience: float
    #: What it is worth to stay near enough to the ally whom it guards.
    loyalty: float


class Prospect(Struct):
    """One foe. Each table gives, by distance, a share of a kill."""

    at: Square
    #: What the unit could do to it after a move, and what it could then do to the unit.
    gain: Sequence[float]
    risk: Sequence[float]
    #: By what to multiply them.
    gain_weight: float
    risk_weight: float


def best_stop(
    fight: MapFight[Any],
    unit: GridUnit,
    steps: int,
    prospects: Sequence[Prospect],
    *,
    staying: float,
    intent: Intent,
    style: GridStyle,
    picks_within: int = FURTHEST,
) -> Square:
    """The first prospect is the one that it would go after.

    `staying` is the worth of its best attack without a move. Further off than `picks_within`, it
    can attack only the nearest foe.
    """
    is_waiting = fight.round - fight.last_damage_round <= style.patience
    idle_caution = style.caution if is_waiting and not intent.quarry else 0
    if (
        len(prospects) == 1
        and fight.is_open_ground
        and not intent.place
        and unit.guards_unit is None
    ):
        away = _best_distance(unit, steps, prospects[0], staying, style.caution, idle_caution)
        if away == distance(unit.at, prospects[0].at):
            return unit.at
        if square := fight.square_at(unit, prospects[0].at, away, steps):
            return square
    reach = fight.reach(unit, steps)
    squares = list(reach)
    gains, risks = _weigh(fight, squares, prospects, picks_within)
    if fight.can_take_cover(unit):
        for square in fight.covers.intersection(squares):
            risks[squares.index(square)] *= _COVERED
    gains[0] = staying  # Its own square comes first.
    appeals = [
        gain - (style.caution if gain else idle_caution) * risk - pull
        for gain, risk, pull in zip(
            gains, risks, _pulls(fight, unit, squares, prospects, intent, style), strict=True
        )
    ]
    if not intent.place and any(gains):  # However cautious, it takes a shot that it has.
        appeals = [appeal if gain else -99 for appeal, gain in zip(appeals, gains, strict=True)]
    return squares[appeals.index(max(appeals))]


def _best_distance(
    unit: GridUnit, steps: int, foe: Prospect, staying: float, caution: float, idle_caution: float
) -> int:
    now, gain, risk, weight = distance(unit.at, foe.at), foe.gain, foe.risk, foe.gain_weight
    caution, idle_caution = caution * foe.risk_weight, idle_caution * foe.risk_weight
    best, best_appeal = now, -99.0
    for away in range(max(1, now - steps), min(FURTHEST - 1, now + steps) + 1):
        if worth := staying if away == now else gain[away] * weight:
            appeal = 9 + worth - caution * risk[away]
        elif best_appeal > 0:
            continue
        else:
            appeal = -idle_caution * risk[away] - _STEP * away
        if appeal > best_appeal or (appeal == best_appeal and away <= now):
            best, best_appeal = away, appeal
    return best


def _weigh(
    fight: MapFight[Any], squares: list[Square], prospects: Sequence[Prospect], picks_within: int
) -> tuple[list[float], list[float]]:
    """For each square, its best attack from there, and all that could be done to it there."""
    width, height = len(fight.rows[0]), len(fight.rows)
    aways = [
        [abs(x - fx) + abs(y - fy) for x, y in squares] for fx, fy in (p.at for p in prospects)
    ]
    if picks_within < FURTHEST:
        limits = [max(picks_within, min(each)) for each in zip(*aways, strict=True)]
    else:
        limits = [FURTHEST] * len(squares)
    gains, risks = [0.0] * len(squares), [0.0] * len(squares)
    places = [y * width + x for x, y in squares]
    for foe, distances in zip(prospects, aways, strict=True):
        sight = sight_of(width, height, foe.at, fight.walls) if fight.walls else None
        gain, risk, gain_weight, risk_weight = foe.gain, foe.risk, foe.gain_weight, foe.risk_weight
        for index, away in enumerate(distances):
            if sight and not sight[places[index]]:
                risks[index] += risk[away] * risk_weight * _UNSEEN
                continue
            risks[index] += risk[away] * risk_weight
            if (worth := gain[away] * gain_weight) > gains[index] and away <= limits[index]:
                gains[index] = worth
    return gains, risks


def _pulls(
    fight: MapFight[Any],
    unit: GridUnit,
    squares: list[Square],
    prospects: Sequence[Prospect],
    intent: Intent,
    style: GridStyle,
) -> list[float]:
    """What each square loses by being far from where the unit should be."""
    if not (intent.place or prospects):
        return [0.0] * len(squares)
    goal = area_named(intent.place) if intent.place else Area(prospects[0].at, prospects[0].at)
    walks = paths_to(len(fight.rows[0]), len(fight.rows), goal, fight.walls)
    step = _STEP_TO_A_GOAL if intent.place else _STEP
    pulls = [step * (walks.get(at) or goal.distance_to(at)) for at in squares]
    if unit.guards_unit is not None and not (ward := fight.units[unit.guards_unit]).out:
        for index, at in enumerate(squares):
            if distance(at, ward.at) > GUARD_REACH:
                pulls[index] += style.loyalty
    return pulls
