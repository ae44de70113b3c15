"""What lasts from one line to the next."""

import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from ircbot.engine.kernel.dice import Dice, RandomDice
from ircbot.engine.kernel.game import AnyGame
from ircbot.store import Store
from ircbot.table.channel_dice import ChannelDice
from ircbot.table.contents.glances import Glances
from ircbot.table.facts import Fact
from ircbot.table.jobs import Jobs
from ircbot.table.luck import LuckCounter
from ircbot.table.people.identities import Identities
from ircbot.table.people.network import Network
from ircbot.table.random_tables.pastes import Pastes

if TYPE_CHECKING:
    from ircbot.simulation.sizing import Sizing

T = TypeVar("T")

_TOKEN_BYTES, _SEED_BYTES = 16, 32
_MOST_REMEMBERED = 500

#: Refuses notation, or gives what rolls it. That gives the total, and the roll in words.
DiceReader = Callable[[str], Callable[[Dice], tuple[int, str]]]


class Recent(dict[object, T]):
    """It forgets what was set longest ago."""

    def __setitem__(self, key: object, value: T) -> None:
        self.pop(key, None)
        super().__setitem__(key, value)
        if len(self) > _MOST_REMEMBERED:
            del self[next(iter(self))]


@dataclass(kw_only=True)
class Services:
    """The defaults are those of a process that is no running bot."""

    store: Store
    games: Mapping[str, AnyGame]
    #: A fact in words, given the nick of whoever did it.
    words_for: Callable[[Fact, str], str]
    network: Network = field(default_factory=Network)
    #: Each channel's own source of dice.
    dice_of: Callable[[str], ChannelDice] = lambda channel: ChannelDice(RandomDice())
    #: Whether a text starts with the name of a command.
    is_command: Callable[[str], bool] = lambda text: False
    #: From the plugin that knows dice notation, if it is on.
    read_dice: DiceReader | None = None
    #: Long work calls this often, where it is safe to let another table's work run.
    checkpoint: Callable[[], None] = lambda: None
    wall_time: Callable[[], float] = time.time
    #: The seconds that a channel's open question has left, or None if no clock runs.
    time_left: Callable[[str], float | None] = lambda channel: None
    #: Account names and `nick!user@host` masks.
    admins: Sequence[str] = ()
    #: Where people reach `ircbot web`.
    web_url: str = ""
    offers_prep: bool = True
    jobs: Jobs = field(default_factory=lambda: Jobs(in_background=False))
    #: How many processes a simulation uses, or None for the machine's cores. With 0 it uses none,
    #: and has no time limit.
    processes: int | None = None
    #: How another process can load each game.
    loaders: Mapping[str, Callable[[], AnyGame]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.identities = Identities(self.store.people(), self.network)
        self.glances = Glances(self.store)
        self.luck = LuckCounter(self.store)
        self.pastes = Pastes(self.wall_time)
        #: What each person last rolled, for `!roll again`.
        self.last_rolls = Recent[str]()
        #: The fight and round in which each unit was last asked whether it meant an order.
        self.doubts = Recent[tuple[int, int]]()
        #: By a digest of the mission with its party.
        self.sizings: Recent[Sizing] = Recent()


def new_token() -> str:
    """The secret part of a page's address."""
    return secrets.token_hex(_TOKEN_BYTES)


def new_seed() -> str:
    """For sealed dice."""
    return secrets.token_hex(_SEED_BYTES)
