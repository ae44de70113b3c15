"""For a line that gives an illegal build or passes a budget: a line near it that would work."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations

from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.parsing.arguments import Arguments
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.bench import Bench
from ircbot.engine.workshop import editing
from ircbot.engine.workshop.ledger import purses_of
from ircbot.text import fold

#: Pairs are tried among so many of the sales that free most.
_MOST_PAIRED = 5
#: Each further item would be tried with all those before it.
_MOST_ITEMS = 30


def line_that_works(game: AnyGame, bench: Bench, line: str, pause: Callable[[], None]) -> str:
    """The same after selling as little as will do, or else less of it; or ""."""
    adviser = _Adviser(game, bench, pause)
    return adviser.after_selling(line) or adviser.trimmed(line)


class _Adviser:
    def __init__(self, game: AnyGame, bench: Bench, pause: Callable[[], None]) -> None:
        self._game, self._bench, self._pause = game, bench, pause

    def after_selling(self, line: str) -> str:
        if not self._bench.fighter:
            return ""
        sales = sorted(self._sales(line), key=lambda sale: sale[0])
        lines = [sale for _, sale in sales]
        plans = [*combinations(lines, 1), *combinations(lines[-_MOST_PAIRED:], 2)]
        working = (chain for plan in plans if self._outcome(chain := _joined([*plan, line])))
        return "; ".join(next((chain for chain in working if self._is_a_gain(chain)), []))

    def trimmed(self, line: str) -> str:
        """Each of its items in turn is kept, or made smaller, or left out."""
        head, _, rest = line.partition(": " if ": " in line else " ")
        head += ": " if ": " in line else " "
        items = Arguments(rest).items()[:_MOST_ITEMS]
        # Some lines need their first two items together.
        kept = items[:2] if self._outcome([head + ", ".join(items[:2])]) else []
        for item in items[len(kept) :]:
            start = head + "".join(f"{one}, " for one in kept)
            kept += filter(None, [self._largest_that_works(start, item)])
        trimmed = head + ", ".join(kept)
        buys_something = any(not item.startswith("-") for item in kept)
        return trimmed if buys_something and self._is_a_gain([trimmed]) else ""

    def _sales(self, wanted: str) -> Iterator[tuple[int, str]]:
        """Each line that takes off something else, with what is then left to spend."""
        game, typed = self._game, fold(wanted)
        wares = (ware for ware in game.workshop.wares(self._bench) if ware.sell)
        others = (one for one in wares if not re.search(rf"\b{re.escape(fold(one.name))}\b", typed))
        for line in dict.fromkeys(ware.sell for ware in others):
            self._pause()
            with suppress(Refusal):
                after = editing.edited(game, self._bench, [line])
                yield sum(one.left for one in purses_of(game, after.fighter, after.shelf)), line

    def _largest_that_works(self, start: str, item: str) -> str:
        if self._outcome([start + item]):
            return item
        numbers = re.finditer("(?<![-0-9])[0-9]{1,6}(?![0-9])", item)
        for number in sorted(numbers, key=lambda one: -int(one[0]))[:2]:
            before, after = item[: number.start()], item[number.end() :]
            works, fails = 0, int(number[0])
            while fails - works > 1:
                middle = (works + fails) // 2
                if self._outcome([f"{start}{before}{middle}{after}"]):
                    works = middle
                else:
                    fails = middle
            if works:
                return f"{before}{works}{after}"
        return ""

    def _outcome(self, lines: list[str]) -> Bench | None:
        """Chat checks each command by itself."""
        bench: Bench | None = self._bench
        for line in lines:
            self._pause()
            bench = bench and editing.tried(self._game, bench, [line])
        return bench

    def _is_a_gain(self, lines: list[str]) -> bool:
        """It works, changes something, and cripples nothing."""
        before, after, shop = self._bench, self._outcome(lines), self._game.workshop
        if not after or not before.fighter:
            return after is not None
        views = (shop.parts, shop.figures)
        if all(v(after.fighter, after.shelf) == v(before.fighter, before.shelf) for v in views):
            return False
        earlier = shop.warnings(before.fighter, before.shelf)
        return len(shop.warnings(after.fighter, after.shelf)) <= len(earlier)


def _joined(lines: list[str]) -> list[str]:
    """Lists for one command become one list."""
    commands, rests = zip(*(line.partition(" ")[::2] for line in lines), strict=True)
    if len(set(commands)) == 1 and ":" not in "".join(rests):
        return [f"{commands[0]} {', '.join(rests)}"]
    return lines
