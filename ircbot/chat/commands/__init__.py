"""The bot's own commands, by subject."""

from collections.abc import Sequence
from importlib import import_module

from ircbot.chat.command import commands_in
from ircbot.chat.commands.answers import bare_answer
from ircbot.chat.commands.help import help_command, what_command
from ircbot.chat.commands.odds import odds_command
from ircbot.chat.plugin import AnyPlugin, Plugin
from ircbot.chat.router import Router

_ANYWHERE = "admin board macros counters random_tables inline fairness"
_WITH_A_GAME = """answers views reading seats fights settings rulings undoing secrets scanning
    scenes amending sessions journal recap awards workbench by_post prep salvage missions goals
    simulating"""


def full_router(plugins: Sequence[AnyPlugin], prefix: str) -> Router:
    """With these commands, and the plugins'."""
    router = Router(plugins, prefix)
    names = f"{_WITH_A_GAME if router.games else ''} {_ANYWHERE}".split()
    modules = (import_module(f"{__name__}.{name}") for name in names)
    own = (odds_command(router), help_command(router), what_command(router))
    router.add_own(Plugin(commands=(*commands_in(*modules), *own), shorthand=bare_answer))
    return router
