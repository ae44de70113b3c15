"""What the channel saw of a fight. Nothing private gets past this module."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ircbot.store import Revision

#: Never inside brackets, where a player's comment is.
_BREAK = re.compile(r"(?<=[.?]) (?=#[0-9]+ |Round [0-9]+[.,])(?![^(]*\))")


class Entry(NamedTuple):
    #: Who typed what, or "" for both if the channel did not see it.
    actor: str
    typed: str
    #: One for each numbered attack or new round, however the channel had them packed into lines.
    passages: list[str]


def public_entry(revision: Revision) -> Entry | None:
    """None for one that was undone, for a private order and for a secret roll."""
    said = " ".join(line.text for line in revision.lines if not line.to)
    secret = revision.private or any(line.to for line in revision.lines)
    if revision.undone or (secret and not said):
        return None
    passages = _BREAK.split(said) if said else []
    return Entry("", "", passages) if secret else Entry(revision.actor, revision.input, passages)


def public_entries(revisions: Iterable[Revision]) -> list[Entry]:
    return list(filter(None, map(public_entry, revisions)))
