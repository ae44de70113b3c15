"""A channel's state. Every revision that changes it stores all of it."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct, field

from ircbot.campaign.outcome import Progress
from ircbot.campaign.wear import Damage
from ircbot.engine import Fight, Rules, Unit
from ircbot.engine.kernel.decisions import Record
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.refusal import GameFault
from ircbot.engine.stored import read_agenda, step_types
from ircbot.store import versions
from ircbot.store.errors import explained
from ircbot.table.contents.lobby import Lobby
from ircbot.table.contents.upgrades import UPGRADES
from ircbot.table.visibility import Viewer
from ircbot.text import fold

DEFAULT_CLOCK = 600


class Preferences(Struct, omit_defaults=True):
    #: The autopilot answers every topic.
    auto: bool = False
    #: Names by topic, best first.
    answers: dict[str, list[str]] = {}


class Seat(Struct, frozen=True, omit_defaults=True):
    """Who answers for a unit."""

    person: str = ""
    #: True puts a seated unit on autopilot; False gives an unseated one to the GM.
    autopilot: bool | None = None
    #: The GM runs the numbered copies of this sheet.
    gm_runs_copies: bool = False
    preferences: Preferences | None = None


_EMPTY_SEAT = Seat()


class Campaign(Progress):
    """What a channel keeps for one game. Seats go by folded names, and the rest by sheets' ids."""

    #: The seat that was taken last comes last.
    seats: dict[str, Seat] = {}
    #: The person whose sheet it is, by `kind/id`.
    owners: dict[str, str] = {}
    wear: dict[str, Damage] = {}
    rules: Rules = {}
    notes: dict[str, str] = {}
    #: With no GM: how many steps easier its missions are, after defeats.
    easing: int = 0

    def seat(self, name: str) -> Seat:
        return self.seats.get(fold(name), _EMPTY_SEAT)

    def change_seat(self, name: str, **changes: Any) -> None:
        seat = self.seats[fold(name)] = msgspec.structs.replace(self.seat(name), **changes)
        if seat == _EMPTY_SEAT:
            del self.seats[fold(name)]

    def sit(self, name: str, person: str) -> None:
        """A newcomer to the seat does not inherit its standing answers."""
        old = self.seats.pop(fold(name), _EMPTY_SEAT)
        preferences = old.preferences if old.person == person else None
        self.seats[fold(name)] = Seat(person, None, old.gm_runs_copies, preferences)

    def vacate(self, name: str) -> None:
        """Standing answers go too, or a player could leave the autopilot bad ones in secret."""
        if self.seat(name).person:
            self.change_seat(name, person="", preferences=None)

    def seats_of(self, person: str) -> list[str]:
        return [name for name, seat in self.seats.items() if seat.person == person]

    def players(self) -> list[str]:
        """Those who have a seat, in the order in which they sat down."""
        return list(dict.fromkeys(seat.person for seat in self.seats.values() if seat.person))

    def preferences_of(self, unit: Unit) -> Preferences:
        """Copies that nobody plays start on auto, or a GM's squad would be all questions."""
        seat = self.seat(unit.name)
        return seat.preferences or Preferences(auto=unit.copy and not seat.person)


