"""Starting a fight and joining one. Whoever calls these has checked who may."""

from typing import Any

from ircbot.engine import Fight, Refusal, Shelf, Unit, by_name, exact
from ircbot.engine.kernel import muster
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.rulings import adds_units
from ircbot.table.fights.live import LiveFight
from ircbot.table.fights.narration import roll_call
from ircbot.table.fights.open_table import OpenTable
from ircbot.text import fold


def check_no_fight(table: OpenTable) -> None:
    if table.fighting:
        way_out = "" if table.state.runs_itself else ", or stop it with !end"
        raise Refusal(f"A fight is on. Finish it first{way_out}.")


def start(
    table: OpenTable,
    staged: Fight[Any],
    sides: list[list[muster.Entrant]],
    heading: str = "",
    shelf: Shelf | None = None,
) -> None:
    """Sets a fight up. Nothing is rolled until the table plays on.

    With a `shelf`, the units are made from that, and not from the sheets as they are now.
    """
    check_no_fight(table)
    table.replace_fight(staged)
    if stash := table.transaction.campaign.stash:
        stash.on_the_field = []
    table.announce(heading)
    (fight := table.fight).keep_newcomers_from_players()
    muster.deploy(fight.game, fight.play, shelf or table.sheets.unfiltered, sides)
    table.sheets.mark_secret(fight.state.units)
    _bring_damage(table, fight.state.units)
    _mark_over_budget(table, [entrant for side in sides for entrant in side])


def join(table: OpenTable, entrants: list[muster.Entrant], side: int | None) -> None:
    """With no side, newcomers form a new one, and those who come back rejoin their own."""
    fight, shelf = table.fight, table.sheets.unfiltered
    if fight.stored.pending and any(map(adds_units, fight.stored.pending.decisions)):
        raise Refusal(
            "Others are still to join as the amended fight plays on. Add these after them."
        )
    units = fight.state.units
    theirs = max(unit.side for unit in units) + 1 if side is None else side
    joined: list[Unit] = []
    for entrant in entrants:
        name = entrant.returning or entrant.sheet.name
        if not entrant.copies and (unit := exact(name, by_name(units))):
            _come_back(fight, unit, unit.side if side is None else side, entrant.place)
            joined.append(unit)
            continue
        for unit in muster.recruit(fight.game, fight.state, shelf, entrant, theirs):
            fight.game.enter(fight.play, unit, entrant.place)
            table.sheets.mark_secret([unit])
            _bring_damage(table, [unit])
            joined.append(unit)
    friends = [u for u in fight.state.standing() if u.side == theirs and u not in joined]
    beside = f", beside {roll_call(friends)}" if friends else ""
    table.announce(f"Joining the fight{beside}: {roll_call(joined)}.", about=joined)
    _mark_over_budget(table, entrants)


def _bring_damage(table: OpenTable, units: list[Unit]) -> None:
    fight, sheets = table.fight, table.sheets
    originals = [unit for unit in units if fold(unit.name) == fold(unit.sheet)]
    fight.stored.machines += (unit.id for unit in originals)
    damaged = [unit for unit in originals if sheets.restore_wear(fight.state, unit)]
    for unit in damaged:
        check_fit(fight.game, unit)
    if known := [unit for unit in damaged if not unit.is_secret]:
        is_mended_unasked = table.state.runs_itself or table.state.campaign.season_on
        until = "" if is_mended_unasked else ", until a !repair"
        table.announce(f"Still damaged{until}: {roll_call(known)}.", about=known)


def _mark_over_budget(table: OpenTable, entrants: list[muster.Entrant]) -> None:
    game, shelf = table.fight.game, table.sheets.unfiltered
    known = (one.sheet for one in entrants if not table.sheets.secrets.has(one.sheet))
    table.announce(*dict.fromkeys(game.over_budget(sheet, shelf) for sheet in known))


def _come_back(fight: LiveFight, unit: Unit, side: int, place: str) -> None:
    if not unit.out:
        raise Refusal(f"{unit.name} is already in the fight. For a copy: !add 1 {unit.sheet}")
    check_fit(fight.game, unit)
    muster.check_room(fight.state)
    unit.out, unit.side = "", side
    fight.game.enter(fight.play, unit, place)


def check_fit(game: AnyGame, unit: Unit) -> None:
    if game.wrecked(unit):
        raise Refusal(f"{unit.name} is still a wreck. Mend that first: !repair {unit.name}")
