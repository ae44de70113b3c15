"""Taking from beaten foes, handing it out, and paying for repairs (house)."""

from copy import deepcopy
from typing import Any

from ircbot.campaign.salvage import MAX_STASHED, MOST_SCRAP, Stash
from ircbot.engine import (
    FighterSheet,
    Piece,
    Refusal,
    Salvage,
    by_name,
    find,
    fold,
    series,
    whole_number,
)
from ircbot.table.actor import Actor, Who
from ircbot.table.facts import Fact, Facts
from ircbot.table.fights import lifecycle
from ircbot.table.operation import operation
from ircbot.table.repairs import mend_for_scrap

#: With a piece's greatest worth, this bounds how far salvage can lift one machine.
MAX_FITTED = 2


@operation(looks=True)
def list_spoils(actor: Actor) -> Facts:
    """Lists what the last fight left intact."""
    yield Fact("spoils", "asker", pieces=_priced(actor, *_on_the_field(actor)))


@operation(Who.PLAYERS, "take salvage")
def take(actor: Actor, piece: str) -> Facts:
    """The party keeps one piece of it: name that, and it goes to the !stash. The GM switches this
    on with !rules salvage on (house)."""
    taken, stash = find(piece, by_name(_on_the_field(actor)), "piece"), actor.campaign.open_stash()
    if len(stash.pieces) >= MAX_STASHED:
        raise Refusal(f"The stash holds {MAX_STASHED} pieces. Make room with !stash drop THING.")
    stash.take(taken)
    yield Fact("salvages", piece=_priced(actor, taken), name=taken.name)


@operation(looks=True)
def list_stash(actor: Actor) -> Facts:
    """Shows what the party holds: scrap for repairs, and salvaged pieces."""
    stash = actor.campaign.stash or Stash()
    pieces = _priced(actor, *stash.pieces)
    yield Fact("stash" if pieces else "stash_of_scrap", "asker", scrap=stash.scrap, pieces=pieces)


@operation(Who.PLAYERS, "throw a piece away")
def drop(actor: Actor, piece: str) -> Facts:
    if not actor.table.state.runs_itself:
        actor.require_proof("throw a piece away. Ask the GM")
    actor.campaign.open_stash().pieces.remove(dropped := in_the_stash(actor, piece))
    yield Fact("throws_away", name=dropped.name)


@operation(Who.GM, "change the scrap")
def change_scrap(actor: Actor, amount: str) -> Facts:
    """The GM can add or take scrap (house)."""
    _rules_of(actor)
    stash = actor.campaign.open_stash()
    stash.scrap += whole_number(amount, "the scrap", -stash.scrap, MOST_SCRAP - stash.scrap)
    yield Fact("scrap_set", scrap=stash.scrap)


@operation()
def give(actor: Actor, pilot: FighterSheet, piece: str) -> Facts:
    """Gives a piece from the !stash to your own pilot, or for the GM to any. It costs none of their
    budget. A machine carries two such pieces at most (house)."""
    given = in_the_stash(actor, piece)
    sheet, lost, outcome = with_piece(actor, pilot, given)
    actor.sheets.edit(sheet)
    actor.campaign.open_stash().pieces.remove(given)
    kind = "given_in_place" if lost else "given"
    yield Fact(kind, sheet=sheet, piece=_priced(actor, given), lost=lost, outcome=outcome)


def with_piece(
    actor: Actor, pilot: FighterSheet, given: Piece
) -> tuple[FighterSheet, list[str], str]:
    """A copy of the pilot that has it, the unfitted pieces that it displaces, and a sentence."""
    rules, sheets = _rules_of(actor), actor.sheets
    lifecycle.check_no_fight(actor.table)
    if pilot not in sheets.held():
        actor.require_gm(f"give a piece to {pilot.name}")
    sheet: Any = deepcopy(pilot)
    fitted = set(map(fold, rules.fitted(sheet, sheets.shelf)))
    in_use = {name: worth for name, worth in sheet.salvaged.items() if fold(name) in fitted}
    if given.name in sheet.salvaged:
        raise Refusal(f"{sheet.name} has a salvaged {given.name} already.")
    if len(in_use) >= MAX_FITTED:
        raise Refusal(f"{sheet.name} carries {series(in_use)}, and no more. Take one off first.")
    kept = sheet.salvaged if len(sheet.salvaged) < MAX_FITTED else in_use
    lost = [name for name in sheet.salvaged if name not in kept]
    sheet.salvaged = kept | {given.name: given.worth}
    return sheet, lost, rules.fit(sheet, given, sheets.shelf)


def repairs_are_paid(actor: Actor) -> bool:
    """A repair in mid-fight is a ruling, and so is always the GM's and free."""
    return actor.rules(actor.require_game()).get("repairs") == "paid" and not actor.fighting


@operation()
def pay_for_repairs(actor: Actor, pilots: list[FighterSheet]) -> Facts:
    for sheet in (one for one in pilots if one not in actor.sheets.held()):
        actor.require_gm(f"spend the party's scrap on {sheet.name}")
    return mend_for_scrap(actor.table.sheets, actor.campaign.open_stash(), pilots)


def _rules_of(actor: Actor) -> Salvage[Any]:
    game = actor.require_game()
    if not game.salvage:
        raise Refusal(f"{game.title} has no salvage.")
    return game.salvage


def _on_the_field(actor: Actor) -> list[Piece]:
    _rules_of(actor)
    if actor.rules(actor.require_game())["salvage"] != "on":
        raise Refusal("Salvage is off at this table. The GM can type: !rules salvage on")
    if not actor.campaign.stash or not actor.campaign.stash.on_the_field:
        raise Refusal("Nothing is left to take. A win gives one piece, until the next fight.")
    return actor.campaign.stash.on_the_field


def in_the_stash(actor: Actor, name: str) -> Piece:
    if not (pieces := actor.campaign.open_stash().pieces):
        raise Refusal("The stash has no pieces. After a win, see !salvage.")
    return find(name, by_name(pieces), "piece")


def _priced(actor: Actor, *pieces: Piece) -> list[str]:
    points = _rules_of(actor).points
    return [one.with_worth(points) for one in pieces]
