"""Orders for a unit that no person is playing."""

from functools import cache

from ircbot.engine import Autopilot, EndTurn, Order, Question, distance
from ircbot_plugins.srw.rules import attacks
from ircbot_plugins.srw.rules.orders import Attack, Cast, Move, castable
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.sheets.weapons import Weapon


def best_order(battle: Battle, unit: Unit) -> Order[Battle, Unit]:
    legal = attacks.legal_attacks(battle, unit)
    best = max(legal, key=lambda pair: worth(battle, unit, *pair) / pair[0].hp, default=None)
    if not unit.moved and (
        move := _better_square(battle, unit, worth(battle, unit, *best) if best else 0)
    ):
        return move
    if not best or worth(battle, unit, *best) <= 0:
        return EndTurn()
    if spirit := _spirit(battle, unit, *best):
        return Cast(spirit)
    return _attack(unit, *best)


def legal_orders(battle: Battle, unit: Unit) -> list[Order[Battle, Unit]]:
    """One move stands for each distance from the nearest foe, or moves would swamp the rest."""
    legal: list[Order[Battle, Unit]] = [EndTurn()]
    legal += (_attack(unit, *pair) for pair in attacks.legal_attacks(battle, unit))
    legal += map(Cast, castable(unit)[:2])
    if not unit.moved:
        foe, reach = battle.nearest_foes(unit)[0], battle.reach(unit, unit.mobility)
        stops = {distance(at, foe.at): at for at, steps in reach.items() if steps}
        legal += map(Move, stops.values())
    return legal


def best_picks(battle: Battle, question: Question) -> list[int]:
    unit, target = battle.units[question.unit], battle.units[battle.agenda[0].target]
    keys = [option.key for option in question.options[:-1]]
    return [max(keys, key=lambda key: worth(battle, unit, target, unit.weapons[key]))]


def _attack(unit: Unit, target: Unit, weapon: Weapon) -> Attack:
    return Attack(target.id, unit.weapons.index(weapon))


def _chance(battle: Battle, unit: Unit, target: Unit, weapon: Weapon, away: int) -> float:
    lead = sum(attacks.to_hit(battle, unit, weapon, away).values()) - sum(
        attacks.evasion(target).values()
    )
    return min(19, max(1, 21 + lead)) / 20


def worth(battle: Battle, unit: Unit, target: Unit, weapon: Weapon) -> float:
    facing = attacks.best_facing(battle, unit, target, weapon)
    return sum(
        _chance(battle, unit, other, weapon, distance(unit.at, other.at))
        * attacks.damage_to(battle, unit, other, weapon, False)
        * (-2 if other.side == unit.side else not other.out)
        for other in (attacks.caught(battle, unit, weapon, facing) if facing else [target])
    )


def _better_square(battle: Battle, unit: Unit, from_here: float) -> Move | None:
    """A move, if a shot after it beats one from here, or if there is no shot from here."""
    foe = battle.nearest_foes(unit)[0]
    usable = [
        (weapon, attacks.damage_to(battle, unit, foe, weapon, False))
        for weapon in unit.weapons
        if not attacks.unready(unit, weapon) and not attacks.unsuited(battle, unit, foe, weapon)
    ]

    @cache
    def appeal(away: int) -> float:
        """A weapon that must wait for the next turn counts for little."""
        return max(
            (
                _chance(battle, unit, foe, weapon, away)
                * damage
                * (1 if "move and attack" in weapon.options else 0.1)
                for weapon, damage in usable
                if weapon.range[0] <= away <= weapon.range[1] and not weapon.shape
            ),
            default=-away,
        )

    reach = battle.reach(unit, unit.mobility)
    to = max(reach, key=lambda at: appeal(distance(at, foe.at)))
    worthwhile = reach[to] and (from_here <= 0 or appeal(distance(to, foe.at)) > from_here)
    return Move(to) if worthwhile else None


def _spirit(battle: Battle, unit: Unit, target: Unit, weapon: Weapon) -> str:
    chance = _chance(battle, unit, target, weapon, distance(unit.at, target.at))
    hurt, open_shot = unit.hp * 2 < unit.stats["hp"], "flash" not in target.spirits
    wanted = {
        "vigor": hurt and unit.stats["hp"] > 5000,
        "flash": unit.stats["hp"] <= 5000 or hurt,
        "bullseye": chance < 0.4 and open_shot,
    }
    return next((name for name in castable(unit) if wanted.get(name)), "")


AUTOPILOT = Autopilot[Battle, Unit](
    best_order=best_order,
    legal_orders=legal_orders,
    best_picks=best_picks,
)