class StoredFight(Struct, omit_defaults=True):
    number: int
    running: bool
    #: The units that keep their damage.
    machines: list[int] = []
    #: Once it is over, the person who played each unit at the end.
    players: dict[int, str] = {}
    round: int = 0
    version: int = 0
    body: msgspec.Raw = msgspec.Raw(b"null")
    #: What an amendment has yet to play forward, while a question that it raised is open.
    pending: Record | None = None
    #: What its ending gave is not on record, and so cannot be taken back.
    is_final: bool = False
    #: With nobody playing, it waits for the GM to type `!playout`.
    held: bool = False
    #: The folded names of the open question's options, and the person who is asked.
    menu: list[str] = []
    menu_for: str = ""
    #: Its mission is one of a season's offers, whose name is no secret.
    is_job: bool = False
    #: For the recap: whose attack put each unit out, and in words what its ending changed.
    fell_to: dict[int, int] = {}
    changed: str = ""

    def open(self, game: AnyGame) -> Fight[Any]:
        try:
            fight: Fight[Any] = versions.read(self.body, game.fight, self.version, game.upgrades)
            fight.agenda = read_agenda(game, fight.agenda)
        except (msgspec.ValidationError, TypeError) as error:
            # The store's checksum has held, so this is no damage.
            hint = "Is every step in `steps`, and has each change to a field an upgrade?"
            raise GameFault(game.id, f"It cannot read its own fight: {error}. {hint}") from error
        return fight

    def write_checked(self, game: AnyGame, fight: Fight[Any]) -> None:
        """For a fight that is to be committed, which must never be one that cannot be read."""
        for step in fight.agenda:
            if type(step) not in step_types(game):
                raise GameFault(game.id, f"Its step {type(step).__name__} is not in `steps`.")
        try:
            self.write(game, fight)
        except TypeError as error:
            raise GameFault(game.id, f"Its fight is not plain data: {error}.") from error
        self.open(game)

    def write(self, game: AnyGame, fight: Fight[Any]) -> None:
        self.running, self.round = not fight.over, fight.round
        self.version = versions.current(game.upgrades)
        self.body = msgspec.Raw(msgspec.json.encode(fight))


class Wait(Struct):
    """Since when a question has been open, for a clock that must outlast the process."""

    question: str
    since: float


class Table(Struct, omit_defaults=True):
    game: str = ""
    #: The first has the chair, and the rest are co-GMs.
    gms: list[str] = []
    campaigns: dict[str, Campaign] = {}
    #: Seconds that a person has to answer, or 0 for as long as they like.
    clock: int = DEFAULT_CLOCK
    #: The same, for those who have a clock of their own.
    own_clocks: dict[str, int] = {}
    clock_paused: bool = False
    wait: Wait | None = None
    #: Seconds that the GM has added, for the one question that is its key.
    extra_time: dict[str, int] = {}
    #: A fight is told in few words.
    brief: bool = False
    #: Dice in talk are rolled.
    inline: bool = False
    #: Those whose clock ran out, with the serial of the state in which it did.
    away: dict[str, int] = {}
    #: The latest fight. It stays once it is over.
    fight: StoredFight | None = None
    lobby: Lobby = field(default_factory=Lobby)

    @property
    def runs_itself(self) -> bool:
        """It has a game, and no GM."""
        return bool(self.game) and not self.gms

    @property
    def campaign(self) -> Campaign:
        return self.campaigns[self.game]

    @property
    def fighting(self) -> bool:
        return self.fight is not None and self.fight.running

    def clock_for(self, person: str) -> int:
        return self.own_clocks.get(person, self.clock)

    def people(self) -> set[str]:
        """The GMs, and those who have a seat."""
        return {*self.gms, *self.campaign.players()}

    def viewer(self, person: str) -> Viewer:
        return Viewer(person, person in self.gms, frozenset(self.campaign.seats_of(person)))

    def player_of(self, unit: Unit) -> str | None:
        """The person who gives the unit its orders, or None for the autopilot."""
        seat = self.campaign.seat(unit.name)
        automatic = seat.autopilot
        if automatic is None and not seat.person and unit.copy:
            automatic = not self.campaign.seat(unit.sheet).gm_runs_copies
        if automatic:
            return None
        return seat.person or (self.gms[0] if self.gms and automatic is False else None)

    def encode(self) -> bytes:
        return msgspec.json.encode((versions.current(UPGRADES), self))


def decode_table(state: bytes | None, games: Mapping[str, AnyGame] | None = None) -> Table:
    """With `games`, a running fight of an earlier version is brought up to date too."""
    if state is None:
        return Table()
    with explained():
        version, body = msgspec.json.decode(state, type=tuple[int, msgspec.Raw])
    table = versions.decode(body, Table, version, UPGRADES)
    game, fight = (games or {}).get(table.game), table.fight
    if game and fight and fight.running and fight.version < versions.current(game.upgrades):
        fight.write(game, fight.open(game))
    return table
