"""What each slot of a usage takes. One that is not listed takes any text."""

import re
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple, get_args

from ircbot.campaign.missions import in_order
from ircbot.chat.call import Call
from ircbot.engine.kernel import muster
from ircbot.engine.kernel.awards import read_reward
from ircbot.engine.kernel.fight import Unit
from ircbot.engine.kernel.mission_sheet import Difficulty, Mission
from ircbot.engine.parsing.arguments import Arguments, whole_number
from ircbot.engine.parsing.names import by_name, exact, find, matching, unknown, valid_name
from ircbot.engine.refusal import Misuse, Refusal
from ircbot.engine.sheets.shelf import FighterSheet, Sheet
from ircbot.table.contents.things import RandomTable, Thing
from ircbot.table.facts import Subject
from ircbot.table.fights.clocks import read_duration
from ircbot.table.names import find_units, groups, standing, subjects
from ircbot.table.next_mission import NONE_STORED, next_mission
from ircbot.table.operations.counters import counters_of
from ircbot.text import channel_name, fold, keyboard

_WORD, _BEFORE_A_COLON, _NUMBER = r"\S+", r"[^:]+", r"#?[0-9]+[.,!?]*"
_DIFFICULTIES = get_args(Difficulty)


class Slot(NamedTuple):
    #: A slot that is left out is read as "", unless its parameter has a default.
    read: Callable[[Call, str], object] = lambda call, text: text
    shape: str = ""
    #: For one that another slot may follow: the names that it takes.
    options: Callable[[Call], Collection[str]] = lambda call: ()
    #: How help spells it out.
    shown: str = ""


class SeenBy(NamedTuple):
    """The vocabulary of one speaker, who can name only what they can see."""

    call: Call

    @property
    def spelled_out(self) -> dict[str, str]:
        return SPELLED_OUT

    def names(self) -> set[str]:
        if not self.call.table.transaction.game_id:
            return set()
        sheets, units = self.call.sheets.shelf.all(Sheet), standing(self.call)
        return set(map(fold, (*by_name(sheets), *by_name(units))))

    def shape(self, slot: str) -> str:
        return SLOTS.get(slot, Slot()).shape

    def options(self, slot: str) -> Collection[str]:
        return SLOTS.get(slot, Slot()).options(self.call)


def _items(call: Call, text: str) -> list[str]:
    return Arguments(text).items()


def _pilots(call: Call, text: str) -> list[FighterSheet]:
    if fold(text) in ("all", "everyone"):
        return call.table.sheets.party()
    return list(by_name(map(call.sheets.fighter, _items(call, text) or [""])).values())


def _unit(call: Call, text: str) -> Subject:
    unit = find(text or call.sheets.fighter("").name, subjects(call), "unit")
    call.see(*unit.figures)
    return unit


def _units(call: Call, text: str) -> list[Unit]:
    """One that is out may be a wreck that blocks a square, so it counts if none of them stands."""
    named = (find_units(name, call.table.fight.state.units) for name in _items(call, text))
    return [unit for units in named for unit in [u for u in units if not u.out] or units]


def _newcomers(call: Call, text: str) -> list[muster.Entrant]:
    """A copy has no sheet of its own name, so one that is to come back is found in the fight."""
    live, shelf, entrants = call.table.fight, call.sheets.shelf, []
    for item in _items(call, text):
        place = (name := Arguments(item)).split_off(" at ")
        if copy := exact(name.text, by_name(unit for unit in live.state.units if unit.copy)):
            sheet = find(copy.sheet, by_name(shelf.all(FighterSheet)), "sheet")
            entrants.append(muster.Entrant(sheet, 0, place, copy.name))
        else:
            entrants += muster.read_entrants(item, live.game, shelf)
    if not entrants:
        raise Misuse("Say who joins.")
    return [one._replace(place=one.place or entrants[-1].place) for one in entrants]


