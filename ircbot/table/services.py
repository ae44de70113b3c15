"""What lasts from one line to the next."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ircbot.engine.kernel.game import AnyGame
from ircbot.store import Store
from ircbot.table.channel_dice import ChannelDice
from ircbot.table.contents.glances import Glances
from ircbot.table.facts import Fact
from ircbot.table.jobs import Jobs
from ircbot.table.luck import LuckCounter
from ircbot.table.people.identities import Identities
from ircbot.table.people.network import Network

_TOKEN_BYTES, _SEED_BYTES = 16, 32
_MOST_REMEMBERED = 500


class Recent(dict[object, str]):
    """It forgets what was set longest ago."""

    def __setitem__(self, key: object, value: str) -> None:
        self.pop(key, None)
        super().__setitem__(key, value)
        if len(self) > _MOST_REMEMBERED:
            del self[next(iter(self))]


@dataclass(frozen=True, kw_only=True)
class Services:
    store: Store
    network: Network
    identities: Identities
    glances: Glances
    games: Mapping[str, AnyGame]
    #: Each channel's own source of dice.
    dice_of: Callable[[str], ChannelDice]
    luck: LuckCounter
    #: A fact in words, given the nick of whoever did it.
    words_for: Callable[[Fact, str], str]
    #: Whether a text starts with the name of a command.
    is_command: Callable[[str], bool]
    #: Long work calls this often, where it is safe to let another table's work run.
    checkpoint: Callable[[], None]
    wall_time: Callable[[], float]
    #: Account names and `nick!user@host` masks.
    admins: Sequence[str]
    #: Where people reach `ircbot web`.
    web_url: str
    offers_prep: bool
    jobs: Jobs
    #: How many processes a simulation uses, or None for the machine's cores. With 0 it uses none,
    #: and has no time limit.
    processes: int | None
    #: How another process can load each game.
    loaders: Mapping[str, Callable[[], AnyGame]]
    #: What each person last rolled, for `!roll again`.
    last_rolls: Recent = field(default_factory=Recent)


def new_token() -> str:
    """The secret part of a page's address."""
    return secrets.token_hex(_TOKEN_BYTES)


def new_seed() -> str:
    """For sealed dice."""
    return secrets.token_hex(_SEED_BYTES)
