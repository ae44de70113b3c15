"""The commands that are always there."""

from collections.abc import Sequence

from ircbot.chat.commands.board import board
from ircbot.chat.commands.help import help_command, what_command
from ircbot.chat.commands.odds import odds_command
from ircbot.chat.plugin import AnyPlugin
from ircbot.chat.router import Router


def full_router(plugins: Sequence[AnyPlugin], prefix: str) -> Router:
    """With these commands, and the plugins'."""
    router = Router(plugins, prefix)
    router.add_common((odds_command(router), board, help_command(router), what_command(router)))
    return router
