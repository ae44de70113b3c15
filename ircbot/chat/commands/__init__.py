"""The bot's own commands, by subject. A usage leads to an operation, or to words of its own."""

from collections.abc import Sequence

from ircbot.chat.plugin import AnyPlugin, Plugin
from ircbot.chat.router import Router


def full_router(plugins: Sequence[AnyPlugin], prefix: str) -> Router:
    """With these commands, and the plugins'."""
    return Router(plugins, prefix, _own_plugin)


def _own_plugin(router: Router) -> Plugin:
    from ircbot.chat.commands.subjects import own_plugin  # A bot that only rolls never pays for it.

    return own_plugin(router)
