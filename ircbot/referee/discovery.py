"""Finds and loads the plugins."""

import importlib
import pkgutil
from collections.abc import Sequence

from ircbot.engine.parsing.names import unknown
from ircbot.engine.refusal import Refusal
from ircbot.referee.commands.plugin import Plugin

_PACKAGE = "ircbot_plugins"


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


def _load(name: str) -> Plugin:
    try:
        plugin: Plugin = importlib.import_module(f"{_PACKAGE}.{name}").PLUGIN
    except Exception as error:
        raise Refusal(f"The plugin {name} failed to load: {error!r}") from error
    return plugin
