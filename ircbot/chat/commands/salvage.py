"""Taking from beaten foes, and handing it out (house)."""

from copy import deepcopy
from typing import Any

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.engine import Arguments, Misuse, Piece, Refusal, Salvage, by_name, fold, series
from ircbot.table.contents.state import Stash
from ircbot.table.fights import lifecycle
from ircbot.table.fights.spoils import MOST_SCRAP

MAX_STASHED = 12
#: With a piece's greatest worth, this bounds how far salvage can lift one machine.
MAX_FITTED = 2


@command("salvage [THING]", group="Story")
def salvage(call: Call, args: Arguments) -> str | None:
    """Lists what the last fight left intact. The party keeps one piece of it: name that, and it
    goes to the !stash. The GM switches this on with !rules salvage on (house)."""
    rules, stash = _rules_of(call), call.campaign.stash or Stash()
    if call.rules(call.require_game())["salvage"] != "on":
        raise Refusal("Salvage is off at this table. The GM can type: !rules salvage on")
    if not stash.on_the_field:
        raise Refusal(
            "Nothing is left to take. A fight that you win gives one piece, until the next."
        )
    if not args:
        return f"Take one with !salvage THING: {_listed(stash.on_the_field, rules, 'or')}."
    _check_in_party(call)
    piece = args.name(by_name(stash.on_the_field), "piece")
    if len(stash.pieces) >= MAX_STASHED:
        raise Refusal(f"The stash holds {MAX_STASHED} pieces. Make room with !stash drop THING.")
    stash.pieces, stash.on_the_field = [*stash.pieces, piece], []
    taken = f"{call.speaker.nick} salvages {_listed([piece], rules)}"
    call.announce(f"{taken}. Hand it out with: !give NAME {piece.name}")
    return None


@command("stash [drop THING | +N | -N]", group="Story")
def stash(call: Call, args: Arguments) -> str | None:
    """Shows what the party holds: scrap for repairs, and salvaged pieces. The GM can add or take
    scrap (house)."""
    rules = _rules_of(call)
    if not args:
        held = call.campaign.stash or Stash()
        return f"The stash: {held.scrap} scrap, and {_listed(held.pieces, rules) or 'no pieces'}."
    held = call.campaign.open_stash()
    if args.accept("drop"):
        _check_in_party(call)
        held.pieces.remove(piece := _stashed(held, args))
        call.announce(f"{call.speaker.nick} throws away the {piece.name}.")
    else:
        call.require_gm("change the scrap")
        held.scrap += args.number("the scrap", -held.scrap, MOST_SCRAP - held.scrap)
        args.accept("scrap")
        call.announce(f"{call.speaker.nick} sets the stash to {held.scrap} scrap.")
    return None


@command("give NAME THING", group="Story", example="Wren rifle")
def give(call: Call, args: Arguments) -> None:
    """Gives a piece from the !stash to your own pilot, or for the GM to any. It costs none of their
    budget. A machine carries two such pieces at most (house)."""
    rules, sheets, held = _rules_of(call), call.sheets, call.campaign.open_stash()
    lifecycle.check_no_fight(call.table)
    if len(args.text.split()) < 2:
        raise Misuse("Name a pilot, and then a piece from the !stash.")
    own = sheets.fighter("") if args.accept("me") else args.leading_name(sheets.fighters(), "pilot")
    if own not in sheets.held():
        call.require_gm(f"give a piece to {own.name}")
    sheet: Any = deepcopy(own)
    piece = _stashed(held, args)
    fitted = set(map(fold, rules.fitted(sheet, sheets.shelf)))
    in_use = {name: worth for name, worth in sheet.salvaged.items() if fold(name) in fitted}
    if piece.name in sheet.salvaged:
        raise Refusal(f"{sheet.name} has a salvaged {piece.name} already.")
    if len(in_use) >= MAX_FITTED:
        raise Refusal(f"{sheet.name} carries {series(in_use)}, and no more. Take one off first.")
    kept = sheet.salvaged if len(sheet.salvaged) < MAX_FITTED else in_use
    lost = series(name for name in sheet.salvaged if name not in kept)
    sheet.salvaged = kept | {piece.name: piece.worth}
    outcome = rules.fit(sheet, piece, sheets.shelf)
    sheets.edit(sheet)
    held.pieces.remove(piece)
    given = f"{sheet.name} gets {_listed([piece], rules)} for nothing."
    call.announce(given, lost and f"It takes the place of the unfitted {lost}.", outcome)


def _rules_of(call: Call) -> Salvage[Any]:
    game = call.require_game()
    if not game.salvage:
        raise Refusal(f"{game.title} has no salvage.")
    return game.salvage


def _check_in_party(call: Call) -> None:
    if not call.is_gm and not call.sheets.held():
        raise Refusal("That is for the party, and you have no seat.")


def _stashed(held: Stash, args: Arguments) -> Piece:
    if not held.pieces:
        raise Refusal("The stash has no pieces. After a win, see !salvage.")
    args.accept("the")
    return args.name(by_name(held.pieces), "piece")


def _listed(pieces: list[Piece], rules: Salvage[Any], last: str = "and") -> str:
    return series((f"{one.name} ({one.worth} {rules.points})" for one in pieces), last)
