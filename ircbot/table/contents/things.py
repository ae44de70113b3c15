"""All that a table keeps beside its state and its sheets. A new kind needs only its struct here.

Undo, export, import and pruning know them all alike.
"""

from datetime import UTC, date, datetime
from typing import ClassVar, Literal, TypeVar

import msgspec
from msgspec import Struct

from ircbot.campaign.outcome import Progress
from ircbot.engine.sheets.shelf import Upgrade
from ircbot.store import Store, StoredThing, ThingKey, versions
from ircbot.text import quoted


class Thing(Struct, kw_only=True, omit_defaults=True):
    kind: ClassVar[str]
    upgrades: ClassVar[tuple[Upgrade, ...]] = ()

    id: str = ""
    #: What commands call it, if they can.
    name: str = ""
    #: Only a GM and its owner know of it.
    secret: bool = False
    #: The person who made it.
    owner: str = ""
    #: The `fighter_id` of the fighter whose it is. Its own id starts with that, it is as secret as
    #: they are, and it is deleted with them.
    fighter: str = ""

    def stored(self, channel: str) -> StoredThing:
        key, body = ThingKey(channel, "", self.kind, self.id), msgspec.json.encode(self).decode()
        return StoredThing(key, versions.current(self.upgrades), body)


T = TypeVar("T", bound=Thing)


class Note(Thing, kw_only=True):
    """Its id is its number. Secret ones are numbered apart, so that no gap shows there are any."""

    kind = "note"
    #: "" once it is removed, so that its number is not used again.
    text: str = ""
    nick: str
    #: The latest session and the table's serial when it was written.
    session: int
    written: int


class Session(Thing, kw_only=True):
    """An announced stretch of play, during which a channel's talk is stored. Its id is a number."""

    kind = "session"
    title: str
    started: float
    #: The number of the fight that was on, or else of the next.
    first_fight: int
    #: It holds the revisions with ids above the first, up to the last. That is None until it ends.
    after_revision: int
    last_revision: int | None = None

    @property
    def number(self) -> int:
        return int(self.id)

    @property
    def is_open(self) -> bool:
        return self.last_revision is None

    @property
    def date(self) -> date:
        return datetime.fromtimestamp(self.started, UTC).date()

    def __str__(self) -> str:
        return f"Session {self.id}" + (f", {quoted(self.title)}" if self.title else "")


class Macro(Thing, kw_only=True):
    kind = "macro"
    text: str


class RandomTable(Thing, kw_only=True):
    kind = "table"
    #: An entry in each line. Unless they are numbered, one may start with a weight such as `3x`.
    text: str
    #: If they are numbered: the lowest and the highest total that gives each.
    spans: list[tuple[int, int]] = []
    #: Those that its heading named, such as `2d6`.
    dice: str = ""


class Counter(Thing, kw_only=True):
    kind = "counter"
    value: int = 0
    most: int | None = None
    #: The unit whose it is, or "" for the table's.
    unit: str = ""
    #: A GM made it, so players cannot change it.
    is_gms: bool = False

    @property
    def label(self) -> str:
        """As it is typed in full."""
        return f"{self.unit} {self.name}".strip()

    @property
    def reading(self) -> str:
        return f"{self.name} {self.value}" + (f"/{self.most}" if self.most else "")

    def __str__(self) -> str:
        return f"{self.unit}'s {self.reading}" if self.unit else self.reading


class Link(Thing):
    """Its id is a side channel that may look at the table."""

    kind = "link"


class Fought(Thing, kw_only=True):
    """One fight in a fighter's history."""

    kind = "fought"
    result: Literal["won", "lost", "drawn"]
    kills: int = 0


class Awarded(Thing, kw_only=True):
    kind = "award"
    text: str
    #: The latest session when it was given, or 0.
    session: int = 0


class Original(Thing, kw_only=True):
    """A sheet that is no player's own, as it was before a player changed it."""

    kind = "original"
    sheet: StoredThing


class Baseline(Thing, kw_only=True):
    """A fighter's sheets as they were when it first flew in a season, which is sized to them."""

    kind = "baseline"

    season_seed: int
    sheets: list[StoredThing]


class Settlement(Thing, kw_only=True):
    """What the latest fight's ending changed, so that an amendment can take it back."""

    kind = "settlement"
    fight: int
    before: Progress
    after: Progress
    #: Each sheet that it rewarded, before and after.
    sheets: list[tuple[StoredThing, StoredThing]]
    records: list[ThingKey]


def unpacked(kind: type[T], stored: StoredThing) -> T:
    return versions.decode(stored.body, kind, stored.version, kind.upgrades)


def sessions_of(store: Store, channel: str) -> list[Session]:
    """Oldest first, for a reader that has no transaction."""
    return [unpacked(Session, one) for one in store.things(channel, Session.kind)][::-1]
