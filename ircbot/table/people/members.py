"""The people in one channel, as one line sees them."""

from ircbot.engine.refusal import Refusal
from ircbot.store import Person
from ircbot.table.people.identities import Identities
from ircbot.table.people.network import Network, Speaker, is_relayed
from ircbot.text import series


class Members:
    """People go by their lasting ids."""

    def __init__(self, identities: Identities, network: Network, channel: str) -> None:
        self._identities = identities
        self._network = network
        self._channel = channel
        self._met: dict[str, Person] = {}

    def to_store(self, strangers: bool) -> list[Person]:
        """Those whom the line has met, and whom the store does not know as they now are."""
        if not self._met:
            return []
        known = self._identities.stored
        met = ((person, known(person.id)) for person in self._met.values())
        return [person for person, old in met if person != old and (old or strangers)]

    def meet(self, speaker: Speaker) -> str:
        """A stranger is given an id, which lasts only if the line stores something."""
        person = self._identities.as_now(speaker, self._channel)
        self._met[person.id] = person
        return person.id

    def at(self, nick: str) -> str:
        """Whoever has that nick in the channel."""
        found = self._network.find(nick)
        if not found or not found.userhost or self._channel not in self._network.channels_of(nick):
            raise Refusal(f"I do not see {nick} in {self._channel}.{self._bridged_as(nick)}")
        return self.meet(found)

    def _bridged_as(self, name: str) -> str:
        """A bridge adds its own name, and perhaps an id. Only a person can say which is meant."""
        fold = self._network.fold
        starts = (fold(f"{name}/"), fold(f"{name}."))
        heard = (one.nick for one in self._network.heard_over_bridges(self._channel))
        nicks = [nick for nick in heard if fold(nick).startswith(starts)]
        return f" Did you mean {series(nicks, 'or', 4)}?" if nicks else ""

    def reach(self, person: str) -> str | None:
        """The nick at which they can be told something in private now."""
        return None if self._is_relayed(person) else self._present_nick(person)

    def nick_of(self, person: str) -> str:
        """What to call a person, which says so if they are not here. A bridge never tells."""
        absence = "" if self._is_relayed(person) else " (offline)"
        return self._present_nick(person) or f"{self.last_nick(person)}{absence}"

    def last_nick(self, person: str) -> str:
        met = self._met.get(person)
        return met.nick if met else self._identities.last_nick(person)

    def is_here(self, person: str) -> bool:
        nick = self._present_nick(person)
        return nick is not None and self._channel in self._network.channels_of(nick)

    def may_be_here(self, person: str) -> bool:
        """A bridge never tells who has gone."""
        return self._is_relayed(person) or self.is_here(person)

    def is_unproven(self, person: str) -> bool:
        """As far as we know from their latest line."""
        found = self._network.find(self._present_nick(person) or "")
        return found is not None and found.is_unproven

    def _present_nick(self, person: str) -> str | None:
        if person in self._met:
            return self._met[person].nick
        return self._identities.reach(person, self._channel)

    def _is_relayed(self, person: str) -> bool:
        known = self._met.get(person) or self._identities.stored(person)
        return known is not None and is_relayed(known.userhost)
