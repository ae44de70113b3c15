"""The commands that every game shares."""

from ircbot.referee import Plugin, commands_in
from ircbot_plugins.table import (
    answers,
    fights,
    overrides,
    reading,
    seats,
    settings,
    undoing,
    views,
)

PLUGIN = Plugin(
    commands=commands_in(answers, views, reading, seats, fights, settings, overrides, undoing),
    shorthand=answers.bare_answer,
)
