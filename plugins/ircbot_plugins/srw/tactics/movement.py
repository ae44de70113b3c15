"""What the autopilot does with its move: the form, the height and the square."""

from ircbot.engine import Intent, Order, Prospect, Square, best_stop, distance
from ircbot_plugins.srw.rules import attacks
from ircbot_plugins.srw.rules.orders import Cast, Fly, Move, Transfer, castable
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.sheets.tables import HOUSE, TABLES
from ircbot_plugins.srw.tactics.appraisal import firepower
from ircbot_plugins.srw.tactics.situation import Pairing
from ircbot_plugins.srw.tactics.style import Style

#: How much less it must expect to take at another height, to go there.
_SAFER = 0.97
_ACCELERATE = TABLES.seishin["accelerate"]["gives"]


def should_transform(unit: Unit, style: Style) -> bool:
    is_a_mech = bool(unit.vehicle) and not (unit.transformed or unit.has_transformed)
    return is_a_mech and "transform" not in style.shuns


def change_of_height(
    battle: Battle, unit: Unit, pairings: list[Pairing], style: Style
) -> Fly | None:
    if not unit.can_fly or "fly" in style.shuns or (not unit.flying and unit.en <= unit.mobility):
        return None
    if (ground := battle.ground_under(unit)) == "space":
        return None
    other, now, then = ground if unit.flying else "air", 0.0, 0.0
    for one in pairings:
        now += one.theirs.in_a_turn[1] * one.taken
        then += firepower(battle, one.foe, unit, other).in_a_turn[1] * one.taken
    return Fly(up=not unit.flying) if then < now * _SAFER else None


def best_use(
    battle: Battle,
    unit: Unit,
    pairings: list[Pairing],
    staying: float,
    intent: Intent,
    style: Style,
) -> list[Order[Battle, Unit]]:
    """`staying` is the worth of its best attack without a move."""
    wariness = style.among_many if len(pairings) > 1 else 1
    prospects = [_prospect(one, wariness) for one in pairings]

    def stop(steps: int) -> Square:
        return best_stop(
            battle, unit, steps, prospects, staying=staying, intent=intent, style=style
        )

    if _needs_speed(unit, pairings, intent, style):
        square = stop(unit.mobility + _ACCELERATE)
        if battle.reach(unit, unit.mobility).get(square) is None:
            return [Cast("accelerate"), Move(square)]
    elif not staying and not intent.place and (under := _under_a_shape(battle, unit, pairings)):
        square = under
    else:
        square = stop(unit.mobility)
    return [Move(square)] if square != unit.at else _transfer(battle, unit, style)


def _prospect(pairing: Pairing, wariness: float) -> Prospect:
    foe, gain_weight, risk_weight = pairing.foe, pairing.dealt, pairing.taken * wariness
    blow = pairing.ours.turn[pairing.away]
    if blow.damage >= foe.hp:
        # It must count a kill as it does when it stays, or it would always move.
        gain_weight *= pairing.useful(blow.damage) / blow.damage
        risk_weight *= 1 - blow.chance
    return Prospect(
        foe.at, pairing.ours.after_a_move, pairing.theirs.in_a_turn, gain_weight, risk_weight
    )


def _needs_speed(unit: Unit, pairings: list[Pairing], intent: Intent, style: Style) -> bool:
    """To get to a goal, or for a shot that is far better than any that it has without."""
    if unit.sp < unit.sp_for("accelerate") or "accelerate" in style.shuns:
        return False
    if intent.place:
        return "accelerate" in castable(unit)
    if not pairings:
        return False
    first = pairings[0]
    away, turn = first.away, first.ours.in_a_turn
    gain = (turn[max(1, away - _ACCELERATE)] - turn[away]) * first.dealt
    price = style.haste * style.sp_worth * unit.sp_for("accelerate")
    return gain > price and "accelerate" in castable(unit)


def _under_a_shape(battle: Battle, unit: Unit, pairings: list[Pairing]) -> Square | None:
    """For one that has nothing else: the nearest square from which a MAP attack covers a foe."""
    shapes = [weapon for weapon in unit.weapons if weapon.shape and unit.is_ready(weapon)]
    if not shapes or not pairings or unit.arsenal is unit.weapons:
        return None
    foe, reach = pairings[0].foe, battle.reach(unit, unit.mobility)
    there = (
        square
        for weapon in shapes
        for facing in attacks.FACINGS
        for square in attacks.covered(foe, weapon, facing)
        if reach.get(square) and battle.sees(square, foe.at)
    )
    return min(sorted(there), key=reach.__getitem__, default=None)


def _transfer(battle: Battle, unit: Unit, style: Style) -> list[Order[Battle, Unit]]:
    """To an ally beside it who cannot fire for want of EN."""
    if "energy transfer" not in unit.traits or "transfer" in style.shuns:
        return []
    if unit.en < 2 * max([weapon.en for weapon in unit.weapons], default=0) + HOUSE["transfer_en"]:
        return []
    needy = (one for one in battle.allies(unit) if any(w.en > one.en for w in one.weapons))
    ally = next((one for one in needy if distance(unit.at, one.at) == 1), None)
    return [Transfer(ally.id)] if ally else []
