"""The conditions on which a fight is won or lost, or a force arrives."""

import re
from collections.abc import Callable, Container
from typing import Literal

from msgspec import Struct

from ircbot.engine.parsing.arguments import whole_number
from ircbot.engine.refusal import Refusal
from ircbot.text import excerpt, fold, plural, series

ANY_PLAYER, ALL_PLAYERS = "any player", "all players"
#: A fight with no person in it is a draw once this round is done.
LAST_ROUND = 50
FORMS = (
    "start, round N, NAME out, 2 NAME out, NAME hurt, NAME reaches PLACE, NAME escapes, "
    "hold PLACE for N rounds, or gm"
)

_ROUND = re.compile(r"round ?([+-]?[0-9]+)")
_HOLD = re.compile(r"hold (.+) for ([+-]?[0-9]+) rounds?")
_OF_UNITS = re.compile(
    r"(?:([0-9]+) )?(.+?) (?:is |are )?(?:(out|hurt)|(escapes?)|reach(?:es)? (.+))"
)
_MOST_UNITS = 99
_BY_THE_GM = "the GM says so"


class Condition(Struct, omit_defaults=True):
    kind: Literal["start", "round", "out", "hurt", "reaches", "escapes", "hold", "gm"]
    #: The name of a unit or of its sheet, `ANY_PLAYER` or `ALL_PLAYERS`.
    who: str = ""
    #: The round, the rounds to hold for, or how many units it takes.
    number: int = 0
    #: For an escape, it is the way out, which is settled once the unit is in the fight.
    place: str = ""
    #: The name is one of a mission's forces, and so never a player who has the same sheet.
    of_force: bool = False
    rounds_held: int = 0

    @property
    def is_about_players(self) -> bool:
        return self.who in (ANY_PLAYER, ALL_PLAYERS)

    def __str__(self) -> str:
        """As `read_condition` reads it."""
        if self.kind == "hold":
            return f"hold {self.place} for {plural(self.number, 'round')}"
        if not self.who:
            return f"round {self.number}" if self.number else self.kind
        several = self.number > 1 or self.who == ALL_PLAYERS
        verb: str = self.kind
        if self.kind == "reaches":
            verb = f"{'reach' if several else 'reaches'} {self.place}"
        elif self.kind == "escapes" and several:
            verb = "escape"
        return f"{self.number or ''} {self.who} {verb}".strip()


def read_condition(
    text: str,
    read_name: Callable[[str], str] = lambda name: name,
    read_place: Callable[[str], str] = lambda place: place,
) -> Condition:
    """The readers give a name or a place as it is properly written, or refuse it."""
    words = fold(text)
    if words in ("start", "gm"):
        return Condition("start" if words == "start" else "gm")
    if match := _ROUND.fullmatch(words):
        return Condition("round", number=whole_number(match[1], "the round", 1, LAST_ROUND))
    if match := _HOLD.fullmatch(words):
        rounds = whole_number(match[2], "the rounds", 1, LAST_ROUND)
        return Condition("hold", number=rounds, place=read_place(match[1]))
    if not (match := _OF_UNITS.fullmatch(words)):
        raise Refusal(f"{excerpt(text)} is no condition. Write {FORMS}.")
    count, name, state, escapes, place = match.groups()
    number = whole_number(count, "the number of units", 1, _MOST_UNITS) if count else 0
    if name in (ANY_PLAYER, ALL_PLAYERS) and number:
        raise Refusal(f'"{name}" takes no number before it.')
    who = name if name in (ANY_PLAYER, ALL_PLAYERS) else read_name(name)
    if place:
        return Condition("reaches", who, number, read_place(place))
    return Condition("escapes" if escapes else "out" if state == "out" else "hurt", who, number)


def in_words(goal: Condition) -> str:
    """For players, who never see the round at whose start a fight ends."""
    if goal.kind == "round" and goal.number > 1:
        return f"the end of round {goal.number - 1}"
    return _BY_THE_GM if goal.kind == "gm" else str(goal)


def goal_sentences(win: list[str], lose: list[str], *, spares_a_foe: bool) -> list[str]:
    """That a fight is lost with the last player goes without saying."""
    ways = (win or [_BY_THE_GM]) if spares_a_foe else [*win, "every foe out"]
    to_win = f"To win: {series(ways, 'or')}."
    return [to_win, f"Lost on: {series(lose, 'or')}."] if lose else [to_win]


def loss_of_a_foe(losses: list[Condition], foes: Container[str]) -> Condition | None:
    """A way to lose that rules out the usual way to win, which is to put every foe out."""
    return next((one for one in losses if one.kind == "out" and one.who in foes), None)
