"""Tells which stored person is speaking, whatever their nick is today."""

import re
import secrets
from collections import defaultdict

import msgspec

from ircbot.store import Person
from ircbot.table.people.network import Network, Speaker

#: What clients add to a nick that is taken, and what people add for a second device.
_SECOND_NICK = r"(?:[_`^-]+[0-9]?|(?<![0-9])[0-9]|\|.*)"


class Identities:
    def __init__(self, known: list[Person], network: Network) -> None:
        self._network = network
        self._by_id: dict[str, Person] = {}
        #: Those with an account are filed under it, and the rest under their user@host.
        self._filed: dict[str, dict[str, Person]] = defaultdict(dict)
        for person in known:
            self.remember(person)

    def remember(self, person: Person) -> None:
        if before := self._by_id.get(person.id):
            del self._filed[_file(before)][person.id]
        self._by_id[person.id] = self._filed[_file(person)][person.id] = person

    def recognise(self, speaker: Speaker) -> Person | None:
        if speaker.account and (holders := self._filed.get(speaker.account.lower())):
            return next(iter(holders.values()))
        neighbours = list(self._filed.get(speaker.userhost, {}).values())
        if speaker.is_relayed:  # Their address is theirs alone.
            return next(iter(neighbours), None)
        nick = self._network.fold(speaker.nick)
        for person in neighbours:
            if self._network.fold(person.nick) == nick:
                return person
        for person in neighbours:
            if re.fullmatch(re.escape(self._network.fold(person.nick)) + _SECOND_NICK, nick):
                return person
        # A user@host that several people share, as at a web gateway, proves nothing alone.
        if len(neighbours) == 1 and not self._has_own_nick(neighbours[0]):
            return neighbours[0]
        return None

    def as_now(self, speaker: Speaker, channel: str) -> Person:
        """The speaker's record brought up to date, or a new one. It is not yet remembered."""
        known = self.recognise(speaker)
        return Person(
            id=known.id if known else secrets.token_hex(6),
            channel=channel or (known.channel if known else ""),
            nick=speaker.nick,
            userhost=speaker.userhost,
            account=speaker.account,
        )

    def stored(self, person_id: str) -> Person | None:
        return self._by_id.get(person_id)

    def last_called(self, nick: str) -> Person | None:
        fold = self._network.fold
        return next((one for one in self._by_id.values() if fold(one.nick) == fold(nick)), None)

    def moved(self, speaker: Speaker, **address: str) -> Person | None:
        """The new record of someone whose nick or host changes. A ghost's change moves nothing."""
        person = self.recognise(speaker)
        if person and self._network.fold(person.nick) == self._network.fold(speaker.nick):
            return msgspec.structs.replace(person, **address)
        return None

    def reach(self, person_id: str, channel: str) -> str | None:
        """The nick at which the person is now. Never that of a stranger who took their last."""
        person = self._by_id.get(person_id)
        if person is None:
            return None
        holder = self._network.find(person.nick)
        if holder and self.recognise(holder) is person:
            return holder.nick
        members = self._network.members(channel)
        return next((one.nick for one in members if self.recognise(one) is person), None)

    def last_nick(self, person_id: str) -> str:
        return self._by_id[person_id].nick if person_id in self._by_id else "someone"

    def _has_own_nick(self, person: Person) -> bool:
        holder = self._network.find(person.nick)
        return holder is not None and holder.userhost in ("", person.userhost)


def _file(person: Person) -> str:
    return person.account.lower() or person.userhost
