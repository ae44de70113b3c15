"""How a unit's sheet is made, checked and shown."""

from ircbot.engine import (
    Dice,
    Flaw,
    Kind,
    Sheet,
    Shelf,
    exact,
    fold,
    sentence,
    unknown,
)
from ircbot_plugins.mechastellar.sheets import prices
from ircbot_plugins.mechastellar.sheets.changes import changed
from ircbot_plugins.mechastellar.sheets.tables import STOCK, figures, guns
from ircbot_plugins.mechastellar.sheets.types import Figures, Suit, Weapon

FIRST_GUN = "beam rifle"


def create(name: str, line: str, shelf: Shelf, dice: Dice) -> list[Sheet]:
    """From `4, light, sniper, long rifle, hp 900`. With no gun, it has a beam rifle."""
    suit = changed(Suit(name=name, performance=shelf.rules["performance"]), line)
    suit.weapons = suit.weapons if guns(suit) else [FIRST_GUN]
    return [suit]


def _check(suit: Suit, shelf: Shelf) -> None:
    for position, name in enumerate(suit.weapons):
        if not (stock := exact(name, STOCK)):
            raise Flaw("weapons", unknown(name, STOCK, "stock weapon"))
        suit.weapons[position] = stock.name
    if any(weapon.melee for weapon in suit.weapon):
        raise Flaw("weapon", "Give the melee weapon as melee_weapon and melee_damage.")
    names = [fold(name) for name in (suit.melee_weapon, *(gun.name for gun in guns(suit)))]
    if len(set(names)) < len(names):
        raise Flaw("weapons", "Two weapons have one name.")


def figure_line(stats: Figures) -> str:
    return (
        f"Shooting {stats.shooting}, Evade {stats.evade}, Move {stats.move}, "
        f"Melee {stats.melee}@{stats.melee_target}, Sensors {stats.sensors}"
    ) + (f", rerolls {stats.rerolls}" if stats.rerolls else "")


def gun_figures(gun: Weapon) -> str:
    return f"{gun.shots} x {gun.damage}, ACC {gun.accuracy:+}, range {gun.range}"


def gun_line(gun: Weapon) -> str:
    return sentence(f"{gun.name}: {gun_figures(gun)}")


def _describe(suit: Suit, shelf: Shelf) -> list[str]:
    stats = figures(suit)
    kind = f"Performance {suit.performance} {suit.frame}" + (" sniper" if suit.sniper else "")
    bill = ", ".join(f"{item} {points}" for item, points in prices.bill(suit).items())
    blade = (
        f"{suit.melee_weapon}: {stats.melee_damage} a hit"
        if stats.melee_damage
        else "unarmed in melee"
    )
    return [
        f"{suit.name}, {kind}: {stats.hp} HP, {figure_line(stats)}.",
        *map(gun_line, guns(suit)),
        sentence(blade),
        f"It has {suit.actions} turns a round." if suit.actions > 1 else "",
        f"Points: {bill or 'none'}; {prices.cost(suit)} in all.",
        suit.notes,
    ]


KIND = Kind(
    name="unit",
    type=Suit,
    check=_check,
    describe=_describe,
    budgets=prices.budgets,
    gm_only=("unlimited", "actions", "earned_performance", "earned_points"),
    aliases={"acc": "accuracy"},
)