def _sheet(call: Call, text: str, *, with_stock: bool = False, in_full: bool = False) -> Sheet:
    """Of two with one name it is the fighter, unless a kind is given."""
    game, sheets, name = call.require_game(), call.sheets, Arguments(text)
    stock = [one for kind in game.kinds for one in kind.stock()] if with_stock else []
    known: list[Sheet] = [*stock, *sheets.shelf.all(Sheet), *sheets.fighters().values()]
    kinds = by_name(game.kinds)
    if " " in text and not matching(text, by_name(known)) and (kind := name.accept(*kinds)):
        known = [one for one in known if isinstance(one, kinds[kind].type)]
    call.see(sheet := find(name.text, by_name(known), "sheet"))
    if in_full and fold(name.text) != fold(sheet.name):
        raise Refusal(f"Give the name in full: {sheet.name}.")
    return sheet


def _thing(call: Call, text: str) -> Sheet | Thing:
    """A sheet comes first, unless only a random table or a counter has just that name."""
    counters = {one.label: one for one in counters_of(call)}
    others: dict[str, Thing] = {**counters, **by_name(call.things(RandomTable))}
    sheets = by_name(call.sheets.shelf.all(Sheet)) if call.table.state.game else None
    if sheets is None or fold(text) in set(map(fold, others)).difference(map(fold, sheets)):
        return find(text, others, "table or counter")
    return _sheet(call, text)


def _missions(call: Call) -> dict[str, Mission]:
    return in_order(call.sheets.shelf.all(Mission))


def read_mission(call: Call, text: str) -> Mission:
    missions, (name, _, last) = _missions(call), text.rpartition(" ")
    if not matching(text, missions):
        if fold(last).rstrip(".") in ("vs", "v", "versus") or fold(text).startswith("vs "):
            raise Misuse(muster.NEEDS_TWO_SIDES)
        if exact(name, missions):
            raise Refusal(unknown(last, _DIFFICULTIES, "difficulty"))
    mission = find(text, missions, "mission") if text and missions else None
    if not (mission := mission if text else next_mission(call)):
        if call.campaign.season_on:
            raise Refusal("A season is on. See the !jobs, and choose one with !vote N.")
        raise Refusal("Name one of the !missions." if missions else NONE_STORED)
    call.see(mission)
    return mission


def _choices(call: Call, text: str) -> list[str]:
    are_numbers = re.fullmatch(r"[0-9 ]+[.!]?", keyboard(text))
    return _items(call, re.sub(" +", ",", text) if are_numbers else text)


def _channel(call: Call, text: str) -> str:
    try:
        channel_name(text)
    except ValueError as error:
        raise Misuse(str(error)) from None
    return text


def _without_stop(call: Call, text: str) -> str:
    """A phone adds a full stop."""
    return text.rstrip(". ")


def _number(what: str) -> Slot:
    return Slot(lambda call, text: whole_number(text.lstrip("#"), what, 1, 10**6), _WORD, shown="N")


