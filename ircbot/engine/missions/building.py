"""Makes a fight of a mission's sheet, or says which of its fields is wrong."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from ircbot.engine.kernel import goals, mission_rules, muster
from ircbot.engine.kernel.awards import read_reward
from ircbot.engine.kernel.conditions import Condition, read_condition
from ircbot.engine.kernel.dice import RandomDice
from ircbot.engine.kernel.fight import ALLIES, Arrival, Fight, MissionState, Recruits
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import (
    PLAYERS_SIDE,
    Force,
    Mission,
    Squad,
    WrittenMission,
    with_name,
)
from ircbot.engine.kernel.play import Play
from ircbot.engine.kernel.settings import Setup
from ircbot.engine.kits.maps import MapFight
from ircbot.engine.missions.feasibility import check_conditions
from ircbot.engine.parsing.names import by_name, find_word, matching, unknown, valid_name
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.effects import Effect
from ircbot.engine.sheets.shelf import FighterSheet, Flaw, Prize, Sheet, Shelf
from ircbot.text import fold

MAX_GOALS = 6
MAX_FORCES = 20
_ROOM = f"A fight holds {muster.MAX_UNITS} units, and a square holds one."


def as_stored(game: AnyGame, sheet: Sheet, shelf: Shelf) -> Sheet:
    """Looks up the names in a mission that someone has written. Any other sheet is as it was."""
    if not isinstance(sheet, WrittenMission):
        return sheet
    with _field("at"):
        fight: Fight[Any] = game.stage(Setup(sheet.at, shelf, {}))
    squads = []
    for number, force in enumerate(sheet.force, 1):
        with _field(f"force {number}, units"):
            squads.append(muster.read_entrants(force.units, game, shelf))
    fighters = by_name(shelf.all(FighterSheet))

    def read(where: str, text: str) -> Condition:
        with _field(where):
            fielded = (entrant.sheet.name for entrants in squads for entrant in entrants)
            one = condition_in(game, fight, text, fielded, fighters)
        return replace(one, who=shelf.id_of(fighters[one.who])) if one.who in fighters else one

    fields: dict[str, Any] = asdict(sheet) | {"force": []}
    for number, (force, entrants) in enumerate(zip(sheet.force, squads, strict=True), 1):
        units = [Squad(shelf.id_of(one.sheet), one.copies, one.place) for one in entrants]
        when = read(f"force {number}, when", force.when)
        fields["force"].append(replace(Force(**asdict(force)), units=units, when=when))
    for way in ("win", "lose"):
        fields[way] = [read(way, text) for text in fields[way]]
    for way in filter(fields.get, ("next", "next_if_lost")):
        with _field(way):
            known = by_name(shelf.all(Mission))
            is_written = matching(fields[way], known)
            fields[way] = (
                find_word(fields[way], known, "mission") if is_written else valid_name(fields[way])
            )
    with _field("reward"):
        fields["reward"] = read_reward(sheet.reward, game.awards) if sheet.reward else None
    return Mission(**fields)


def check_sheet(game: AnyGame, sheet: Sheet, shelf: Shelf, *, is_the_gms_own: bool) -> None:
    """Refuses an illegal sheet of any kind, and tidies its references."""
    kind = game.kind_of(sheet)
    if isinstance(sheet, Mission):
        _check_mission(game, sheet, shelf)
    elif isinstance(sheet, Prize):
        kind.check(sheet, shelf)
        _check_amounts(game, sheet, shelf)
    elif is_the_gms_own:
        kind.check_free_of_budgets(sheet, shelf)
    else:
        kind.check(sheet, shelf)


def stage_mission(game: AnyGame, mission: Mission, setup: Setup) -> Fight[Any]:
    """A fight with nobody in it, and all the mission's forces waiting."""
    shelf = setup.shelf.plus(setup.shelf.originals) if setup.shelf.originals else setup.shelf
    notes = {**setup.notes, "terrain": mission.terrain} if mission.terrain else setup.notes
    with _field("terrain" if mission.terrain else "at"):
        fight: Fight[Any] = game.stage(Setup(mission.at, setup.shelf, notes))
    fight.rules, sides = shelf.rules, dict.fromkeys(PLAYERS_SIDE, ALLIES)
    fielded = {squad.sheet for force in mission.force for squad in force.units}

    def placed(condition: Condition) -> Condition:
        if condition.place and game.ground:
            game.ground.read(fight, condition.place)  # Its map may have changed.
        return replace(with_name(condition, shelf), of_force=condition.who in fielded)

    state = MissionState[Any](
        mission.name, list(map(placed, mission.win)), list(map(placed, mission.lose))
    )
    for number, force in enumerate(mission.force, 1):
        side = (
            sides.setdefault(fold(force.side), max(sides.values()) + 1) if force.units else ALLIES
        )
        with _field(f"force {number},"):
            recruits = _recruits(game, fight, force, side, shelf)
        when = placed(force.when)
        state.waiting.append(Arrival(when, side, recruits, force.say, force.scales, force.hint))
    state.effects, fight.mission_state = list(mission.effect), state
    return fight


