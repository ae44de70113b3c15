"""What a plugin exports, and how plugins are found."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import TYPE_CHECKING

from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.parsing.arguments import Arguments
from ircbot.engine.parsing.names import unknown
from ircbot.engine.refusal import Refusal

if TYPE_CHECKING:
    from ircbot.referee.call import Call

Handler = Callable[["Call", Arguments], str | None]

_PACKAGE = "ircbot_plugins"


@dataclass(frozen=True, kw_only=True)
class Command:
    name: str
    #: What it returns is said in reply.
    run: Handler
    #: Its arguments, such as `[TARGET] [aim N]`.
    usage: str
    summary: str
    #: Arguments that work, as the tests prove.
    example: str
    aliases: tuple[str, ...]
    #: The heading under which `!help` lists it.
    group: str
    #: A game's command that also works in a channel with no game.
    sheetless: bool


@dataclass(frozen=True, kw_only=True)
class Plugin:
    commands: tuple[Command, ...] = ()
    #: With a game, the commands work where that game is played.
    game: AnyGame | None = None
    #: Other plugins, which are loaded with this one.
    requires: tuple[str, ...] = ()
    #: Sees private lines, bare numbers and unknown commands, and returns the command meant.
    shorthand: Callable[["Call", str], str | None] | None = None
    #: What `!odds` answers for each command that needs no fight, and under "vs" for `3 vs 2`.
    odds: Mapping[str, Handler] = field(default_factory=dict)
    #: Its place among the games. The first is the default for rolls that need no sheet.
    rank: int = 100


def command(
    syntax: str,
    *,
    group: str,
    example: str = "",
    aliases: tuple[str, ...] = (),
    sheetless: bool = False,
) -> Callable[[Handler], Command]:
    """Makes a command of a function. `syntax` is its name and usage; its docstring is its help."""
    name, _, usage = syntax.partition(" ")
    return lambda run: Command(
        name=name,
        run=run,
        usage=usage,
        summary=" ".join((inspect.getdoc(run) or "").split()),
        example=example,
        aliases=aliases,
        group=group,
        sheetless=sheetless,
    )


def commands_in(*modules: ModuleType) -> tuple[Command, ...]:
    found = (value for module in modules for value in vars(module).values())
    return tuple(dict.fromkeys(value for value in found if isinstance(value, Command)))


def load_plugins(names: Sequence[str] = ()) -> list[Plugin]:
    """The named plugins and what they require, or else all that are installed."""
    package = importlib.import_module(_PACKAGE)
    installed = [module.name for module in pkgutil.iter_modules(package.__path__)]
    wanted, loaded = list(names or installed), {}
    for name in wanted:
        if name not in installed:
            raise Refusal(unknown(name, installed, "plugin"))
        if name not in loaded:
            loaded[name] = _load(name)
            wanted += loaded[name].requires
    return sorted(loaded.values(), key=lambda plugin: plugin.rank)


def games_of(plugins: Iterable[Plugin]) -> dict[str, AnyGame]:
    return {plugin.game.id: plugin.game for plugin in plugins if plugin.game}


def _load(name: str) -> Plugin:
    try:
        plugin: Plugin = importlib.import_module(f"{_PACKAGE}.{name}").PLUGIN
    except Exception as error:
        raise Refusal(f"The plugin {name} failed to load: {error!r}") from error
    return plugin
