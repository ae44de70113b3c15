"""What a unit costs. The design note has no prices, so these are all house numbers."""

from msgspec import structs

from ircbot.engine import Budget, Shelf, salvaged_worth
from ircbot_plugins.mechastellar.sheets.tables import TABLES, figures, grown, guns
from ircbot_plugins.mechastellar.sheets.types import Suit, Weapon

#: The chance that a shot at ACC 0 hits a unit of the same Performance, in tenths.
_EVEN_CHANCE = TABLES.base_shooting - 1


def gun_price(gun: Weapon, more_shooting: int = 0) -> int:
    """It goes by the damage that the gun will deal, with any Shooting that has been bought."""
    prices = TABLES.prices
    tenths = max(prices.least_tenths, _EVEN_CHANCE + gun.accuracy + more_shooting)
    reach = max(gun.range, prices.least_range) + prices.free_range
    reach += (prices.far_range_factor - 1) * max(0, gun.range - prices.far_range)
    worth = max(gun.damage, prices.least_damage) * gun.shots * tenths * reach
    price = -(-worth // prices.firepower_for_a_point)
    return price + (prices.large_gun_factor - 1) * max(0, price - prices.large_gun)


def bill(suit: Suit) -> dict[str, int]:
    """One weapon is used in a turn, so all but the dearest are cheap. Nothing is given back."""
    prices, usual = TABLES.prices, grown(suit)
    more_shooting = max(0, figures(suit).shooting - usual["shooting"])
    weapons = {
        gun.name: max(0, gun_price(gun, more_shooting) - salvaged_worth(suit.salvaged, [gun.name]))
        for gun in guns(suit)
    }
    if suit.melee_damage != 0:
        usual_blade = TABLES.frames[suit.frame]["melee"] * usual["melee_damage"]
        weapons[suit.melee_weapon] = usual_blade // prices.blade_damage_for_a_point
    items = {
        name: -(-weapons[name] // (prices.spare_weapon_divisor if place else 1))
        for place, name in enumerate(sorted(weapons, key=weapons.__getitem__, reverse=True))
    }
    items |= {"ace": prices.ace * suit.ace, "sniper": prices.sniper * suit.sniper}
    for name, figure in structs.asdict(figures(suit)).items():
        points, step = prices.figures[name]
        items[name.replace("_", " ")] = max(0, -((usual[name] - figure) * points // step))
    return {name: points for name, points in items.items() if points}


def cost(suit: Suit) -> int:
    return sum(bill(suit).values())


def most_performance(suit: Suit, shelf: Shelf) -> int:
    return int(shelf.rules["performance"] + suit.earned_performance)


def budgets(suit: Suit, shelf: Shelf) -> list[Budget]:
    most = most_performance(suit, shelf)
    rule = f"{suit.name} may have Performance {most}. More comes by awards, or !rules performance."
    return [
        Budget("Performance", suit.performance, most, rule),
        Budget("points", cost(suit), shelf.rules["points"] + suit.earned_points),
    ]
