"""Builds a job's foes by the game's own ledger, with a budget that follows the party's."""

from collections.abc import Iterable
from copy import deepcopy

from msgspec.structs import replace

from ircbot.campaign.seasons.content import HIGHEST_RANK, Growth
from ircbot.campaign.seasons.loading import Library
from ircbot.engine import Bench, FighterSheet, Sheet, Shelf, by_name, exact, fold, unused_name
from ircbot.engine.kernel.awards import give, read_reward
from ircbot.engine.kernel.dice import RandomDice
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.sheets.changes import referring_to
from ircbot.engine.workshop import editing


def rank_of(game: AnyGame, growth: Growth, pilots: Iterable[FighterSheet], shelf: Shelf) -> int:
    budgets = (one for pilot in pilots for one in game.fighter.budgets(pilot, shelf))
    limits = [one.limit for one in budgets if one.name == growth.budget] or [growth.start]
    return max(0, min(HIGHEST_RANK, (sum(limits) // len(limits) - growth.start) // growth.step))


def awarded(game: AnyGame, library: Library, name: str, rank: int) -> Bench:
    """A fighter with what that rank gives, and none of it spent."""
    reward, shelf = read_reward(library.content.growth.rank, game.awards), library.shelf
    fighter = deepcopy(shelf.require(game.fighter.type, name, game.fighter.name))
    for step in range(rank):
        give(reward, game.awards, fighter, shelf, RandomDice(step))
    return Bench(shelf=shelf.plus([fighter]), fighter=fighter, is_gm=True, has_fought=True)


def built(game: AnyGame, library: Library, name: str, rank: int) -> list[Sheet]:
    """The sheets of one fighter, who comes last. It buys its wares in turn, while it can pay."""
    bench = awarded(game, library, name, rank)
    wishes = list(library.content.growth.buys.get(name, ())) if rank else []
    while wishes:
        wish = wishes.pop(0)
        ware = next((w for w in game.workshop.wares(bench) if fold(w.name) == fold(wish)), None)
        after = editing.tried(game, bench, [ware.buy]) if ware and ware.buy else None
        if after and _balance(game, after) != _balance(game, bench):
            bench, wishes = after, [*wishes, wish]
    return [*game.fighter.needs(bench.fighter, bench.shelf), bench.fighter]


def _built_once(game: AnyGame, library: Library, name: str, rank: int) -> list[Sheet]:
    """A veteran takes hundreds of purchases, and every deal at that rank wants the same one."""
    if (name, rank) not in library.built:
        library.built[name, rank] = built(game, library, name, rank)
    return deepcopy(library.built[name, rank])


def _balance(game: AnyGame, bench: Bench) -> list[int]:
    return [one.left for one in game.fighter.budgets(bench.fighter, bench.shelf)]


class Props:
    """The sheets that one deal makes. Each is secret, and has a name that the table's have not."""

    def __init__(self, game: AnyGame, library: Library, shelf: Shelf, rank: int) -> None:
        self._game, self._library, self._rank = game, library, rank
        #: The table's, with all that has been made.
        self.shelf = shelf.plus(())
        self._names: dict[tuple[str, str], str] = {}

    def fighter(self, name: str, called: str = "") -> str:
        if (name, called) not in self._names:
            *parts, fighter = _built_once(self._game, self._library, name, self._rank)
            for part in parts:
                fighter = referring_to(self.add(part), part, fighter)
            self._names[name, called] = self.add(replace(fighter, name=called or name)).name
        return self._names[name, called]

    def place(self, at: str) -> str:
        """It is a map's name, or else something that the game reads by itself."""
        maps = (one for one in self._library.shelf.all(Sheet) if not isinstance(one, FighterSheet))
        if (at, "") not in self._names:
            found = exact(at, by_name(maps))
            self._names[at, ""] = self.add(found).name if found else at
        return self._names[at, ""]

    def id_of(self, name: str) -> str:
        return self.shelf.id_of(self.shelf.require(self._game.fighter.type, name, "fighter"))

    def free_name(self, name: str) -> str:
        return unused_name(name, by_name(self.shelf.all(Sheet)))

    def add(self, sheet: Sheet) -> Sheet:
        self.shelf.put(kept := replace(sheet, name=self.free_name(sheet.name), secret=True))
        return kept