def condition_in(
    game: AnyGame, fight: Fight[Any], text: str, names: Iterable[str], others: Iterable[str] = ()
) -> Condition:
    """One that is about those names and that fight's places. `others` must be named in full."""
    names = list(dict.fromkeys(names))

    def read_name(name: str) -> str:
        if other := next((one for one in others if fold(one) == fold(name)), None):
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
        ("effect", len(mission.effect), MAX_FORCES),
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
    with _field("goals"):
        check_conditions(game, fight)
    for effect in mission.effect:
        with _field(f"effect {effect.name},"):
            if not (effect.rolls or effect.figures):
                raise Flaw("rolls", "An effect needs rolls or figures.")
            _check_amounts(game, effect, shelf)


def _check_amounts(game: AnyGame, source: Effect | Prize, shelf: Shelf) -> None:
    """It tidies their names too. A figure must be one that some fighter on the shelf has."""
    with _field("rolls"):
        source.rolls = {find_word(one, game.rolls, "roll"): n for one, n in source.rolls.items()}
    source.figures, known = {fold(one): n for one, n in source.figures.items()}, set[str]()
    for sheet in shelf.all(FighterSheet):
        if not known.issuperset(source.figures) and game.is_ready(sheet, shelf):
            play: Play[Any] = Play(game.stage(Setup("", shelf, {})), RandomDice(0))
            muster.deploy(game, play, shelf, [[muster.Entrant(sheet, 0)]])
            figures = game.figures(play.fight, play.fight.units[0])
            known.update(one.name for one in figures if isinstance(one.value, int))
    if missing := source.figures.keys() - known:
        raise Flaw("figures", unknown(min(missing), sorted(known), "figure"))


def _recruits(
    game: AnyGame, fight: Fight[Any], force: Force, side: int, shelf: Shelf
) -> list[Recruits[Any]]:
    if not force.units and not force.say:
        raise Flaw("units", "It is missing.")
    if force.units and not fold(force.side):
        raise Flaw("side", 'It is missing. It is "allies", or any other word for a side of foes.')
    recruits = []
    for squad in force.units:
        with _field("units"):
            if not (sheet := shelf.with_id(FighterSheet, squad.sheet)):
                raise Refusal(unknown(squad.sheet, (), game.fighter.name))
            unit = muster.fresh_unit(game, shelf, muster.Entrant(sheet, squad.copies), side)
        with _field("units" if squad.at else "at"):
            trial = Play(_copy_of(game, fight), RandomDice(0))
            game.enter(
                trial, muster.enlist(trial.fight, muster.copy_of(unit)), squad.at or force.at
            )
        recruits.append(Recruits(unit, squad.copies or 1, squad.at or force.at))
    return recruits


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
