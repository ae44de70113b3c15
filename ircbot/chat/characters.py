"""Those who can make a check: units, fighters between fights, pilots on foot and NPCs."""

from copy import copy
from dataclasses import dataclass
from typing import Any

from ircbot.chat.call import Call
from ircbot.engine.kernel.checks import Checks, Figures, Npc
from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.rolls import Modifiers, Roll
from ircbot.engine.parsing.names import by_name, find_word
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.shelf import FighterSheet, Sheet
from ircbot.text import fold

#: How often each stat is added, or below 0 taken off. A plain number counts under `NUMBER`.
Stats = dict[str, int]
NUMBER = "modifier"


@dataclass
class Character:
    name: str
    checks: Checks[Any, Any]
    figures: Figures
    is_secret: bool = False
    #: None for someone on foot.
    machine: tuple[Fight[Any], Unit] | None = None

    def terms(self, stats: Stats) -> tuple[str, Modifiers]:
        """The kind of roll, and its terms before any of the GM's."""
        terms = {stat: times * self._bonus(stat) for stat, times in stats.items()}
        if self.machine and stats.keys() != {NUMBER}:
            return self.checks.circumstances(*self.machine, terms)
        return "check", terms

    def roll(self, call: Call, stats: Stats, *, uses_up_modifiers: bool) -> Roll:
        what, terms = self.terms(stats)
        throw, added = self.checks.throw(call.dice, terms, call.rules(call.require_game()))
        unit = self.machine[1] if self.machine else Unit(name=self.name, is_secret=self.is_secret)
        return (unit if uses_up_modifiers else copy(unit)).total(what, throw, added)

    def named_bonus(self, typed: str) -> tuple[str, int]:
        """The stat that a word names, and what it adds to a check."""
        stat = find_word(typed, (*self.figures, *self.checks.aliases), "stat")
        return stat, self._bonus(stat)

    def _bonus(self, name: str) -> int:
        stat = self.checks.aliases.get(name, name)
        return 1 if name == NUMBER else self.checks.bonus(stat, self.figures.get(stat, 0))


def checks_of(call: Call) -> Checks[Any, Any]:
    game = call.require_game()
    if game.checks is None:
        raise Refusal(f"{game.title} has no checks. Dice do: !roll 2d6")
    return game.checks


def everyone(call: Call) -> dict[str, Sheet | Unit]:
    """By name, all whom the speaker can see."""
    sheets = call.sheets
    units = call.table.fight.state.standing() if call.fighting else []
    return {**by_name(sheets.shelf.all(Npc)), **sheets.fighters(), **by_name(units)}


def own(call: Call) -> Character:
    """The one that `!as` named, or else the speaker's unit or fighter."""
    if call.speaking_for:
        return character(call, call.speaking_for)
    units = call.fighting and (call.table.fight.acting or call.acting.own())
    return character(call, units[0] if units else call.sheets.fighter(""))


def character(call: Call, who: Sheet | Unit) -> Character:
    checks, sheets = checks_of(call), call.table.sheets
    figures = dict(checks.average)
    if isinstance(who, Npc):
        return Character(who.name, checks, figures | who.figures, sheets.secrets.has(who))
    sheet = sheets.fighters().get(who.sheet) if isinstance(who, Unit) else who
    figures |= checks.of_sheet(sheet) if sheet else {}
    if isinstance(who, Unit):
        machine = call.table.fight.state, who
    elif isinstance(who, FighterSheet) and call.require_game().is_ready(who, sheets.shelf):
        machine = sheets.at_rest(who)
    else:
        return Character(who.name, checks, figures, sheets.secrets.has(who))
    return Character(
        who.name, checks, figures | dict(checks.of_unit(*machine)), machine[1].is_secret, machine
    )


def seated_players(call: Call) -> list[Character]:
    """Without any secret one, whose name must not be said."""
    sheets = call.table.sheets
    units = call.table.fight.state.standing() if call.fighting else []
    present: dict[str, Sheet | Unit] = {fold(one.name): one for one in sheets.fighters().values()}
    present |= {fold(unit.name): unit for unit in units}
    taken = (name for name, seat in call.campaign.seats.items() if seat.person and name in present)
    return [one for one in (character(call, present[name]) for name in taken) if not one.is_secret]
