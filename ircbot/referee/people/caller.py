"""Who is speaking."""

import re
from collections.abc import Sequence

from ircbot.referee.people.members import Members
from ircbot.referee.people.network import Network, Speaker


class Caller:
    def __init__(self, speaker: Speaker, private: bool, members: Members, network: Network) -> None:
        self.speaker = speaker
        self.private = private
        self._members = members
        self._network = network
        self._id = ""

    @property
    def id(self) -> str:
        """It lasts through changes of nick."""
        self._id = self._id or self._members.meet(self.speaker)
        return self._id

    def person_at(self, nick: str) -> str:
        """The id of whoever has that nick in the channel, who may be the caller."""
        same = self._network.fold
        return self.id if same(nick) == same(self.speaker.nick) else self._members.at(nick)

    def is_operator_in(self, channel: str) -> bool:
        return self._network.is_operator(channel, self.speaker.nick)

    def is_one_of(self, accounts_and_masks: Sequence[str]) -> bool:
        return any(map(self._matches, accounts_and_masks))

    def _matches(self, name: str) -> bool:
        speaker, fold = self.speaker, self._network.fold
        if "@" not in name:
            return name.lower() == speaker.account.lower()
        mask = re.escape(fold(name if "!" in name else f"*!{name}"))
        pattern = mask.replace(r"\*", ".*").replace(r"\?", ".")
        return bool(re.fullmatch(pattern, fold(f"{speaker.nick}!{speaker.userhost}")))
