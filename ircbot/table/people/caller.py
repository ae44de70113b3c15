"""Who is speaking."""

from collections.abc import Sequence

from ircbot.table.people.members import Members
from ircbot.table.people.network import Network, Speaker, is_named_by


class Caller:
    def __init__(
        self, speaker: Speaker, private: bool, members: Members, network: Network, person: str
    ) -> None:
        self.speaker = speaker
        self.private = private
        self._members = members
        self._network = network
        self._id = person

    @property
    def id(self) -> str:
        """It lasts through changes of nick."""
        self._id = self._id or self._members.meet(self.speaker)
        return self._id

    def is_among(self, gms: Sequence[str]) -> bool:
        """An unproven name may be stored as a GM's, from before its bridge was distrusted."""
        return self.id in gms and not self.speaker.is_unproven

    def person_at(self, nick: str) -> str:
        """The id of whoever has that nick in the channel, who may be the caller."""
        same = self._network.fold
        return self.id if same(nick) == same(self.speaker.nick) else self._members.at(nick)

    def is_operator_in(self, channel: str) -> bool:
        return self._network.is_operator(channel, self.speaker.nick)

    def is_one_of(self, accounts_and_masks: Sequence[str]) -> bool:
        fold = self._network.fold
        return any(is_named_by(self.speaker, name, fold) for name in accounts_and_masks)
