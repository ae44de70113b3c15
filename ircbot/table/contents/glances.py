"""What each line needs to know of its table, so that plain talk or a plain roll costs no query."""

from typing import NamedTuple

from ircbot.store import Change, Seal, Store
from ircbot.table.contents.state import Table, decode_table
from ircbot.table.contents.things import Link


class Glance(NamedTuple):
    game: str = ""
    inline: bool = False
    away: frozenset[str] = frozenset()
    #: Those who could give an order, while a fight is on.
    fighters: frozenset[str] = frozenset()
    seal: Seal | None = None
    #: The wall time at which a vote closes or a mission starts.
    lobby_due: float | None = None
    menu: frozenset[str] = frozenset()
    menu_for: str = ""


class Glances:
    """All of it is read from the store on demand, and forgotten when another process writes."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.forget()

    def forget(self) -> None:
        self._known: dict[str, Glance] = {"": Glance()}
        self._links: dict[str, str] | None = None

    def at(self, channel: str) -> Glance:
        if channel not in self._known:
            seal = next((one for one in self._store.extras.seals(channel) if not one.opened), None)
            self._known[channel] = _glance(decode_table(self._store.state(channel)[1]), seal)
        return self._known[channel]

    def table_linked_to(self, side: str) -> str:
        if self._links is None:
            self._links = {
                one.key.id: one.key.channel for one in self._store.things(None, Link.kind)
            }
        return "" if side not in self._links or self.at(side).game else self._links[side]

    def take_note(self, channel: str, table: Table | None, change: Change) -> None:
        """Follows a change of our own. `table` is its state, if that may have changed."""
        seal = change.seal or self.at(channel).seal
        seal = None if seal and seal.opened else seal
        self._known[channel] = (
            _glance(table, seal) if table else self.at(channel)._replace(seal=seal)
        )
        if change.touches(Link.kind):
            self._links = None


def _glance(table: Table, seal: Seal | None) -> Glance:
    fighters = frozenset(table.people() if table.fighting else ())
    glance = Glance(
        table.game, table.inline, frozenset(table.away), fighters, seal, table.lobby.due
    )
    if (fight := table.fight) and fight.menu:
        return glance._replace(menu=frozenset(fight.menu), menu_for=fight.menu_for)
    return glance
