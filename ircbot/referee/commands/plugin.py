"""What a plugin exports."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from ircbot.engine.kernel.game import AnyGame, Game
from ircbot.referee.commands.call import Call
from ircbot.referee.commands.command import Command, Handler


@dataclass(frozen=True, kw_only=True)
class Plugin:
    commands: tuple[Command, ...] = ()
    #: With a game, the commands work where that game is played.
    game: AnyGame | None = None
    #: Other plugins, which are loaded with this one. A game always has `table`.
    requires: tuple[str, ...] = ()
    #: Sees private lines, bare numbers and unknown commands, and returns the command meant.
    shorthand: Callable[[Call, str], str | None] | None = None
    #: What `!odds` answers for each command that needs no fight, and under "vs" for `3 vs 2`.
    odds: Mapping[str, Handler] = field(default_factory=dict)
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


def games_of(plugins: Iterable[Plugin]) -> dict[str, AnyGame]:
    return {plugin.game.id: plugin.game for plugin in plugins if plugin.game}
