"""What a unit can be awarded."""

from msgspec.structs import asdict

from ircbot.engine import Award, Dice, Shelf, series
from ircbot_plugins.mechastellar.sheets.tables import figures, regrow
from ircbot_plugins.mechastellar.sheets.types import MOST_PERFORMANCE, MOST_POINTS, Suit


def _give_performance(suit: Suit, amount: int, shelf: Shelf, dice: Dice) -> str:
    before = asdict(figures(suit))
    regrow(suit, performance=min(MOST_PERFORMANCE, suit.performance + amount))
    suit.earned_performance = min(MOST_PERFORMANCE, suit.earned_performance + amount)
    now = asdict(figures(suit))
    gains = (f"{name.title()} {value}" for name, value in now.items() if value != before[name])
    return f"{suit.name} now has {series(gains) or 'the same figures'}."


def _give_points(suit: Suit, amount: int, shelf: Shelf, dice: Dice) -> str:
    suit.earned_points = min(MOST_POINTS, suit.earned_points + amount)
    return "See what they buy with !shop."


AWARDS = (
    Award("Performance", "Performance", 10, _give_performance),
    Award("point", "points", 1000, _give_points),
)
