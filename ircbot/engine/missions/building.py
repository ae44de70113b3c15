"""Makes a fight of a mission's sheet, or says which of its fields is wrong."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from ircbot.engine.kernel import goals, mission_rules, muster
from ircbot.engine.kernel.awards import read_prize
from ircbot.engine.kernel.conditions import Condition, read_condition
from ircbot.engine.kernel.dice import RandomDice
from ircbot.engine.kernel.fight import ALLIES, Arrival, Fight, MissionState, Recruits
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import Force, Mission
from ircbot.engine.kernel.play import Play
from ircbot.engine.kernel.settings import Setup
from ircbot.engine.kits.maps import MapFight
from ircbot.engine.parsing.names import by_name, exact, find_word, matching
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.shelf import FighterSheet, Flaw, Sheet, Shelf
from ircbot.text import fold

MAX_GOALS = 6
MAX_FORCES = 20
_ROOM = f"A fight holds {muster.MAX_UNITS} units, and a square holds one."
_PLAYERS_SIDE = ("allies", "ally", "players")


def check_sheet(game: AnyGame, sheet: Sheet, shelf: Shelf, *, is_the_gms_own: bool) -> None:
    """Refuses an illegal sheet of any kind, and tidies its references."""
    kind = game.kind_of(sheet)
    if isinstance(sheet, Mission):
        _check_mission(game, sheet, shelf)
    elif is_the_gms_own:
        kind.check_free_of_budgets(sheet, shelf)
    else:
        kind.check(sheet, shelf)


def stage_mission(game: AnyGame, mission: Mission, setup: Setup) -> Fight[Any]:
    """A fight with nobody in it, and all the mission's forces waiting."""
    shelf = setup.shelf.plus(setup.shelf.originals)
    with _field("at"):
        fight: Fight[Any] = game.stage(setup._replace(place=mission.at))
    fight.rules, sides = shelf.rules, dict.fromkeys(_PLAYERS_SIDE, ALLIES)
    state = MissionState[Any](mission.name)
    for number, force in enumerate(mission.force, 1):
        side = (
            sides.setdefault(fold(force.side), max(sides.values()) + 1) if force.units else ALLIES
        )
        with _field(f"force {number},"):
            recruits = _recruits(game, fight, force, side, shelf)
        state.waiting.append(Arrival(Condition("start"), side, recruits, force.say, force.scales))
    fielded = [one.unit.sheet for arrival in state.waiting for one in arrival.recruits]

    def read(where: str, text: str) -> Condition:
        with _field(where):
            condition = condition_in(game, fight, text, fielded, by_name(shelf.all(FighterSheet)))
        return msgspec.structs.replace(condition, of_force=condition.who in fielded)

    for number, (force, arrival) in enumerate(zip(mission.force, state.waiting, strict=True), 1):
        arrival.when = read(f"force {number}, when", force.when)
    state.win = [read("win", text) for text in mission.win]
    state.lose = [read("lose", text) for text in mission.lose]
    fight.mission_state = state
    return fight


def condition_in(
    game: AnyGame, fight: Fight[Any], text: str, names: Iterable[str], others: Iterable[str] = ()
) -> Condition:
    """One that is about those names and that fight's places. `others` must be named in full."""
    names = list(dict.fromkeys(names))

    def read_name(name: str) -> str:
        if other := exact(name, {one: one for one in others}):
            return other
        return find_word(name if matching(name, names) else name.removesuffix("s"), names, "unit")

    def read_place(place: str) -> str:
        if not game.ground:
            raise Refusal(f"{game.title} has no places to reach or to hold.")
        return game.ground.read(fight, place)

    return read_condition(text, read_name, read_place)


def check_party(fight: Fight[Any]) -> None:
    """For a staged mission that has been given its players."""
    state = mission_rules.state_of(fight)
    for one in goals.conditions_of(state):
        if one.who and not one.of_force and not goals.named(fight, one):
            raise Refusal(f"{state.name} needs {one.who} in the party.")
    if spare_room(fight) < 0:
        raise Refusal(f"{state.name} has no room for so large a party. {_ROOM}")


def spare_room(fight: Fight[Any]) -> int:
    """How many more units would fit once every waiting force was in. Below 0, those do not."""
    room = (
        min(muster.MAX_UNITS, fight.capacity()) if isinstance(fight, MapFight) else muster.MAX_UNITS
    )
    return room - len(fight.units) - sum(one.count for one in mission_rules.waiting_recruits(fight))


def _check_mission(game: AnyGame, mission: Mission, shelf: Shelf) -> None:
    for where, count, most in (
        ("force", len(mission.force), MAX_FORCES),
        ("win", len(mission.win), MAX_GOALS),
        ("lose", len(mission.lose), MAX_GOALS),
    ):
        if count > most:
            raise Flaw(where, f"It has {count} entries, and the limit is {most}.")
    fight = stage_mission(game, mission, Setup("", shelf, {}))
    state = mission_rules.state_of(fight)
    if all(arrival.side == ALLIES for arrival in state.waiting):
        raise Flaw("force", "A mission needs a force of foes.")
    if spare_room(fight) < 1:
        raise Flaw("force", f"They leave no room for a player. {_ROOM}")
    if mission.reward:
        with _field("reward"):
            read_prize(mission.reward, game.awards)
    for where in ("next", "next_if_lost"):
        if name := getattr(mission, where):
            with _field(where):
                setattr(mission, where, find_word(name, by_name(shelf.all(Mission)), "mission"))
    mission.win, mission.lose = list(map(str, state.win)), list(map(str, state.lose))
    for force, arrival in zip(mission.force, state.waiting, strict=True):
        force.when = str(arrival.when)
        force.units = ", ".join(_written(one, force) for one in arrival.recruits)


def _recruits(
    game: AnyGame, fight: Fight[Any], force: Force, side: int, shelf: Shelf
) -> list[Recruits[Any]]:
    if not fold(force.units) and not force.say:
        raise Flaw("units", "It is missing.")
    if force.units and not fold(force.side):
        raise Flaw("side", 'It is missing. It is "allies", or any other word for a side of foes.')
    with _field("units"):
        entrants = muster.read_entrants(force.units, game, shelf)
        units = [muster.fresh_unit(game, shelf, entrant, side) for entrant in entrants]
    recruits = []
    for entrant, unit in zip(entrants, units, strict=True):
        with _field("units" if entrant.place else "at"):
            trial = Play(_copy_of(game, fight), RandomDice(0))
            twin = muster.enlist(trial.fight, muster.copy_of(unit))
            game.enter(trial, twin, entrant.place or force.at)
        recruits.append(Recruits(unit, entrant.copies or 1, entrant.place or force.at))
    return recruits


def _written(recruits: Recruits[Any], force: Force) -> str:
    count = f"{recruits.count} " if recruits.unit.copy else ""
    place = f" at {recruits.place}" if recruits.place != force.at else ""
    return f"{count}{recruits.unit.sheet}{place}"


def _copy_of(game: AnyGame, fight: Fight[Any]) -> Fight[Any]:
    """For one whose agenda is empty."""
    twin: Fight[Any] = msgspec.json.decode(msgspec.json.encode(fight), type=game.fight)
    return twin


@contextmanager
def _field(where: str) -> Iterator[None]:
    """A `where` that ends in a comma goes before the field that a flaw already names."""
    try:
        yield
    except Refusal as refusal:
        joint = " " if where.endswith(",") else ": "
        raise Flaw("", f"{where}{joint}{refusal}") from None
