"""Those who can make a check: units, fighters between fights, pilots on foot and NPCs."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from typing import Any, NamedTuple

from ircbot.engine.kernel.checks import Checks, Npc
from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.rolls import Modifiers, Roll
from ircbot.engine.parsing.names import by_name, find_word
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.shelf import FighterSheet, Sheet
from ircbot.table.actor import Actor
from ircbot.table.facts import Figures, Topic
from ircbot.text import fold, series

#: How often each stat is added, or below 0 taken off. A plain number counts under `NUMBER`.
Stats = dict[str, int]
NUMBER = "modifier"


@dataclass
class Character:
    who: Sheet | Unit
    checks: Checks[Any, Any]
    figures: Mapping[str, int]
    is_secret: bool = False
    #: None for someone on foot.
    machine: tuple[Fight[Any], Unit] | None = None

    def terms(self, stats: Stats) -> tuple[str, Modifiers]:
        """The kind of roll, and its terms before any of the GM's."""
        terms = {stat: times * self._bonus(stat) for stat, times in stats.items()}
        if self.machine and stats.keys() != {NUMBER}:
            return self.checks.circumstances(*self.machine, terms)
        return "check", terms

    def roll(self, actor: Actor, stats: Stats, *, uses_up_modifiers: bool) -> Roll:
        what, terms = self.terms(stats)
        throw, added = self.checks.throw(actor.dice, terms, actor.rules(actor.require_game()))
        unit = (
            self.machine[1] if self.machine else Unit(name=self.who.name, is_secret=self.is_secret)
        )
        return (unit if uses_up_modifiers else copy(unit)).total(what, throw, added)

    def named_bonus(self, typed: str) -> tuple[str, int]:
        """The stat that a word names, and what it adds to a check."""
        stat = find_word(typed, (*self.figures, *self.checks.aliases), "stat")
        return stat, self._bonus(stat)

    def _bonus(self, name: str) -> int:
        stat = self.checks.aliases.get(name, name)
        return 1 if name == NUMBER else self.checks.bonus(stat, self.figures.get(stat, 0))


class Opponent(NamedTuple):
    character: Character
    stats: Stats

    def __str__(self) -> str:
        name = self.character.who.name
        whose = name if self.stats.keys() == {NUMBER} else f"{name}'s"
        return f"{whose} {named(self.stats)}"


#: The total to reach, or someone to beat.
Opposition = int | Opponent | None


def named(stats: Stats) -> str:
    added = (stat for stat, times in stats.items() if stat != NUMBER and times > 0)
    return series(stat.replace("_", " ") for stat in added) or f"at {stats.get(NUMBER, 0):+}"


def checks_of(actor: Actor) -> Checks[Any, Any]:
    game = actor.require_game()
    if game.checks is None:
        raise Refusal(f"{game.title} has no checks. Dice do: !roll 2d6")
    return game.checks


def everyone(actor: Actor) -> dict[str, Sheet | Unit]:
    """By name, all whom the speaker can see."""
    sheets = actor.sheets
    units = actor.table.fight.state.standing() if actor.fighting else []
    return {**by_name(sheets.shelf.all(Npc)), **sheets.fighters(), **by_name(units)}


def own(actor: Actor) -> Character:
    """The actor's unit, or else their fighter."""
    units = actor.fighting and (actor.table.fight.acting or actor.acting.own())
    return character(actor, units[0] if units else actor.sheets.fighter(""))


def character(actor: Actor, who: Sheet | Unit) -> Character:
    checks, sheets = checks_of(actor), actor.table.sheets
    actor.see(who)
    figures = dict(checks.average)
    if isinstance(who, Npc):
        return Character(who, checks, figures | who.figures, sheets.secrets.has(who))
    sheet = sheets.fighters().get(who.sheet) if isinstance(who, Unit) else who
    figures |= checks.of_sheet(sheet) if sheet else {}
    if isinstance(who, Unit):
        machine = actor.table.fight.state, who
    elif isinstance(who, FighterSheet) and actor.require_game().is_ready(who, sheets.unfiltered):
        machine = sheets.at_rest(who)
    else:
        return Character(who, checks, figures, sheets.secrets.has(who))
    return Character(
        who, checks, figures | dict(checks.of_unit(*machine)), machine[1].is_secret, machine
    )


def seated_players(actor: Actor) -> list[Character]:
    """Without any secret one, whose name must not be said."""
    sheets = actor.table.sheets
    units = actor.table.fight.state.standing() if actor.fighting else []
    present: dict[str, Sheet | Unit] = {fold(one.name): one for one in sheets.fighters().values()}
    present |= {fold(unit.name): unit for unit in units}
    taken = (name for name, seat in actor.campaign.seats.items() if seat.person and name in present)
    seated = (present[name] for name in taken)
    known = (one for one in seated if not actor.table.secrets_among([_figures_of(one)]))
    return [character(actor, one) for one in known]


def _figures_of(who: Sheet | Unit) -> Topic:
    return Figures(who) if isinstance(who, Unit) else who
