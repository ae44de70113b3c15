"""The commands that every game shares."""

from ircbot.referee import Call, Plugin, commands_in
from ircbot_plugins.table import answers, fights, overrides, seats, settings, undoing, views
from ircbot_plugins.table.guesses import correct_guess


def _shorthand(call: Call, text: str) -> str | None:
    if not (answer := answers.bare_answer(call, text)):
        correct_guess(call, text)
    return answer


PLUGIN = Plugin(
    commands=commands_in(answers, views, seats, fights, settings, overrides, undoing),
    shorthand=_shorthand,
)
