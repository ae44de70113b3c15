"""What goes into the store and comes out of it, as plain data."""

from datetime import UTC, date, datetime
from typing import Any, Literal, NamedTuple

from msgspec import Raw, Struct

from ircbot.engine.kernel.decisions import Decision, Record
from ircbot.engine.kernel.filing import FiledRoll
from ircbot.engine.kernel.rolls import Roll
from ircbot.text import quoted


class SheetKey(NamedTuple):
    #: The channel that owns the sheet, or "" for the library.
    channel: str
    game: str
    kind: str
    folded_name: str


class StoredSheet(Struct, frozen=True):
    key: SheetKey
    version: int
    body: str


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
    #: Each sheet that it wrote, with what was there before.
    sheets: list[tuple[StoredSheet, StoredSheet | None]] = []
    deleted_sheets: list[StoredSheet] = []
    undoable: bool = False
    undone: bool = False
    #: The places in `entries` of those that no server is yet known to have taken.
    untold: list[int] = []

    @property
    def is_on_record(self) -> bool:
        """Logs and reports leave out what was undone, and the undo too, which quotes it."""
        return not self.undone and (self.undoable or not self.serial)


class Session(Struct, kw_only=True):
    """An announced stretch of play, during which a channel's talk is stored."""

    channel: str
    number: int
    title: str
    started: float
    #: The number of the fight that was on, or else of the next.
    first_fight: int
    #: It holds the revisions with ids above the first, up to the last. That is None until it ends.
    after_revision: int
    last_revision: int | None = None
    #: The secret in the address of its log.
    token: str | None = None

    @property
    def is_open(self) -> bool:
        return self.last_revision is None

    @property
    def date(self) -> date:
        return datetime.fromtimestamp(self.started, UTC).date()

    @property
    def name(self) -> str:
        return f"Session {self.number}" + (f", {quoted(self.title)}" if self.title else "")


class Talk(Struct, kw_only=True):
    channel: str
    session: int
    #: The id of the latest revision when it was stored.
    after_revision: int = 0
    #: A person's id, or for a stranger their account or `user@host`.
    speaker: str
    nick: str
    is_action: bool
    text: str


class Note(Struct, kw_only=True):
    channel: str
    #: Secret notes are numbered apart, so that no gap shows that there are any.
    secret: bool
    number: int
    #: The latest session when it was written, or 0.
    session: int
    person: str
    nick: str
    text: str
    #: The serials of the revisions that wrote and removed it, which `!undo` goes by.
    written: int
    removed: int | None = None


class Deed(Struct, kw_only=True):
    """One line of a fighter's history. Those before a "deleted" were another's of that name."""

    channel: str
    game: str
    folded_name: str
    kind: Literal["won", "lost", "drawn", "award", "deleted"]
    #: That of the revision which added it, for `!undo`.
    serial: int
    #: For an award: the latest session, or 0.
    session: int = 0
    fight: int = 0
    kills: int = 0
    #: An award in words.
    text: str = ""


class PrepPass(NamedTuple):
    """What lets one GM use the prep page of one channel."""

    channel: str
    person: str
    #: The secret in its address. "" takes the pass away.
    token: str = ""
    expires: float = 0


class SavedKey(NamedTuple):
    """Of a line of text that someone keeps in a channel."""

    channel: str
    kind: Literal["macro", "table"]
    #: "" for one that is the channel's.
    person: str
    name: str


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
    #: The serial of the revision that the line takes back.
    undoes: int | None = None
    #: None removes a sheet.
    sheets: dict[SheetKey, StoredSheet | None] = {}
    people: list[Person] = []
    #: By channel and person. "" removes a draft.
    drafts: dict[tuple[str, str], str] = {}
    #: The key of each channel that an admin had us join; None for one that we were told to leave.
    channels: dict[str, str | None] = {}
    #: The secret in the address of each channel's board. "" closes a board.
    boards: dict[str, str] = {}
    sessions: list[Session] = []
    notes: list[Note] = []
    deeds: list[Deed] = []
    prep_passes: list[PrepPass] = []
    #: The table that each side channel looks at. "" unlinks it.
    links: dict[str, str] = {}
    #: By channel and speaker. True removes their talk and stores no more; False stores it again.
    unlogged: dict[tuple[str, str], bool] = {}
    #: "" removes one.
    saved: dict[SavedKey, str] = {}
    seal: Seal | None = None
    sealed_dice: SealedDice | None = None
