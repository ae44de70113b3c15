"""Making, copying, changing and deleting sheets of any kind, and awarding growth."""

from collections.abc import Sequence
from typing import Any

import msgspec

from ircbot.engine import FighterSheet, Kind, Refusal, Sheet
from ircbot.engine.kernel.awards import Reward
from ircbot.engine.kernel.mission_sheet import as_written, unwritten_sequels
from ircbot.engine.missions.building import as_stored
from ircbot.engine.sheets.changes import Fields, change_fields
from ircbot.sheets.library import read_sheet
from ircbot.table.actor import Actor, Who
from ircbot.table.awarding import give_award
from ircbot.table.facts import Fact, Facts
from ircbot.table.operation import operation
from ircbot.text import size

MAX_REASON = 100
_SHORT_SHEET = 200


@operation(Who.GM, "make a sheet that way")
def make(actor: Actor, kind: Kind[Any], name: str, changes: Sequence[str] = ()) -> Facts:
    """Makes a sheet of any kind, from the fields that its file would have. See !help edit."""
    return _store_new(actor, changed(actor, kind, {"name": name}, changes))


@operation(Who.GM, "copy a sheet")
def copy(actor: Actor, original: Sheet, name: str, changes: Sequence[str] = ()) -> Facts:
    """Makes a new sheet from a stored one, or from a part of the catalogue."""
    fields = fields_of(actor, original) | {"name": name}
    fields.pop("player", None)
    kind = actor.require_game().kind_of(original)
    return _store_new(actor, changed(actor, kind, fields, changes))


@operation(Who.GM, "change a sheet that way")
def edit(actor: Actor, original: Sheet, changes: Sequence[str]) -> Facts:
    """Changes a sheet's fields. An entry goes by its name, as in: weapon gun damage 300. A list
    takes a/b, add a or drop a. The value "none" clears a field or removes an entry."""
    kind = actor.require_game().kind_of(original)
    sheet = changed(actor, kind, fields_of(actor, original), changes)
    if (sheet.name, sheet.secret) != (original.name, original.secret):
        raise Refusal("For another name, use !copy. For a secret, use !hide or !reveal.")
    actor.sheets.edit(sheet)
    yield Fact("changes", sheets=[sheet])
    yield described(actor, sheet, Fact("edited", changes=list(changes), name=sheet.name))


@operation()
def delete(actor: Actor, doomed: Sheet) -> Facts:
    """Deletes one of this channel's sheets, by its full name: your own, or for the GM any. A pilot
    loses their awards and history, though not their damage. The GM can !undo it."""
    actor.require_proof("delete a sheet. Ask the GM")
    is_covering = actor.table.sheets.in_library(doomed)
    yield Fact("deletes_a_copy" if is_covering else "deletes", sheet=doomed)
    actor.sheets.delete(doomed)


@operation(Who.GM, "give awards")
def award(actor: Actor, pilots: list[FighterSheet], reward: Reward) -> Facts:
    """Gives growth, in the game's own terms, to some pilots or to all who have a seat."""
    if len(reward.reason) > MAX_REASON:
        raise Refusal(f"A reason has at most {MAX_REASON} characters.")
    return give_award(actor.table.transaction, actor.table.sheets, pilots, reward, "An award")


def described(actor: Actor, sheet: Sheet, otherwise: Fact | None = None) -> Fact:
    """The whole sheet, if it is short."""
    shelf = actor.sheets.shelf
    lines = list(actor.require_game().kind_of(sheet).describe(sheet, shelf))
    shown = (
        lines
        if size(" ".join(lines)) <= _SHORT_SHEET
        else [otherwise or Fact("see_sheet", name=sheet.name)]
    )
    remarks = unwritten_sequels(sheet, shelf) if actor.discretion.is_private else []
    return Fact("described", "asker", sheet=sheet, lines=[*shown, *remarks])


def fields_of(actor: Actor, sheet: Sheet) -> Fields:
    fields: Fields = msgspec.json.decode(msgspec.json.encode(as_written(sheet, actor.sheets.shelf)))
    return fields


def changed(actor: Actor, kind: Kind[Any], fields: Fields, changes: Sequence[str] = ()) -> Sheet:
    for change in changes:
        change_fields(fields, kind, change)
    return as_stored(actor.require_game(), read_sheet(fields, kind), actor.sheets.shelf)


def _store_new(actor: Actor, sheet: Sheet) -> Facts:
    if old := actor.table.sheets.unfiltered.get(type(sheet), sheet.name):
        actor.see(old)
        kind = actor.require_game().kind_of(old).name
        raise Refusal(f"There is a {kind} {old.name} already. See !help edit.")
    actor.sheets.create(sheet)
    yield Fact("makes", sheets=[sheet])
    yield described(actor, sheet)
