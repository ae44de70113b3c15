"""What a unit can be awarded."""

from ircbot.engine import Award, Dice, Shelf, series
from ircbot_plugins.mechastellar.sheets.tables import grown
from ircbot_plugins.mechastellar.sheets.types import MOST_PERFORMANCE, Suit


def _give_performance(suit: Suit, amount: int, shelf: Shelf, dice: Dice) -> str:
    before = grown(suit)
    suit.performance = min(MOST_PERFORMANCE, suit.performance + amount)
    gains = (
        f"{name.title()} {value}"
        for name, value in grown(suit).items()
        if value != before[name] and getattr(suit, name) is None
    )
    return f"{suit.name} now has {series(gains) or 'the same figures'}."


AWARDS = (Award("Performance", "Performance", 10, _give_performance),)
