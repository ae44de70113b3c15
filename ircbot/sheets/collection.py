"""All the sheets in a store, as the admin's commands see and change them."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.missions.building import check_sheet
from ircbot.engine.parsing.names import by_name, exact, find, unknown
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.shelf import OverBudget, Rules, Sheet, Shelf
from ircbot.sheets.files import BadSheets, Placed
from ircbot.sheets.library import pack, shelve, unpack
from ircbot.store import Change, Store, ThingKey
from ircbot.text import fold, series


class Collection:
    def __init__(
        self, store: Store, games: Mapping[str, AnyGame], rules: Callable[[str, AnyGame], Rules]
    ) -> None:
        """`rules` gives the switches that a channel has set for a game."""
        self._store = store
        self._games = games
        self._rules = rules
        self._stored = {sheet.key: sheet for sheet in store.sheets() if sheet.key.game in games}
        self._shelves: dict[tuple[str, str], Shelf] = {}

    def shelf(self, game: AnyGame, channel: str) -> Shelf:
        if (game.id, channel) not in self._shelves:
            rules = self._rules(channel, game)
            self._shelves[game.id, channel] = shelve(game, self._stored.values(), channel, rules)
        return self._shelves[game.id, channel]

    def sheets(self, game: str = "", channel: str | None = None) -> list[Placed]:
        """Every sheet, or those that one channel sees."""
        keys = [key for key in self._stored if game in ("", key.game)]
        if channel is not None:
            seen = (key for key in sorted(keys) if key.channel in ("", channel))
            keys = list({key[1:]: key for key in seen}.values())
        return sorted(map(self._placed, keys), key=_file_order)

    def find(
        self, name: str, game: str = "", channel: str | None = None, whole_name: bool = False
    ) -> list[Placed]:
        """The sheets of that name in one game and channel. A pilot and a mecha may share one."""
        sheets = self.sheets(game, channel)
        names = by_name({fold(placed.sheet.name): placed.sheet for placed in sheets}.values())
        if whole_name and not exact(name, names):
            raise Refusal(unknown(name, names, "sheet"))
        wanted = fold(find(name, names, "sheet").name)
        found = [placed for placed in sheets if fold(placed.sheet.name) == wanted]
        places = sorted({f"--game {p.game.id} --channel '{p.channel}'" for p in found})
        if len(places) > 1:
            raise Refusal(f"More than one sheet has that name. Add {series(places, 'or')}.")
        return found

    def needs(self, placed: Placed) -> list[Placed]:
        """The sheets that this one refers to, and those that they do. Missions can form a ring."""
        found, queue = {key_of(placed): placed}, [placed]
        for game, sheet, channel, _ in queue:
            for other in game.kind_of(sheet).needs(sheet, self.shelf(game, channel)):
                key = pack(game, other, channel).key
                if (key := key if key in self._stored else key._replace(channel="")) not in found:
                    found[key] = self._placed(key)
                    queue.append(found[key])
        return queue[1:]

    def ready(self, placed: Placed) -> bool:
        return placed.game.is_ready(placed.sheet, self.shelf(placed.game, placed.channel))

    def has(self, placed: Placed) -> bool:
        return key_of(placed) in self._stored

    def check(self, sheets: Sequence[Placed]) -> None:
        """Refuses unless the sheets are legal together with what is stored."""
        problems, first_seen = [], dict[ThingKey, Placed]()
        for placed in sheets:
            if (first := first_seen.setdefault(key_of(placed), placed)) is not placed:
                problems.append(f"{placed.origin}: name: It is also at {first.origin}.")
        for game, channel in {(p.game.id, p.channel): (p.game, p.channel) for p in sheets}.values():
            seen = (p for p in sheets if p.game is game and p.channel in ("", channel))
            for placed in sorted(seen, key=lambda placed: placed.channel):
                self.shelf(game, channel).put(placed.sheet)
        for game, sheet, channel, origin in sorted(sheets, key=_check_order):
            try:
                shelf = self.shelf(game, channel)
                check_sheet(game, sheet, shelf, is_the_gms_own=sheet.secret is True)
            except OverBudget as flaw:
                problems.append(f"{origin}: {flaw} For a GM's own sheet, add: unlimited = true")
            except Refusal as refusal:
                problems.append(f"{origin}: {refusal}")
        if problems:
            raise BadSheets(problems)

    def load(self, sheets: Sequence[Placed], *, dry_run: bool = False) -> list[str]:
        """Stores all of them or none, and says what it did."""
        self.check(sheets)
        if not dry_run:
            self.save(sheets)
        verbs = ("Would store", "Would replace") if dry_run else ("Stored", "Replaced")
        marks = (
            one.game.over_budget(one.sheet, self.shelf(one.game, one.channel)) for one in sheets
        )
        return [*(f"{verbs[self.has(one)]} {one.label}" for one in sheets), *filter(None, marks)]

    def save(self, sheets: Sequence[Placed]) -> None:
        packed = (pack(game, sheet, channel) for game, sheet, channel, _ in sheets)
        self._store.commit(Change(library={stored.key: stored for stored in packed}))

    def remove(self, sheets: Sequence[Placed]) -> None:
        doomed = {key_of(placed) for placed in sheets}
        for other in self.sheets():
            missed = [need.sheet for need in self.needs(other) if key_of(need) in doomed]
            if missed and key_of(other) not in doomed:
                raise Refusal(_still_needed(missed[0], other.sheet))
        self._store.commit(Change(library=dict.fromkeys(doomed)))

    def _placed(self, key: ThingKey) -> Placed:
        game = self._games[key.game]
        return Placed(game, unpack(game, self._stored[key]), key.channel)


def checked(sheets: list[Placed], games: Mapping[str, AnyGame]) -> list[Placed]:
    """Refuses unless the sheets are legal with nothing else stored."""
    with Store(Path(":memory:")) as store:
        Collection(store, games, lambda channel, game: {}).check(sheets)
    return sheets


def key_of(placed: Placed) -> ThingKey:
    return pack(placed.game, placed.sheet, placed.channel).key


def in_file_order(sheets: Sequence[Placed]) -> list[Placed]:
    """Each sheet once, in the one order that an export uses."""
    return sorted({key_of(placed): placed for placed in sheets}.values(), key=_file_order)


def _check_order(placed: Placed) -> int:
    return placed.game.kinds.index(placed.game.kind_of(placed.sheet))


def _file_order(placed: Placed) -> tuple[str, int, str, str]:
    return placed.game.id, -_check_order(placed), fold(placed.sheet.name), placed.channel


def _still_needed(sheet: Sheet, by: Sheet) -> str:
    return f"{by.name} needs {sheet.name}. Remove both, or first load a {by.name} that does not."
