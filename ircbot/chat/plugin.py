"""What a plugin exports."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from importlib import import_module

from ircbot.chat.call import Call
from ircbot.chat.command import Command, Handler
from ircbot.engine.kernel.game import AnyGame, Game
from ircbot.table.services import DiceReader


@dataclass(frozen=True, kw_only=True)
class Plugin:
    commands: tuple[Command, ...] = ()
    #: With a game, the commands work where that game is played.
    game: AnyGame | None = None
    #: Other plugins, which are loaded with this one.
    requires: tuple[str, ...] = ()
    #: Sees private lines, bare numbers and unknown commands, and returns the command meant.
    shorthand: Callable[[Call, str], str | None] | None = None
    #: What `!odds` answers for each command that needs no fight, and under "vs" for `3 vs 2`.
    odds: Mapping[str, Handler] = field(default_factory=dict)
    #: Reads the `[[d4]]` in a random table's entry.
    read_dice: DiceReader | None = None
    #: Its place among the games. The first is the default for rolls that need no sheet.
    rank: int = 100
    #: What it is installed as. The bot fills this in.
    name: str = ""

    def __post_init__(self) -> None:
        """A mistake is then a failure of this plugin's import, and no other plugin suffers."""
        commands = tuple(self.commands) if isinstance(self.commands, Iterable) else None
        if commands is None or isinstance(self.requires, str):
            raise TypeError(
                "`commands` and `requires` are tuples, and a tuple of one needs a comma"
            )
        if wrong := [one for one in commands if not isinstance(one, Command)]:
            name = getattr(wrong[0], "__name__", wrong[0])
            raise TypeError(f"{name} is in `commands` and is no Command. Call it, or decorate it")
        if self.game is not None and not isinstance(self.game, Game):
            raise TypeError("`game` is no Game")
        object.__setattr__(self, "commands", commands)

    @property
    def game_id(self) -> str:
        return self.game.id if self.game else ""

    @property
    def words(self) -> tuple[str, ...]:
        """Its commands' names and aliases."""
        return tuple(word for command in self.commands for word in command.words)

    def has_odds_for(self, name: str) -> bool:
        return name in self.odds


@dataclass(frozen=True, kw_only=True)
class DeferredPlugin:
    """One of ours, which takes no memory until a table uses it. It is read as a `Plugin` is."""

    #: Where its `PLUGIN` is.
    module: str
    #: Its `words`, with spaces between. A test keeps the list true.
    listed: str
    game_id: str = ""
    requires: tuple[str, ...] = ()
    rank: int = Plugin.rank
    name: str = ""

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(self.listed.split())

    @property
    def commands(self) -> tuple[Command, ...]:
        return self._loaded.commands

    @property
    def game(self) -> AnyGame | None:
        return self._loaded.game if self.game_id else None

    @property
    def shorthand(self) -> Callable[[Call, str], str | None] | None:
        """Only a game may have one, or every stray line would load the plugin."""
        return self._loaded.shorthand if self.game_id else None

    @property
    def odds(self) -> Mapping[str, Handler]:
        return self._loaded.odds if self.game_id else {}

    def has_odds_for(self, name: str) -> bool:
        return name in ("vs", *self.words) and name in self.odds

    @property
    def _loaded(self) -> Plugin:
        plugin: Plugin = import_module(self.module).PLUGIN
        return plugin


AnyPlugin = Plugin | DeferredPlugin


class Games(Mapping[str, AnyGame]):
    """The plugins' games by id. Listing the ids loads none."""

    def __init__(self, plugins: Iterable[AnyPlugin]) -> None:
        self._plugins = {plugin.game_id: plugin for plugin in plugins if plugin.game_id}
        self._loaded: dict[str, AnyGame] = {}

    def __getitem__(self, game_id: str) -> AnyGame:
        if game_id not in self._loaded and (game := self._plugins[game_id].game):
            self._loaded[game_id] = game
        return self._loaded[game_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._plugins)

    def __len__(self) -> int:
        return len(self._plugins)


def games_of(plugins: Iterable[AnyPlugin]) -> dict[str, AnyGame]:
    return dict(Games(plugins))
