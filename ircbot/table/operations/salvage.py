"""Taking from beaten foes, handing it out, and paying for repairs (house)."""

from copy import deepcopy
from typing import Any, NamedTuple

from msgspec.structs import replace

from ircbot.campaign.salvage import MAX_STASHED, MOST_SCRAP, Stash
from ircbot.campaign.seasons.loading import library_of
from ircbot.engine import (
    FighterSheet,
    Piece,
    Refusal,
    Salvage,
    Sheet,
    by_name,
    excerpt,
    find,
    fold,
    matching,
    near_miss,
    series,
    whole_number,
)
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.sheets.prizes import MOST_CARRIED
from ircbot.engine.sheets.shelf import Prize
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


@operation(Who.PLAYERS, "put a prize in the stash")
def put_back(actor: Actor, prize: str) -> Facts:
    """With "put", you leave a prize of yours there for a friend."""
    lifecycle.check_no_fight(actor.table)
    pilot, stash = actor.sheets.fighter(""), actor.campaign.open_stash()
    if not pilot.prizes:
        raise Refusal(f"{pilot.name} carries no prize.")
    given = find(prize, by_name(pilot.prizes), "prize")
    if len(stash.pieces) >= MAX_STASHED:
        raise Refusal(f"The !stash has no room for {pilot.name}'s {given.name}.")
    actor.sheets.edit(replace(pilot, prizes=[one for one in pilot.prizes if one != given]))
    stash.pieces.append(Piece(given.name, 0, prize=given))
    yield Fact("puts_back", name=given.name)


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
    fitting = with_piece(actor, pilot, given)
    actor.sheets.edit(fitting.sheet)
    actor.campaign.open_stash().pieces.remove(given)
    return _fitted(actor, fitting, given)


@operation(Who.GM, "give awards")
def award_part(actor: Actor, pilot: FighterSheet, part: str) -> Facts:
    """With a name, it gives a prize, such as one from !make prize, or in MJMecha a part."""
    game, sheets = actor.require_game(), actor.table.sheets
    stock = [one for kind in game.kinds for one in kind.stock()]
    stock += library_of(game).shelf.all(Prize) if game.seasons else []
    known = by_name(one for one in (*stock, *actor.sheets.shelf.all(Sheet)) if _piece_of(game, one))
    if not matching(part, known):
        growth = series((one.many for one in game.awards), "or")
        near = near_miss(part, known, 0.75)
        hint = f"Did you mean {near}?" if near else f"For growth, give a number and {growth}."
        raise Refusal(f"There is no prize or part {excerpt(part)}. {hint}")
    piece = _piece_of(game, sheet := find(part, known, "prize or part"))
    assert piece is not None
    if not piece.prize and not sheets.secrets.has(pilot):
        sheets.reveal(sheet)  # They could not fit it otherwise.
    fitting = with_piece(actor, pilot, piece)
    if fitting.returned and len(actor.campaign.open_stash().pieces) >= MAX_STASHED:
        raise Refusal(f"The !stash has no room for {pilot.name}'s {fitting.returned[0].name}.")
    sheets.write(fitting.sheet)
    actor.speak_only_of(pilot)
    return _fitted(actor, fitting, piece)


class Fitting(NamedTuple):
    #: A copy of the pilot that has the piece.
    sheet: FighterSheet
    #: The unfitted pieces that it displaces, a prize that goes back to the stash, and a sentence.
    lost: list[str]
    returned: list[Prize]
    outcome: str


def _fitted(actor: Actor, fitting: Fitting, piece: Piece) -> Facts:
    sheet, lost, returned, outcome = fitting
    if returned:
        actor.campaign.open_stash().pieces += (Piece(one.name, 0, prize=one) for one in returned)
    kind = "given_in_place" if lost else "given_prize" if piece.prize else "given"
    yield Fact(kind, sheet=sheet, piece=_priced(actor, piece), lost=lost, outcome=outcome)


def _piece_of(game: AnyGame, sheet: Sheet) -> Piece | None:
    if isinstance(sheet, Prize):
        return Piece(sheet.name, 0, prize=replace(sheet, secret=False, gm_notes=""))
    return game.salvage.piece_of(sheet) if game.salvage else None


def with_piece(actor: Actor, pilot: FighterSheet, given: Piece) -> Fitting:
    sheets = actor.sheets
    lifecycle.check_no_fight(actor.table)
    if pilot not in sheets.held():
        actor.require_gm(f"give a piece to {pilot.name}")
    if given.prize:
        return _with_prize(pilot, given.prize)
    rules = _rules_of(actor)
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
    return Fitting(sheet, lost, [], rules.fit(sheet, given, sheets.shelf))


def _with_prize(pilot: FighterSheet, prize: Prize) -> Fitting:
    """It takes the place of the one that they have had longest, if they have no room."""
    if prize.name in by_name(pilot.prizes):
        raise Refusal(f"{pilot.name} has the {prize.name} already.")
    prizes = [*pilot.prizes, prize]
    returned, kept = prizes[:-MOST_CARRIED], prizes[-MOST_CARRIED:]
    outcome = "".join(f"The {one.name} goes to the !stash." for one in returned)
    return Fitting(replace(pilot, prizes=kept), [], returned, outcome)


def repairs_are_paid(actor: Actor) -> bool:
    """A repair in mid-fight is a ruling, and so is always the GM's and free."""
    return actor.campaign.pays_for_repairs(actor.rules(actor.require_game())) and not actor.fighting


@operation()
def pay_for_repairs(actor: Actor, pilots: list[FighterSheet]) -> Facts:
    for sheet in (one for one in pilots if one not in actor.sheets.held()):
        actor.require_gm(f"spend the party's scrap on {sheet.name}")
    return mend_for_scrap(actor.table.sheets, actor.campaign, pilots)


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
        if actor.campaign.season_on:
            raise Refusal("The stash has no pieces. To hand on a prize, first !stash put it there.")
        raise Refusal("The stash has no pieces. After a win, see !salvage.")
    return find(name, by_name(pieces), "piece")


def _priced(actor: Actor, *pieces: Piece) -> list[str]:
    points = "" if all(one.prize for one in pieces) else _rules_of(actor).points
    return [one.with_worth(points) for one in pieces]
