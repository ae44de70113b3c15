"""What the referee needs to know of the place where people talk."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from ircbot.store import LogEntry, Receipt
from ircbot.table.layout import passages, shown
from ircbot.text import LINE_BYTES, paragraphs

#: What a line starts with when it is an action, as `/me` makes one.
ACTION = "\x01ACTION "
_VIA = " via "

#: A notice is shown wherever its reader is looking, and a spare notice is sent only if nothing
#: else needs the line. Rows are a drawing, and have a line each.
Form = Literal["prose", "notice", "spare notice", "rows"]


def relayed_address(name: str, relay: str) -> str:
    """The `userhost` of someone behind a bridge. With its spaces, no IRC user can have it."""
    return f"{name}{_VIA}{relay}"


def is_relayed(userhost: str) -> bool:
    return _VIA in userhost


class Speaker(NamedTuple):
    nick: str
    #: `user@host`, or "" until the server has said.
    userhost: str
    account: str = ""
    #: Only the text of a bridge's line says who they are, and anyone there could have written it.
    is_unproven: bool = False

    @property
    def is_relayed(self) -> bool:
        return is_relayed(self.userhost)


class Reply(NamedTuple):
    """What one piece of work has to say to one target, with nothing said elsewhere in between."""

    #: A channel or a nick.
    target: str
    entries: list[LogEntry]
    #: Help and the like, which can wait behind results.
    aside: bool = False
    #: Whose share of the queue it uses, or "" for the table's own.
    owner: str = ""
    #: One for each entry, if they are stored as untold.
    receipts: Sequence[Receipt | None] = ()
    #: It should have been heard earlier.
    late: bool = False
    form: Form = "prose"
    #: It goes to one person only to spare the channel, and holds no secret.
    is_public: bool = False

    def lines(self) -> list[str]:
        """As plain text."""

        def plain(entry: LogEntry) -> str:
            return shown(entry, entry.heard, styled=False)

        if self.form == "rows":
            return list(map(plain, self.entries))
        runs = passages(self.entries, lambda entry: entry, plain, LINE_BYTES)
        return paragraphs(" ".join(filter(None, map(plain, run))) for run in runs)


def remark(target: str, text: str, owner: str = "") -> Reply:
    """A reply that is never stored."""
    return Reply(target, [LogEntry("reply", text)], owner=owner)


class Network:
    """By itself, it is one with nobody on it."""

    def fold(self, nick: str) -> str:
        """The form in which this network compares nicks."""
        return nick.lower()

    def find(self, nick: str) -> Speaker | None:
        """Whoever has the nick now, if they share a channel with us."""
        return None

    def members(self, channel: str) -> Iterable[Speaker]:
        return ()

    def heard_over_bridges(self, channel: str) -> Iterable[Speaker]:
        return ()

    def channels_of(self, nick: str) -> list[str]:
        return []

    def is_operator(self, channel: str, nick: str) -> bool:
        return False

    def has_operators(self, channel: str) -> bool:
        """Whether a person there is one. We are no person, and nor is a service or a bot."""
        return False


def is_named_by(speaker: Speaker, account_or_mask: str, fold: Callable[[str], str]) -> bool:
    """As the config names admins and relays. Nobody behind a bridge ever is."""
    if speaker.is_relayed:
        return False
    if "@" not in account_or_mask:
        return account_or_mask.lower() == speaker.account.lower()
    mask = re.escape(fold(account_or_mask if "!" in account_or_mask else f"*!{account_or_mask}"))
    pattern = mask.replace(r"\*", ".*").replace(r"\?", ".")
    return bool(re.fullmatch(pattern, fold(f"{speaker.nick}!{speaker.userhost}")))
