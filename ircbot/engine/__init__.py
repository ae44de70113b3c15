"""What games are written against. It knows nothing of IRC, the store or the time."""

from ircbot.engine.arguments import Arguments, whole_number
from ircbot.engine.chance import open_ended_odds, pool_odds
from ircbot.engine.dice import Dice, Throw
from ircbot.engine.fight import Boost, Fight, Rules, Unit
from ircbot.engine.game import Autopilot, Dial, Game, Narrator, Setup, Switch, Topic
from ircbot.engine.grid import (
    GridFight,
    GridUnit,
    Moved,
    Square,
    check_rows,
    distance,
    move,
    square_name,
)
from ircbot.engine.names import (
    by_name,
    exact,
    find,
    find_pair,
    find_word,
    matching,
    near_miss,
    unknown,
    valid_name,
)
from ircbot.engine.play import Choice, Event, Option, Play, Question, Step
from ircbot.engine.refusal import Misuse, Refusal
from ircbot.engine.rolls import Modifiers, Roll, initiative_order, show_faces, signed
from ircbot.engine.shape import data_file, read_fields
from ircbot.engine.shelf import FighterSheet, Flaw, Kind, Name, Sheet, Shelf
from ircbot.engine.turns import (
    TakeTurn,
    TurnUnit,
    check_may_move,
    join_order,
    open_turn,
    queue_action,
    read_attack,
    roll_off,
)
from ircbot.text import excerpt, fold, keyboard, plural, sentence, series

__all__ = [
    "Arguments", "Autopilot", "Boost", "Choice", "Dial", "Dice", "Event", "Fight", "FighterSheet",
    "Flaw", "Game", "GridFight", "GridUnit", "Kind", "Misuse", "Modifiers", "Moved", "Name",
    "Narrator", "Option", "Play", "Question", "Refusal", "Roll", "Rules", "Setup", "Sheet", "Shelf",
    "Square", "Step", "Switch", "TakeTurn", "Throw", "Topic", "TurnUnit", "Unit", "by_name",
    "check_may_move", "check_rows", "data_file", "distance", "exact", "excerpt", "find",
    "find_pair", "find_word", "fold", "initiative_order", "join_order", "keyboard", "matching",
    "move", "near_miss", "open_ended_odds", "open_turn", "plural", "pool_odds", "queue_action",
    "read_attack", "read_fields", "roll_off", "sentence", "series", "show_faces", "signed",
    "square_name", "unknown", "valid_name", "whole_number",
]  # fmt: skip
