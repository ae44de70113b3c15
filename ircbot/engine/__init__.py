"""What games are written against. It knows nothing of IRC, the store or the time."""

from ircbot.engine.arguments import Arguments, whole_number
from ircbot.engine.chance import open_ended_odds
from ircbot.engine.dice import Dice, Throw
from ircbot.engine.fight import Fight, Rules, Unit
from ircbot.engine.game import Autopilot, Dial, Game, Narrator, Setup, Switch, Topic
from ircbot.engine.names import (
    by_name,
    exact,
    find,
    find_pair,
    find_word,
    matching,
    unknown,
    valid_name,
)
from ircbot.engine.play import Choice, Event, Option, Play, Question, Step
from ircbot.engine.refusal import Misuse, Refusal
from ircbot.engine.rolls import Modifiers, Roll, show_faces, signed
from ircbot.engine.shape import data_file
from ircbot.engine.shelf import FighterSheet, Flaw, Kind, Name, Sheet, Shelf
from ircbot.text import excerpt, fold, keyboard, plural, sentence, series

__all__ = [
    "Arguments",
    "Autopilot",
    "Choice",
    "Dial",
    "Dice",
    "Event",
    "Fight",
    "FighterSheet",
    "Flaw",
    "Game",
    "Kind",
    "Misuse",
    "Modifiers",
    "Name",
    "Narrator",
    "Option",
    "Play",
    "Question",
    "Refusal",
    "Roll",
    "Rules",
    "Setup",
    "Sheet",
    "Shelf",
    "Step",
    "Switch",
    "Throw",
    "Topic",
    "Unit",
    "by_name",
    "data_file",
    "exact",
    "excerpt",
    "find",
    "find_pair",
    "find_word",
    "fold",
    "keyboard",
    "matching",
    "open_ended_odds",
    "plural",
    "sentence",
    "series",
    "show_faces",
    "signed",
    "unknown",
    "valid_name",
    "whole_number",
]
