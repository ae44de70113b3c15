"""All the sheets in a store, as the admin's commands see and change them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from ircbot.engine import Refusal, by_name, exact, find, unknown
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import as_written
from ircbot.engine.missions.building import as_stored
from ircbot.engine.sheets.shelf import GM_FIELDS, Rules, Sheet, Shelf
from ircbot.sheets.files import Placed
from ircbot.sheets.library import pack, shelve, unpack
from ircbot.sheets.merging import check_order, checked, completed, on_trial, stored_one
from ircbot.sheets.secrets import Id, SecretSheets, id_of
from ircbot.store import Change, Store, ThingKey
from ircbot.text import fold, series


class Collection:
    def __init__(
        self,
        store: Store,
        games: Mapping[str, AnyGame],
        rules: Callable[[str, AnyGame], Rules] = lambda channel, game: {},
    ) -> None:
        """`rules` gives the switches that a channel has set for a game."""
        self._store, self._games, self._rules = store, games, rules
        self._stored = {sheet.key: sheet for sheet in store.sheets() if sheet.key.game in games}
        self._channels = sorted({key.channel for key in self._stored} - {""})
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
        found, queue = {self._key(placed): placed}, [placed]
        for game, sheet, channel, *_ in queue:
            for other in game.kind_of(sheet).needs(sheet, self.shelf(game, channel)):
                key = self._key(Placed(game, other, channel))
                if (key := key if key in self._stored else key._replace(channel="")) not in found:
                    found[key] = self._placed(key)
                    queue.append(found[key])
        return queue[1:]

    def as_written(self, placed: Placed, channel: str | None = None) -> Placed:
        """With the names that its sheets have in that channel, or else in its own."""
        shelf = self.shelf(placed.game, placed.channel if channel is None else channel)
        return placed._replace(sheet=as_written(placed.sheet, shelf))

    def ready(self, placed: Placed) -> bool:
        return placed.game.is_ready(placed.sheet, self.shelf(placed.game, placed.channel))

    def has(self, placed: Placed) -> bool:
        return self._key(placed) in self._stored

    def for_the_library(self, game: AnyGame, sheets: Sequence[Placed]) -> list[Placed]:
        """Checked, and as they would be stored. None is revealed by what its file leaves out."""
        shelf = self.shelf(game, "")
        done = checked(game, [completed(given, shelf) for given in sheets], shelf)
        before = SecretSheets(game, shelf)
        after = SecretSheets(game, shelf.plus(one.sheet for one in done))
        replaced = filter(None, (stored_one(one, shelf) for one in done))
        loose = after.let_go_by(one for one in replaced if before.has(one) and after.has(one))
        return [*done, *(Placed(game, replace(one, secret=True), "") for one in loose)]

    def with_secrets_in(self, channel: str, game: AnyGame, sheets: list[Placed]) -> list[Placed]:
        """Of sheets that name no channel, a secret goes to that one, as does all that needs it.

        So do a GM's notes. The library gets the rest.
        """
        library, seen = self.shelf(game, ""), self.shelf(game, channel)
        full = [completed(one, library if stored_one(one, library) else seen) for one in sheets]
        trial = on_trial(full, seen)
        ids = [id_of(stored_one(one, trial) or one.sheet) for one in sheets]
        needs: dict[Id, set[Id]] = {}
        for its_id, given in zip(ids, full, strict=True):
            with suppress(Refusal):  # It will be refused when it is checked.
                sheet = as_stored(game, given.sheet, trial)
                needs[its_id] = set(map(id_of, game.kind_of(sheet).needs(sheet, trial)))
        kept: set[Id] = set()
        for shelf in (seen, trial):  # One that the file reveals is revealed where it was secret.
            unshared = (one for one in shelf.all(Sheet) if not library.get(type(one), one.name))
            kept |= set(map(id_of, filter(SecretSheets(game, shelf).has, unshared)))
        kept |= {its_id for its_id, one in zip(ids, sheets, strict=True) if one.sheet.secret}
        while more := {one for one, needed in needs.items() if kept & needed} - kept:
            kept |= more
        routed: list[Placed] = []
        for its_id, given in zip(ids, sheets, strict=True):
            if its_id in kept:
                routed.append(given._replace(channel=channel))
            else:
                routed += self._shared(channel, given)
        return routed

    def _shared(self, channel: str, given: Placed) -> list[Placed]:
        """To the library. The channel's copy follows it, if only a GM's fields set it apart."""
        seen, ours = self.shelf(given.game, channel), given._replace(channel=channel)
        own = stored_one(given, seen) if self.has(ours) else None
        shared = stored_one(given, self.shelf(given.game, ""))
        public = given._replace(sheet=replace(given.sheet, gm_notes=""))
        if not own:
            return [public, ours] if given.sheet.gm_notes else [given]
        if shared and replace(own, secret=shared.secret, gm_notes=shared.gm_notes) == shared:
            return [public, ours]
        if "gm_notes" not in given.stated:
            return [given]
        noted = replace(as_written(own, seen), gm_notes=given.sheet.gm_notes)
        return [public, ours._replace(sheet=noted, stated=frozenset(GM_FIELDS), is_row=False)]

    def covering(self, placed: Placed) -> list[str]:
        """The channels that have a sheet of their own in place of this one of the library's."""
        key = self._key(placed)
        return [one for one in self._channels if key._replace(channel=one) in self._stored]

    def save(self, sheets: Iterable[Placed]) -> None:
        """To the library."""
        packed = (pack(placed.game, placed.sheet, "") for placed in sheets)
        self._store.commit(Change(library={stored.key: stored for stored in packed}))

    def remove(self, sheets: Sequence[Placed]) -> None:
        """It checks them all, and removes the library's. What a secret needed stays secret."""
        doomed = set(map(self._key, sheets))
        for other in self.sheets():
            missed = [need.sheet for need in self.needs(other) if self._key(need) in doomed]
            if missed and self._key(other) not in doomed:
                raise Refusal(_still_needed(missed[0], other.sheet))
        self._store.commit(Change(library={key: None for key in doomed if not key.channel}))
        for game, _, gone in by_place(one for one in sheets if not one.channel):
            left = self.shelf(game, "").plus(())
            for placed in gone:
                left.take(placed.sheet)
            before, after = SecretSheets(game, self.shelf(game, "")), SecretSheets(game, left)
            loose = (one for one in left.all(Sheet) if before.has(one) and not after.has(one))
            self.save(Placed(game, replace(one, secret=True), "") for one in loose)

    def _key(self, placed: Placed) -> ThingKey:
        game, sheet, channel, *_ = placed
        sheet_id = self.shelf(game, channel).id_of(sheet)
        return ThingKey(channel, game.id, game.kind_of(sheet).name, sheet_id)

    def _placed(self, key: ThingKey) -> Placed:
        game = self._games[key.game]
        return Placed(game, unpack(game, self._stored[key]), key.channel)


def by_place(sheets: Iterable[Placed]) -> list[tuple[AnyGame, str, list[Placed]]]:
    """Those of each game and channel. The library's come first."""
    groups: dict[tuple[str, str], list[Placed]] = {}
    for placed in sheets:
        groups.setdefault((placed.channel, placed.game.id), []).append(placed)
    return [(group[0].game, group[0].channel, group) for _, group in sorted(groups.items())]


def in_file_order(sheets: Iterable[Placed]) -> list[Placed]:
    """Each sheet once, in the one order that an export uses."""
    return [placed for _, placed in sorted({_file_order(one): one for one in sheets}.items())]


def _file_order(placed: Placed) -> tuple[str, int, str, str]:
    return placed.game.id, -check_order(placed), fold(placed.sheet.name), placed.channel


def _still_needed(sheet: Sheet, by: Sheet) -> str:
    return f"{by.name} needs {sheet.name}. Remove both, or first load a {by.name} that does not."
