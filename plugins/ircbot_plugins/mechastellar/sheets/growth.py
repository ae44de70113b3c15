"""What a unit can be awarded."""

from ircbot.engine import Award, Dice, Shelf
from ircbot_plugins.mechastellar.sheets.types import MOST_PERFORMANCE, Suit


def _give_performance(suit: Suit, amount: int, shelf: Shelf, dice: Dice) -> None:
    suit.performance = min(MOST_PERFORMANCE, suit.performance + amount)


AWARDS = (Award("Performance", "Performance", 10, _give_performance),)
