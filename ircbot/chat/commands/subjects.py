"""The bot's own commands, by subject. A usage leads to an operation, or to words of its own."""

from collections.abc import Sequence

from ircbot.chat.call import Call
from ircbot.chat.commands import (
    answers,
    channels,
    counters,
    extras,
    fights,
    journal,
    lobby,
    missions,
    rulings,
    salvage,
    scenes,
    seats,
    secrets,
    settings,
    shopping,
    simulating,
    views,
    workbench,
)
from ircbot.chat.commands.help import commands_command, help_command, what_command
from ircbot.chat.commands.odds import odds_command
from ircbot.chat.plugin import AnyPlugin, Plugin
from ircbot.chat.router import Router

_SUBJECTS = (
    lobby,
    answers,
    views,
    seats,
    fights,
    settings,
    rulings,
    secrets,
    scenes,
    journal,
    shopping,
    workbench,
    salvage,
    missions,
    simulating,
    counters,
    extras,
    channels,
)


def full_router(plugins: Sequence[AnyPlugin], prefix: str) -> Router:
    """With these commands, and the plugins'. With no game installed, a channel has only dice."""
    router = Router(plugins, prefix)
    own = [one for subject in _SUBJECTS for one in subject.COMMANDS]
    own += (
        odds_command(router),
        help_command(router),
        commands_command(router),
        what_command(router),
    )
    usable = (
        one for one in own if router.games or (one.sheetless and one.name not in ("game", "start"))
    )
    router.add_own(Plugin(commands=tuple(usable), shorthand=_bare_answer))
    return router


def _bare_answer(call: Call, text: str) -> str | None:
    return answers.bare_answer(call, text) or lobby.bare_ballot(call, text)
