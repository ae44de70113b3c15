"""New builds from old ones, by the very lines that the shop and the hangar offer a player."""

import math
import random
from collections.abc import Sequence

from ircbot.engine import Bench, Refusal, Shelf, Ware
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.workshop import by_group
from ircbot.engine.workshop import editing
from ircbot.engine.workshop.ledger import purses_of

#: The most wares that are tried, in paying for a change and in spending what it leaves.
_SALES, _PURCHASES = 40, 16


def built(game: AnyGame, lines: Sequence[str]) -> Bench:
    """As a new player would type them, under the default rules. It is not yet checked."""
    return editing.edited(game, Bench(shelf=Shelf((), game.rules({}))), lines)


def overspent(game: AnyGame, bench: Bench) -> float:
    """0 for a build that a player may have, and infinity for one that is illegal."""
    try:
        editing.check_legal(game, bench)
    except Refusal:
        return math.inf
    return sum(one.excess for one in game.fighter.budgets(bench.fighter, bench.shelf))


def varied(game: AnyGame, bench: Bench, chance: random.Random) -> Bench | None:
    """A few steps are taken and paid for, and some of what is then left is spent."""
    touched = set()
    for _ in range(chance.choice((1, 1, 1, 2, 2, 3))):
        ware = _any(game, bench, chance)
        touched.add(ware.name)
        line = chance.choice([ware.buy or ware.sell, ware.buy or ware.sell, ware.sell or ware.buy])
        bench = _after(game, bench, line) or bench
    paid = paid_for(game, bench, chance, touched)
    return paid and _with_the_rest_spent(game, paid, chance, touched)


def paid_for(game: AnyGame, bench: Bench, chance: random.Random, kept: set[str]) -> Bench | None:
    over, sales = overspent(game, bench), list[str]()
    for _ in range(_SALES):
        if not over:
            return bench
        if not sales:
            sales = [w.sell for w in game.workshop.wares(bench) if w.sell and w.name not in kept]
            chance.shuffle(sales)
        after = _after(game, bench, sales.pop()) if sales else None
        if after and (less := overspent(game, after)) < over:
            bench, over, sales = after, less, []
    return None


def _with_the_rest_spent(
    game: AnyGame, bench: Bench, chance: random.Random, touched: set[str]
) -> Bench:
    """What can be bought again is, as often as not, since a player would deepen what they have."""
    wares, last = list(game.workshop.wares(bench)), ""
    for _ in range(_PURCHASES):
        offered = [w for w in wares if w.buy and not (w.is_choice or w.displaces)]
        offered = [ware for ware in offered if ware.name not in touched]
        again = [ware for ware in offered if ware.name == last and chance.random() < 0.7]
        held = [ware for ware in offered if ware.held and chance.random() < 0.5]
        if not offered or not _left(game, bench):
            break
        ware = chance.choice(again or (held if held and chance.random() < 0.5 else offered))
        after = _after(game, bench, ware.buy)
        if (
            after
            and not overspent(game, after)
            and _warnings(game, after) <= _warnings(game, bench)
        ):
            bench, wares, last = after, list(game.workshop.wares(after)), ware.name
    return bench


def _any(game: AnyGame, bench: Bench, chance: random.Random) -> Ware:
    """Small groups come up more often than their size would give."""
    groups = by_group(ware for ware in game.workshop.wares(bench) if ware.buy or ware.sell)
    weights = [len(wares) ** 0.5 for wares in groups.values()]
    return chance.choice(chance.choices(list(groups.values()), weights)[0])


def _after(game: AnyGame, bench: Bench, line: str) -> Bench | None:
    try:
        return editing.edited(game, bench, [line])
    except Refusal:
        return None


def _left(game: AnyGame, bench: Bench) -> int:
    return sum(one.left for one in purses_of(game, bench.fighter, bench.shelf))


def _warnings(game: AnyGame, bench: Bench) -> int:
    return len(game.workshop.warnings(bench.fighter, bench.shelf))
