"""What games are written against. It knows nothing of IRC, the store or the time."""

from ircbot.engine import picture
from ircbot.engine.kernel.awards import Award
from ircbot.engine.kernel.bosses import has_big_attack, use_big_attack
from ircbot.engine.kernel.chance import (
    NEGLIGIBLE,
    Odds,
    breakdown,
    chance_of,
    contest,
    mean,
    open_ended_odds,
    outcomes,
    percent,
    pool_odds,
    regroup,
    shifted,
)
from ircbot.engine.kernel.checks import Checks
from ircbot.engine.kernel.dice import Dice, Throw
from ircbot.engine.kernel.edge import EDGE_ON_DAMAGE, edge_factor, edge_on_rolls
from ircbot.engine.kernel.fight import Boost, Fight, Unit
from ircbot.engine.kernel.flourishes import Flourishes
from ircbot.engine.kernel.game import Autopilot, Forecaster, Game, Ground, Narrator
from ircbot.engine.kernel.goals import Intent, intent_of, players_intent
from ircbot.engine.kernel.health import MAIMED, health_in_words
from ircbot.engine.kernel.orders import Order
from ircbot.engine.kernel.play import Choice, Event, Option, Play, Question, Step
from ircbot.engine.kernel.rolls import Modifiers, Roll, initiative_order, show_faces, signed
from ircbot.engine.kernel.salvage import Piece, Salvage, salvaged_worth
from ircbot.engine.kernel.seasons import Seasons
from ircbot.engine.kernel.settings import EditableFigure, Setup, Switch, Topic, actions_figure
from ircbot.engine.kernel.workshop import Ware, Workshop, either, one_of
from ircbot.engine.kits.bearings import Bearings
from ircbot.engine.kits.grid import GridFight, GridUnit, Moved, move
from ircbot.engine.kits.guarding import Guard, guard_of, stepping_in, target_or_guard
from ircbot.engine.kits.maps import MAP_GROUND, GridMap, MapFight, map_kind
from ircbot.engine.kits.naming import as_called
from ircbot.engine.kits.positioning import FURTHEST, GridStyle, Prospect, best_stop
from ircbot.engine.kits.reach import reach_in_a_turn, reach_on_a_grid
from ircbot.engine.kits.spotting import (
    Spot,
    begin_spotting,
    check_may_spot,
    is_spotted,
    spot_or_pass,
)
from ircbot.engine.kits.squares import Area, Square, check_rows, distance, square_name
from ircbot.engine.kits.teamwork import Style, change_of_guard, styles_file
from ircbot.engine.kits.turns import (
    EndTurn,
    InitiativeRolled,
    OpenTurn,
    TakeTurn,
    TurnUnit,
    check_may_move,
    join_order,
    open_turn,
    queue_action,
    read_attack,
    roll_off,
    round_of_turns,
    suppose_turn,
    take_turns,
    whereabouts,
    with_extra_turns,
)
from ircbot.engine.parsing.arguments import Arguments, whole_number
from ircbot.engine.parsing.dice_text import DICE_START
from ircbot.engine.parsing.macros import with_values
from ircbot.engine.parsing.names import (
    by_name,
    exact,
    find,
    find_pair,
    find_word,
    matching,
    near_miss,
    unknown,
    unused_name,
    valid_name,
    which,
)
from ircbot.engine.parsing.remarks import notation_in, read_remark, remark_on
from ircbot.engine.refusal import Doubt, Misuse, Refusal
from ircbot.engine.sheets.bench import Bench
from ircbot.engine.sheets.budgets import Budget, OverBudget
from ircbot.engine.sheets.fields import data_file, read_fields
from ircbot.engine.sheets.shelf import (
    Actions,
    FighterSheet,
    Flaw,
    Kind,
    Name,
    Rules,
    Sheet,
    Shelf,
)
from ircbot.engine.terms import Terms, terms_file
from ircbot.text import (
    excerpt,
    fold,
    in_turn,
    keyboard,
    numbered,
    plural,
    sentence,
    series,
    strikes,
)

__all__ = [
    "DICE_START",
    "EDGE_ON_DAMAGE",
    "FURTHEST",
    "MAIMED",
    "MAP_GROUND",
    "NEGLIGIBLE",
    "Actions",
    "Area",
    "Arguments",
    "Autopilot",
    "Award",
    "Bearings",
    "Bench",
    "Boost",
    "Budget",
    "Checks",
    "Choice",
    "Dice",
    "Doubt",
    "EditableFigure",
    "EndTurn",
    "Event",
    "Fight",
    "FighterSheet",
    "Flaw",
    "Flourishes",
    "Forecaster",
    "Game",
    "GridFight",
    "GridMap",
    "GridStyle",
    "GridUnit",
    "Ground",
    "Guard",
    "InitiativeRolled",
    "Intent",
    "Kind",
    "MapFight",
    "Misuse",
    "Modifiers",
    "Moved",
    "Name",
    "Narrator",
    "Odds",
    "OpenTurn",
    "Option",
    "Order",
    "OverBudget",
    "Piece",
    "Play",
    "Prospect",
    "Question",
    "Refusal",
    "Roll",
    "Rules",
    "Salvage",
    "Seasons",
    "Setup",
    "Sheet",
    "Shelf",
    "Spot",
    "Square",
    "Step",
    "Style",
    "Switch",
    "TakeTurn",
    "Terms",
    "Throw",
    "Topic",
    "TurnUnit",
    "Unit",
    "Ware",
    "Workshop",
    "actions_figure",
    "as_called",
    "begin_spotting",
    "best_stop",
    "breakdown",
    "by_name",
    "chance_of",
    "change_of_guard",
    "check_may_move",
    "check_may_spot",
    "check_rows",
    "contest",
    "data_file",
    "distance",
    "edge_factor",
    "edge_on_rolls",
    "either",
    "exact",
    "excerpt",
    "find",
    "find_pair",
    "find_word",
    "fold",
    "guard_of",
    "has_big_attack",
    "health_in_words",
    "in_turn",
    "initiative_order",
    "intent_of",
    "is_spotted",
    "join_order",
    "keyboard",
    "map_kind",
    "matching",
    "mean",
    "move",
    "near_miss",
    "notation_in",
    "numbered",
    "one_of",
    "open_ended_odds",
    "open_turn",
    "outcomes",
    "percent",
    "picture",
    "players_intent",
    "plural",
    "pool_odds",
    "queue_action",
    "reach_in_a_turn",
    "reach_on_a_grid",
    "read_attack",
    "read_fields",
    "read_remark",
    "regroup",
    "remark_on",
    "roll_off",
    "round_of_turns",
    "salvaged_worth",
    "sentence",
    "series",
    "shifted",
    "show_faces",
    "signed",
    "spot_or_pass",
    "square_name",
    "stepping_in",
    "strikes",
    "styles_file",
    "suppose_turn",
    "take_turns",
    "target_or_guard",
    "terms_file",
    "unknown",
    "unused_name",
    "use_big_attack",
    "valid_name",
    "whereabouts",
    "which",
    "whole_number",
    "with_extra_turns",
    "with_values",
]  # fmt: skip
