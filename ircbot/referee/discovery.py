"""Finds and loads the plugins. One that is at fault is named, and never stops the others."""

import importlib
import logging
import pkgutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from importlib.metadata import EntryPoint, entry_points
from typing import NamedTuple

from ircbot.chat.plugin import AnyPlugin, Games, Plugin
from ircbot.chat.router import is_typeable
from ircbot.engine import Refusal, unknown
from ircbot.engine.kernel.game import AnyGame

GROUP = "ircbot.plugins"
_PACKAGE = "ircbot_plugins"
_DISTRIBUTION = "mecha-ircbot"
_log = logging.getLogger(__name__)


class Problem(NamedTuple):
    plugin: str
    #: The rest of a sentence that starts with the plugin's name.
    cause: str

    def __str__(self) -> str:
        return f"The plugin {self.plugin} {self.cause}"


def load_plugins(
    names: Sequence[str] = (), warn: Callable[[Problem], None] = _log.warning
) -> list[AnyPlugin]:
    """The named plugins and what they require, or else all that are installed."""
    installed = _installed(warn)
    for name in names:
        if name not in installed:
            raise Refusal(unknown(name, installed, "plugin"))
    wanted, loaded = list(names or installed), dict[str, AnyPlugin | None]()
    for name in wanted:
        if name not in loaded:
            plugin = loaded[name] = _load(installed[name], warn)
            wanted += filter(installed.__contains__, plugin.requires if plugin else ())
    # Of two games with one id, the one that was found first is kept, and ours are found first.
    plugins: list[AnyPlugin] = []
    for plugin in filter(None, map(loaded.get, installed)):
        if cause := _unusable(plugin, plugins, loaded):
            warn(Problem(plugin.name, f"is left out: {cause}"))
            continue
        for cause in _command_faults(plugin, plugins) if isinstance(plugin, Plugin) else ():
            warn(Problem(plugin.name, cause))
        plugins.append(plugin)
    return sorted(plugins, key=lambda plugin: plugin.rank if plugin.game_id else Plugin.rank)


@cache
def load_game(plugin: str, game: str) -> AnyGame:
    """For a worker process. Its parent has already told of any problem."""
    return Games(load_plugins([plugin], warn=lambda problem: None))[game]


def loaders_of(plugins: Sequence[AnyPlugin]) -> dict[str, Callable[[], AnyGame]]:
    return {one.game_id: partial(load_game, one.name, one.game_id) for one in plugins}


def _installed(warn: Callable[[Problem], None]) -> dict[str, EntryPoint]:
    declared = entry_points(group=GROUP)
    ours = [point for point in declared if point.dist and point.dist.name == _DISTRIBUTION]
    found: dict[str, EntryPoint] = {}
    for point in (*ours, *_in_folders(warn), *declared):
        first = found.setdefault(point.name.lower(), point)
        if first.value != point.value:
            warn(
                Problem(
                    point.name, f"from {point.module} is left out: {first.module} has that name."
                )
            )
    return found


def _in_folders(warn: Callable[[Problem], None]) -> Iterator[EntryPoint]:
    try:
        package = importlib.import_module(_PACKAGE)
    except Exception as error:
        warn(Problem(_PACKAGE, f"failed to load, and its whole folder with it: {error!r}"))
        return
    # Another folder's `__init__.py` may be the one that Python found, and would hide the rest.
    package.__path__ = pkgutil.extend_path(list(package.__path__), _PACKAGE)
    folders: dict[str, str] = {}
    for folder in package.__path__:
        for module in pkgutil.iter_modules([folder]):
            if (first := folders.setdefault(module.name, folder)) != folder:
                warn(
                    Problem(module.name, f"in {folder} is left out: {first} has one of that name.")
                )
            yield EntryPoint(module.name, f"{_PACKAGE}.{module.name}:PLUGIN", GROUP)


def _load(point: EntryPoint, warn: Callable[[Problem], None]) -> AnyPlugin | None:
    name = point.name.lower()
    try:
        plugin = point.load()
    except (Exception, SystemExit) as error:
        warn(Problem(name, f"failed to load, and is left out: {type(error).__name__}: {error}"))
        return None
    if not isinstance(plugin, AnyPlugin):
        warn(Problem(name, f"is left out: {point.value} is not a Plugin."))
        return None
    return replace(plugin, name=name)


def _unusable(
    plugin: AnyPlugin, earlier: list[AnyPlugin], loaded: dict[str, AnyPlugin | None]
) -> str:
    for name in plugin.requires:
        if not loaded.get(name):
            return (
                f"it requires {name}, which is {'broken' if name in loaded else 'not installed'}."
            )
    for other in earlier:
        if plugin.game_id and plugin.game_id.lower() == other.game_id.lower():
            return f"the plugin {other.name} already has a game with the id {other.game_id}."
    return ""


def _command_faults(plugin: Plugin, earlier: list[AnyPlugin]) -> Iterator[str]:
    seen: set[str] = set()
    for word in (word for command in dict.fromkeys(plugin.commands) for word in command.words):
        holders = [other for other in earlier if word in other.words]
        if not is_typeable(word):
            yield f"has a command !{word} that cannot be typed. Use only the letters a to z."
        elif word in seen:
            yield f"has two commands !{word}. Rename one."
        elif holders and not plugin.game_id:
            yield f"has a command !{word}, and so has the plugin {holders[0].name}. Rename it."
        seen.add(word)
