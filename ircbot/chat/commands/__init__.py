"""The commands that are always there."""

from collections.abc import Sequence

from ircbot.chat.commands.board import board
from ircbot.chat.commands.help import help_command, what_command
from ircbot.chat.commands.odds import odds_command
from ircbot.chat.plugin import AnyPlugin, Plugin
from ircbot.chat.router import Router


def full_router(plugins: Sequence[AnyPlugin], prefix: str) -> Router:
    """With these commands, and the plugins'."""
    router = Router(plugins, prefix)
    own = (odds_command(router), board, help_command(router), what_command(router))
    router.add_own(Plugin(commands=own))
    return router
