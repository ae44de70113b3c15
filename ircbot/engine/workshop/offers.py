"""What a ware would cost and do. Each is tried on a copy, so no price can differ from the bill."""

from typing import NamedTuple

from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.workshop import Ware
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.bench import Bench
from ircbot.engine.sheets.budgets import Budget
from ircbot.engine.workshop import editing
from ircbot.engine.workshop.ledger import purses_of
from ircbot.text import series


class Offer(NamedTuple):
    ware: Ware
    #: Each purse that it changes, with what it takes from that as `spent`.
    prices: list[Budget]
    #: The build with it, unless its line cannot be followed at all.
    after: Bench | None = None
    #: Why it cannot be had now, or "".
    obstacle: str = ""
    is_too_dear: bool = False

    @property
    def price(self) -> str:
        costs = series(one.amount(one.spent) for one in self.prices if one.spent > 0)
        gains = series(one.amount(-one.spent) for one in self.prices if one.spent < 0)
        return ", ".join(filter(None, (costs, gains and f"gives {gains}"))) or "free"

    @property
    def cost(self) -> int:
        return sum(one.spent for one in self.prices)


def offer_of(game: AnyGame, bench: Bench, ware: Ware, stored: Bench | None = None) -> Offer:
    """`stored` is the build as it was last saved, if that is not the one on the bench."""
    try:
        after = editing.edited(game, bench, [ware.buy])
    except Refusal as refusal:
        return Offer(ware, [], None, str(refusal))
    left = {one.name: one.left for one in purses_of(game, bench.fighter, bench.shelf)}
    prices = [
        one._replace(spent=price)
        for one in purses_of(game, after.fighter, after.shelf)
        if (price := left.get(one.name, 0) - one.left)
    ]
    try:
        editing.check(game, after, stored or bench)
    except Refusal as refusal:
        is_too_dear = any(one.spent > max(0, left.get(one.name, 0)) for one in prices)
        return Offer(ware, prices, after, str(refusal), is_too_dear)
    return Offer(ware, prices, after)