SLOTS = {
    "NAME": Slot(lambda call, text: valid_name(text), _BEFORE_A_COLON),
    #: It runs over any `;` to the end of the line.
    "TEXT": Slot(),
    "WHO": Slot(shown="NAME"),
    "WORD": Slot(shape=r"[^\s:]+", shown="NAME"),
    "WARE": Slot(shown="WORD"),
    "KEY": Slot(shape=_WORD),
    "TABLE": Slot(shape=_BEFORE_A_COLON, shown="NAME"),
    "TALLY": Slot(_without_stop, shown="[UNIT] NAME [+N | N | N/MOST]"),
    "LABEL": Slot(shown="N"),
    "NICK": Slot(shape=_WORD),
    "PLAYER": Slot(Call.person_at, _WORD, shown="NICK"),
    "CHANNEL": Slot(_channel, shown="#CHANNEL"),
    #: Where any other word is something else.
    "ROOM": Slot(_channel, r"[#&+!]\S*", shown="#CHANNEL"),
    "TIME": Slot(lambda call, text: read_duration(text), r"[0-9].*"),
    "EXTRA": Slot(lambda call, text: read_duration(text[1:]), r"\+.+", shown="+TIME"),
    "VALUE": Slot(shape=_WORD),
    "AMOUNT": Slot(shape=r"[+-]?[0-9]+[.,!?]*", shown="+N"),
    "BONUS": Slot(
        lambda call, text: whole_number(text, "the modifier", -9999, 9999), r"[+-]\S+", shown="+N"
    ),
    "TERMS": Slot(_without_stop, shown="[ROLL] [LABEL] [lasting | for N rounds]"),
    "FIGURES": Slot(_items, shown="STAT N, STAT N"),
    "CHECK": Slot(shown="all|NAME, NAME STAT [vs N | vs NAME STAT]"),
    "ACTION": _number("the action"),
    "SESSION": _number("the session")._replace(shape=_NUMBER),
    "NUMBER": _number("the number")._replace(shape=_NUMBER),
    "ROUND": _number("the round")._replace(shown="ROUND"),
    "PAGE": _number("the page")._replace(shape=_NUMBER, shown="PAGE"),
    "CHOICES": Slot(_choices, shown="CHOICE, CHOICE"),
    "ORDERS": Slot(shown="UNIT, UNIT: ORDER"),
    "DRAWING": Slot(shown="WIDTHxHEIGHT | ROW ROW ROW, WHAT SQUARES, ..."),
    "CHANGES": Slot(_items, shown="FIELD VALUE, FIELD VALUE"),
    "ITEMS": Slot(_items, shown="ITEM, ITEM"),
    "DIFFICULTY": Slot(
        lambda call, text: fold(text),
        rf"({'|'.join(_DIFFICULTIES)})\W*",
        shown="|".join(_DIFFICULTIES),
    ),
    "PILOT": Slot(
        lambda call, text: call.sheets.fighter(text),
        _BEFORE_A_COLON,
        lambda call: call.sheets.fighters(),
    ),
    "PILOTS": Slot(_pilots, shown="PILOT, PILOT|all"),
    "UNIT": Slot(_unit, options=subjects),
    "UNITS": Slot(_units, shown="UNIT, UNIT"),
    "ALLY": Slot(lambda call, text: find_units(text, call.table.fight.state.units), shown="UNIT"),
    "GROUP": Slot(
        lambda call, text: find_units(text, call.table.fight.state.standing()),
        options=lambda call: groups(call.table.fight.state.standing()),
        shown="UNIT",
    ),
    "NEWCOMERS": Slot(_newcomers, shown="NAME, NAME"),
    "PLACE": Slot(shape="[^,]+"),
    "SIDES": Slot(
        lambda call, text: muster.read_sides(text, call.require_game(), call.sheets.shelf),
        r".*\s(vs?\.?|versus)\s.*",
        shown="A [at SPOT], B vs C, D [at PLACE]",
    ),
    "THING": Slot(_thing, shown="[KIND] NAME"),
    "SHEET": Slot(_sheet, _BEFORE_A_COLON, shown="[KIND] NAME"),
    "ORIGINAL": Slot(partial(_sheet, with_stock=True), _BEFORE_A_COLON, shown="[KIND] NAME"),
    "DOOMED": Slot(partial(_sheet, in_full=True), shown="[KIND] NAME"),
    "KIND": Slot(
        lambda call, text: find(text, by_name(call.require_game().kinds), "kind of sheet"), _WORD
    ),
    "RULE": Slot(
        lambda call, text: find(text, by_name(call.require_game().switches), "rule"),
        options=lambda call: by_name(call.require_game().switches),
    ),
    "MISSION": Slot(read_mission, _BEFORE_A_COLON, _missions),
    "REWARD": Slot(
        lambda call, text: read_reward(text, call.require_game().awards),
        r"[+-]?[0-9]+\s+[^\W\d].*",
        shown="N WHAT, N WHAT[, REASON]",
    ),
}
SPELLED_OUT = {name: slot.shown for name, slot in SLOTS.items()}
