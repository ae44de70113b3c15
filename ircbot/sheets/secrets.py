"""Which sheets are secret."""

from collections.abc import Callable, Collection, Iterable

from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.sheets.shelf import Sheet, Shelf
from ircbot.text import fold

#: Tells apart the sheets, units and other things that one line handles: a type, and a name or id.
Id = tuple[type, str]


class SecretSheets:
    """Those that are marked, those that need one, and those that only secret ones need."""

    def __init__(
        self,
        game: AnyGame,
        shelf: Shelf,
        is_open: Callable[[Sheet], bool] = lambda sheet: False,
        checkpoint: Callable[[], None] = lambda: None,
    ) -> None:
        """A sheet that `is_open` is secret only if it is marked, or needs one that is."""
        self._game, self._shelf = game, shelf
        self._ids = {id_of(sheet) for sheet in shelf.all(Sheet) if sheet.secret is True}
        if not self._ids:
            return
        # Only those that need others are kept, so that a large roster makes little garbage.
        needs = {}
        for sheet in shelf.all(Sheet):
            checkpoint()
            if needed := self.needs(sheet):
                needs[id_of(sheet)] = needed
        self._ids |= {
            one for one, its in needs.items() if not self._ids.isdisjoint(map(id_of, its))
        }
        used = {id_of(one): one for secret in self._ids for one in needs.get(secret, ())}
        opened = (one for one in used.values() if shelf.get(type(one), one.name) and is_open(one))
        hidden = used.keys() - map(id_of, opened)
        public = needs.keys() - self._ids - hidden
        self._ids |= hidden.difference(id_of(one) for user in public for one in needs[user])

    def __bool__(self) -> bool:
        return bool(self._ids)

    def has(self, sheet: Sheet) -> bool:
        return bool(self._ids) and id_of(sheet) in self._ids

    def known_to(self, seats: Collection[str] | None) -> set[Id]:
        """Whoever plays a secret fighter knows it and its machine. None is a GM."""
        if seats is None or not self._ids:
            return self._ids
        own = filter(None, (self._shelf.get(self._game.fighter.type, name) for name in seats))
        return self._ids & {id_of(sheet) for one in own for sheet in (one, *self.needs(one))}

    def let_go_by(self, earlier: Iterable[Sheet]) -> list[Sheet]:
        """What those versions of secret sheets needed, and nothing needs now. It must be marked."""
        needed = {id_of(one): one for sheet in earlier for one in self.needs(sheet)}
        loose = [one for one in needed.values() if not self.has(one)]
        users = self._shelf.all(Sheet) if loose else ()
        used = {id_of(one) for user in users for one in self.needs(user)}
        return [one for one in loose if id_of(one) not in used]

    def users_of(self, sheet: Sheet) -> list[Sheet]:
        wanted = id_of(sheet)
        return [one for one in self._shelf.all(Sheet) if wanted in map(id_of, self.needs(one))]

    def needs(self, sheet: Sheet) -> list[Sheet]:
        """The sheets that it refers to, and those that they do.

        A mission has none, since players never see its forces: neither makes the other secret.
        """
        if isinstance(sheet, Mission):
            return []
        direct = self._game.kind_of(sheet).needs(sheet, self._shelf)
        return [*direct, *(further for one in direct for further in self.needs(one))]


def id_of(sheet: Sheet) -> Id:
    return type(sheet), fold(sheet.name)
