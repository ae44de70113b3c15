"""What the referee needs to know of the place where people talk."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol


class Speaker(NamedTuple):
    nick: str
    #: `user@host`, or "" until the server has said.
    userhost: str
    account: str = ""


class Reply(NamedTuple):
    #: A channel or a nick.
    target: str
    text: str
    #: Help and the like, which can wait behind results.
    aside: bool = False


class Network(Protocol):
    def fold(self, nick: str) -> str:
        """The form in which this network compares nicks."""

    def find(self, nick: str) -> Speaker | None:
        """Whoever has the nick now, if they share a channel with us."""

    def members(self, channel: str) -> Iterable[Speaker]: ...

    def channels_of(self, nick: str) -> list[str]: ...

    def is_operator(self, channel: str, nick: str) -> bool: ...
