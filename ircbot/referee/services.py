"""What lasts from one line to the next."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ircbot.engine.kernel.dice import Dice
from ircbot.engine.kernel.game import AnyGame
from ircbot.referee.jobs import Jobs
from ircbot.referee.people.identities import Identities
from ircbot.referee.people.network import Network
from ircbot.store import Store

_TOKEN_BYTES = 16


@dataclass(frozen=True, kw_only=True)
class Services:
    store: Store
    network: Network
    identities: Identities
    games: Mapping[str, AnyGame]
    #: Each channel's own source of dice.
    dice_of: Callable[[str], Dice]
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
    #: The name of each game's plugin, by which another process can load it.
    plugin_of: Mapping[str, str]
    #: Each channel's game, or "", so that a plain roll or plain talk needs no query.
    game_ids: dict[str, str] = field(default_factory=dict)
    #: When a GM last gave each table a command.
    gm_seen: dict[str, float] = field(default_factory=dict)
    #: The table that each side channel looks at.
    links: dict[str, str] = field(default_factory=dict)


def new_token() -> str:
    """The secret part of a page's address."""
    return secrets.token_hex(_TOKEN_BYTES)
