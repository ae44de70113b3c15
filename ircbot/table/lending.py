"""The pilots that a table lends to newcomers, and how one becomes a player's own."""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from ircbot.engine import FighterSheet, Refusal, Sheet, Shelf, by_name, fold
from ircbot.engine.kernel import goals
from ircbot.engine.parsing.names import MAX_NAME, unused_name
from ircbot.engine.sheets.changes import referring_to
from ircbot.sheets.secrets import id_of
from ircbot.table.actor import Actor
from ircbot.table.contents.things import Awarded, Baseline, Counter, Fought
from ircbot.table.sheets import TableSheets

#: For further copies, when every pilot is taken. A number would pass for a unit's copy.
_NUMERALS = ("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")


def why_not_free(actor: Actor, sheet: FighterSheet) -> str:
    """Why the actor cannot take that seat, or ""."""
    owner, speaker = actor.sheets.owner(sheet), actor.speaker
    same = actor.table.services.network.fold
    if holder := actor.campaign.seat(sheet.name).person:
        return f"{actor.nick_of(holder)} plays {sheet.name}"
    units = actor.table.fight.state.standing() if actor.fighting else []
    if sheet.name in by_name(units) and sheet.name not in _left_in_the_mission(actor):
        return f"{sheet.name} is in the fight"
    if owner and owner not in (actor.me, *actor.table.state.gms):
        return f"{sheet.name} belongs to {actor.nick_of(owner)}"
    if not owner and same(sheet.player) not in ("", same(speaker.account or speaker.nick)):
        return f"{sheet.name} is kept for {sheet.player}"
    return ""


def pilot_for(actor: Actor) -> FighterSheet:
    """Their own, or one that was left in mid-mission, or the game's next starter."""
    game, sheets = actor.require_game(), actor.table.sheets
    known = {name: one for name, one in sheets.fighters().items() if not sheets.secrets.has(one)}
    starters = [known[name] for name in game.starters if name in known] or [
        one for one in known.values() if not (one.manner or one.player or sheets.owner(one))
    ]
    starters = [one for one in starters if game.is_ready(one, sheets.unfiltered)]
    own = (one for one in known.values() if one.player or sheets.owner(one) == actor.me)
    left = (known[name] for name in _left_in_the_mission(actor) if name in known)
    for sheet in (*(() if actor.is_gm else own), *left, *starters):
        if not why_not_free(actor, sheet):
            return sheet
    shelf = sheets.unfiltered.plus(sheets.unfiltered.originals)
    for numeral, starter in product(_NUMERALS, starters):
        name = f"{starter.name[: MAX_NAME - 5]} {numeral}"
        if not sheets.unfiltered.get(type(starter), name):
            return _copy(sheets, shelf, shelf.get(type(starter), starter.name) or starter, name)[0]
        if name in known and not why_not_free(actor, known[name]):
            return known[name]
    raise Refusal("I have no pilot to lend. An admin can run: ircbot samples")


def keep_if_changed(actor: Actor, pilot: FighterSheet) -> None:
    """A lent pilot that they have refitted stays theirs, and is not lent to the next comer."""
    sheets = actor.table.sheets
    changed = set(map(id_of, sheets.unfiltered.originals))
    if not sheets.owner(pilot) and changed & set(map(id_of, _with_machine(sheets, pilot))):
        sheets.give(pilot, actor.me)


def make_own(actor: Actor, lent: FighterSheet, name: str) -> FighterSheet:
    """Under a new name, with all that it has. The library's pilot can then be lent afresh."""
    sheets, old = actor.table.sheets, _with_machine(actor.table.sheets, lent)
    actor.sheets.check_may_edit(lent)
    if actor.sheets.is_fighting(lent) or sheets.secrets.has(lent):
        raise Refusal(f"{lent.name} cannot take a new name while it is in a fight, or secret.")
    actor.sheets.claim_name(replace(lent, name=name))
    own, *machine = _copy(sheets, sheets.unfiltered, replace(lent, player=""), name)
    for sheet in (own, *machine):
        sheets.give(sheet, actor.me)
    _move_history(actor, lent, own)
    sheets.set_wear(own, sheets.wear(lent))
    sheets.set_wear(lent, {})
    actor.campaign.seats[fold(name)] = actor.campaign.seats.pop(fold(lent.name))
    for sheet in filter(sheets.is_the_channels, old):
        users = [one for one in sheets.secrets.users_of(sheet) if one.name != lent.name]
        if not users and (sheets.in_library(sheet) or sheets.owner(sheet) == actor.me):
            actor.sheets.give(sheet, actor.me)
            actor.sheets.delete(sheet)
            sheets.disown(sheet)
    return own


def _left_in_the_mission(actor: Actor) -> list[str]:
    """With no GM to hand them over, a newcomer can take the units that players have left."""
    fight = actor.table.fight.state if actor.fighting and actor.table.state.runs_itself else None
    if not fight or not fight.mission_state or actor.acting.own():
        return []
    return [unit.name for unit in goals.players(fight) if not unit.out]


def _with_machine(sheets: TableSheets, pilot: FighterSheet) -> list[Sheet]:
    return [pilot, *_machine(sheets, sheets.unfiltered, pilot)]


def _machine(sheets: TableSheets, shelf: Shelf, pilot: FighterSheet) -> Iterator[Sheet]:
    """The sheets that it needs, but for parts of a catalogue."""
    needed = sheets.game.fighter.needs(pilot, shelf)
    return (one for one in needed if sheets.game.kind_of(one).stock is tuple)


def _copy(
    sheets: TableSheets, shelf: Shelf, pilot: FighterSheet, name: str
) -> tuple[FighterSheet, *tuple[Sheet, ...]]:
    machine = []
    for old in _machine(sheets, shelf, pilot):
        design = old.name.removeprefix(f"{pilot.name[:17]}'s ")
        taken = by_name(sheets.unfiltered.all(type(old)))
        machine.append(replace(old, name=unused_name(f"{name[:17]}'s {design[:17]}", taken)))
        pilot = referring_to(machine[-1], old, pilot)
    sheets.write(*machine, pilot := replace(pilot, name=name))
    sheets.check_room()
    return pilot, *machine


def _move_history(actor: Actor, old: FighterSheet, new: FighterSheet) -> None:
    transaction = actor.table.transaction
    before, after = map(actor.table.sheets.fighter_id, (old, new))
    if season := actor.campaign.season_on:
        season.serviced = [after if one == before else one for one in season.serviced]
    kinds = (Fought, Awarded, Counter, Baseline)
    for thing in [one for kind in kinds for one in transaction.all(kind, before)]:
        transaction.remove(thing)
        moved = replace(thing, id=after + thing.id.removeprefix(before), fighter=after)
        transaction.put(replace(moved, unit=new.name) if isinstance(moved, Counter) else moved)
