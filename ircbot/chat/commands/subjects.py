"""All of the bot's own commands, as one plugin."""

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
    seasons,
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
from ircbot.chat.plugin import Plugin
from ircbot.chat.router import Router

_SUBJECTS = (
    lobby,
    seasons,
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


def own_plugin(router: Router) -> Plugin:
    """With no game installed, a channel has only dice."""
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
    return Plugin(commands=tuple(usable), shorthand=_bare_answer)


def _bare_answer(call: Call, text: str) -> str | None:
    return answers.bare_answer(call, text) or lobby.bare_ballot(call, text)
