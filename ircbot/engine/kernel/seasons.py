"""What a game supplies so that the bot can deal seasons of jobs for it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Seasons:
    #: Its TOML files are read on first use, and laid over what all games share.
    folder: Traversable
    #: Words for a fighter's past, such as a lifepath or a class. Events are cast by them.
    past: Callable[[Any], Iterable[str]] = lambda fighter: ()
    #: Every word that `past` can give, so that a slip in an event is found.
    pasts: tuple[str, ...] = ()
