"""The damage that one unit can expect to do another, from each distance."""

from functools import lru_cache

from ircbot.engine import FURTHEST, edge_factor, has_big_attack
from ircbot_plugins.mechastellar.rules import attacks
from ircbot_plugins.mechastellar.rules.state import Battle, Unit
from ircbot_plugins.mechastellar.sheets.tables import TABLES
from ircbot_plugins.mechastellar.sheets.types import Weapon
from ircbot_plugins.mechastellar.tactics.forecast import melee_hits

#: For each weapon: its range, and the damage that it is expected to do.
Arms = tuple[tuple[int, float], ...]


def expected(
    battle: Battle, unit: Unit, target: Unit, weapon: Weapon, accuracy: int, blade: float = 1
) -> float:
    """`accuracy` is what circumstances add. In melee it is less what the attacker may take."""
    ours, theirs = unit.figures, target.figures
    if weapon.melee:
        dice = attacks.melee_dice(unit, attacks.spotted_dice(battle, unit, target))
        sides = (dice, ours.melee_target), (attacks.melee_dice(target), theirs.melee_target)
        hits, overpowered = _clash(*sides)
        damage = hits * weapon.damage * blade
        damage -= overpowered * theirs.melee_damage * (battle.rules["overpower"] == "on")
    else:
        if unit.boosts or target.boosts:
            accuracy += unit.boost("attack") - target.boost("evasion")
        needs = attacks.evade_number(ours.shooting, weapon.accuracy + accuracy, theirs.evade)
        damage = weapon.shots * weapon.damage * (needs - 1) / 10
    if unit.winds_up_on is not None and has_big_attack(battle, unit, target):
        damage *= TABLES.big_attack
    return max(0.0, damage * edge_factor(unit, target))


def arms(battle: Battle, unit: Unit, target: Unit, accuracy: int, blade: float = 1) -> Arms:
    return tuple(
        [(one.range, expected(battle, unit, target, one, accuracy, blade)) for one in unit.weapons]
    )


@lru_cache(maxsize=256)
def by_distance(weapons: Arms, move: int = 0) -> list[float]:
    """The best of them from each distance, for one who can move that far first.

    Who need not move can aim, which is worth about a sixth more.
    """

    def best(away: int) -> float:
        return max([damage for reach, damage in weapons if away <= reach], default=0)

    aiming = 7 / 6 if move else 1
    return [max(best(away) * aiming, best(away - move)) for away in range(FURTHEST)]


@lru_cache(maxsize=256)
def _clash(attacker: tuple[int, int], defender: tuple[int, int]) -> tuple[float, float]:
    """The hits that it expects to land, and to take by being overpowered."""
    odds = melee_hits(attacker, defender).items()
    return sum(n * p for n, p in odds if n > 0), sum(-n * p for n, p in odds if n < 0)
