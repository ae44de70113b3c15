"""What goes into the store and comes out of it, as plain data."""

from typing import Any, Literal, NamedTuple

from msgspec import Raw, Struct

from ircbot.engine.kernel.decisions import Decision, Record
from ircbot.engine.kernel.filing import FiledRoll
from ircbot.engine.kernel.rolls import Roll


class ThingKey(NamedTuple):
    #: The channel whose it is, or "" for the library.
    channel: str
    #: "" for anything but a sheet.
    game: str
    kind: str
    id: str


class StoredThing(Struct, frozen=True, gc=False):
    """A sheet, a note or anything else that a table keeps beside its state."""

    key: ThingKey
    version: int
    body: str


#: None removes one.
Things = dict[ThingKey, StoredThing | None]


class Person(Struct, kw_only=True):
    """Someone who has sat at a table. The nick is only the latest way to reach them."""

    id: str
    nick: str
    userhost: str
    account: str = ""
    #: The channel that their private commands are meant for.
    channel: str = ""


class Reader(NamedTuple):
    """The one person who was told something."""

    nick: str
    #: Their lasting id, which format 1 did not keep.
    person: str = ""


#: A fight's own are the first five. A summary stands for unspoken entries. A notice tells the
#: table of something that a person or the clock did, and a reply answers a person. Speech is
#: what the GM has an NPC or the scene say. An amendment says what one changed, and a note is
#: about the journal. A plain entry is from format 1, which kept only words.
EntryKind = Literal[
    "round", "event", "out", "question", "verdict",
    "summary", "notice", "reply", "speech", "amendment", "note", "plain",
]  # fmt: skip


class LogEntry(Struct, omit_defaults=True, gc=False):
    """One thing that was said, with the facts of it. Nothing reads facts out of `text`."""

    kind: EntryKind
    text: str
    #: The same in few words, or "" for a detail. None if `text` is as short as it gets.
    brief: str | None = None
    #: 0 outside a fight, and before its first round.
    round: int = 0
    #: The number of the action that it is part of, or 0.
    action: int = 0
    #: The ids of the units that it is about, and who played each: "" is the autopilot.
    units: tuple[int, ...] = ()
    players: tuple[str, ...] = ()
    #: The names of those whom it says were hit, or for the kind "out" are out.
    victims: tuple[str, ...] = ()
    #: None if it is for the whole table.
    reader: Reader | None = None
    #: For the log alone: the channel heard a summary.
    unspoken: bool = False
    #: For speech: who speaks, or "" for the scene; and their words, without marks or quotes.
    speech: tuple[str, str] | None = None
    #: What the channel hears of it, if that is not `text`. "" if another entry tells it too.
    spoken: str | None = None
    #: For a question: who is to answer first, as it calls them.
    asked: str = ""
    #: A unit that is hurt or out, and the nick of its player.
    hurt: tuple[str, str] | None = None
    #: A hint or bookkeeping, which a log that is read as a story leaves out.
    is_upkeep: bool = False

    @property
    def heard(self) -> str:
        return self.text if self.spoken is None else self.spoken


class Receipt(NamedTuple):
    """Where an entry is stored, so that it can be marked as told."""

    revision: int
    entry: int


class Start(Struct, omit_defaults=True):
    """What a fight can be played again from. Its first revision has one, as does an amendment."""

    #: The fight before its first round, and the version of that JSON.
    fight: Any
    version: int
    #: For an amendment: the action that it went back to, its round, and all that led there.
    action: int = 0
    round: int = 0
    record: Record | None = None


class Revision(Struct, kw_only=True):
    """One accepted line of input, and all that came of it."""

    #: The store gives it one.
    id: int = 0
    channel: str
    time: float = 0
    actor: str = ""
    input: str = ""
    private: bool = False
    #: The number of the channel's fight that it belongs to, or 0.
    fight: int = 0
    start: Start | None = None
    decisions: list[Decision] = []
    dice: list[FiledRoll] = []
    entries: list[LogEntry] = []
    rolls: list[Roll] = []
    #: Those that only a GM may see.
    secret_rolls: list[Roll] = []
    #: Counts the channel's states. A revision that changes nothing has none, and no state.
    serial: int | None = None
    state: bytes | None = None
    #: The fight at the end of each round that it finished, in the version of the one in `state`.
    round_ends: list[Raw] = []
    #: They are stored as versions of their own, and not read back with it.
    things: Things = {}
    #: Another process made it, so it is for the running bot to tell.
    from_outside: bool = False
    #: It is the late result of work that an earlier line began, and is undone with the step before.
    is_sequel: bool = False
    undoable: bool = False
    undone: bool = False
    #: The places in `entries` of those that no server is yet known to have taken.
    untold: list[int] = []

    @property
    def amended_action(self) -> int:
        """The action that it went back to, if it is an amendment. Otherwise 0."""
        return self.start.action if self.start else 0

    @property
    def is_on_record(self) -> bool:
        """Logs and reports leave out what was undone, and the undo too, which quotes it."""
        return not self.undone and (self.undoable or not self.serial)


class Talk(Struct, kw_only=True):
    channel: str
    session: int
    #: The id of the latest revision when it was stored.
    after_revision: int = 0
    #: `account NAME`, or else `nick!user@host`.
    speaker: str
    nick: str
    is_action: bool
    text: str


class Address(NamedTuple):
    """The secret by which a page is reached. Undo never brings back one that was revoked."""

    channel: str
    page: Literal["board", "log", "prep", "hangar"]
    #: A log's session, or the person whose prep page or hangar it is.
    subject: str = ""
    #: "" revokes it.
    token: str = ""
    expires: float = 0


class Forgetting(NamedTuple):
    """Talk to take out of a channel: what is filed under those speakers, and some of one nick's."""

    channel: str
    speakers: list[str]
    nick: str
    #: The end of the speaker that the nick's talk is filed under, or "" for any.
    address: str


class Seal(NamedTuple):
    """Dice that can be checked afterwards."""

    channel: str
    number: int
    #: In hex. It is a secret until the seal is opened.
    seed: str
    #: The seed's SHA-256, as it was announced.
    digest: str
    #: What people stirred in, joined by spaces.
    stirs: str = ""
    thrown: int = 0
    opened: bool = False


class SealedDice(NamedTuple):
    """Those that one line threw under a seal."""

    channel: str
    number: int
    #: The number of the first of them, from 0.
    first: int
    nick: str
    #: The sides and face of each.
    faces: list[tuple[int, int]]


class Change(Struct, kw_only=True):
    """Writes that happen together or not at all."""

    #: A line has one, and another before it for each fight that it finished and left behind.
    revisions: list[Revision] = []
    #: The serials of the revisions that the line takes back, the latest first.
    undoes: list[int] = []
    library: Things = {}
    people: list[Person] = []
    #: By channel and person. "" removes a draft.
    drafts: dict[tuple[str, str], str] = {}
    #: The key of each channel that an admin had us join; None for one that we were told to leave.
    channels: dict[str, str | None] = {}
    addresses: list[Address] = []
    forgetting: list[Forgetting] = []
    #: By channel and speaker: whether their talk is no longer to be stored.
    unlogged: dict[tuple[str, str], bool] = {}
    seal: Seal | None = None
    sealed_dice: SealedDice | None = None

    def touches(self, kind: str) -> bool:
        """Whether it may have changed things of that kind."""
        written = (key.kind for revision in self.revisions for key in revision.things)
        return bool(self.undoes) or kind in written
