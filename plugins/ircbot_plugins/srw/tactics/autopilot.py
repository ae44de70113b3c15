"""Orders for a unit that no person is playing."""

from ircbot.engine import Autopilot, EndTurn, Intent, Order, Question, distance, intent_of
from ircbot_plugins.srw.rules import attacks
from ircbot_plugins.srw.rules.orders import Attack, Cast, Move, castable
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.sheets.weapons import Weapon
from ircbot_plugins.srw.tactics import movement, seishin
from ircbot_plugins.srw.tactics.appraisal import worth


def best_order(battle: Battle, unit: Unit) -> Order[Battle, Unit]:
    """It goes for the foe that it can take the greatest share from, so a side's fire gathers."""
    foes, intent = battle.nearest_foes(unit), intent_of(battle, unit)
    best, best_worth, best_share = None, 0.0, 0.0
    longest = max([weapon.range[1] for weapon in unit.weapons], default=0)
    for foe in foes:
        if distance(unit.at, foe.at) > longest:
            break
        for weapon in unit.weapons:
            if not attacks.obstacle(battle, unit, foe, weapon):
                expected = worth(battle, unit, foe, weapon)
                if (share := expected / foe.hp * intent.weight(foe)) > best_share:
                    best, best_worth, best_share = (foe, weapon), expected, share
    if not unit.moved and (order := _best_move(battle, unit, intent, best and best[0], best_worth)):
        return order
    if not foes:
        return EndTurn()
    if name := seishin.worth_casting(battle, unit, best):
        return Cast(name)
    return _attack(unit, *best) if best else EndTurn()


def legal_orders(battle: Battle, unit: Unit) -> list[Order[Battle, Unit]]:
    """One move stands for each distance from the nearest foe, or moves would swamp the rest."""
    legal: list[Order[Battle, Unit]] = [EndTurn()]
    legal += (_attack(unit, *pair) for pair in attacks.legal_attacks(battle, unit))
    legal += map(Cast, castable(unit)[:2])
    if not unit.moved and battle.foes(unit):
        foe, reach = battle.nearest_foes(unit)[0], battle.reach(unit, unit.mobility)
        stops = {distance(at, foe.at): at for at, steps in reach.items() if steps}
        legal += map(Move, stops.values())
    return legal


def best_picks(battle: Battle, question: Question) -> list[int]:
    unit, target = battle.units[question.unit], battle.units[battle.agenda[0].target]
    keys = [option.key for option in question.options[:-1]]
    return [max(keys, key=lambda key: worth(battle, unit, target, unit.weapons[key]))]


def _best_move(
    battle: Battle, unit: Unit, intent: Intent, target: Unit | None, worth: float
) -> Order[Battle, Unit] | None:
    """`target` and `worth` are those of its best attack without a move."""
    if intent.place:
        square = battle.best_stop_toward(unit, unit.mobility, intent.place)
        return Move(square) if square != unit.at else None
    if not (hunted := intent.hunted(battle.nearest_foes(unit))):
        return None
    if target and any(foe is target for foe in hunted):
        return movement.best_use(battle, unit, target, worth)
    return movement.best_use(battle, unit, hunted[0], 0)


def _attack(unit: Unit, target: Unit, weapon: Weapon) -> Attack:
    return Attack(target.id, unit.weapons.index(weapon))


AUTOPILOT = Autopilot[Battle, Unit](
    best_order=best_order,
    legal_orders=legal_orders,
    best_picks=best_picks,
)
