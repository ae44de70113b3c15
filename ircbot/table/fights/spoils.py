"""What the beaten side leaves to the party (house)."""

import math
from typing import Any

from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.salvage import Piece
from ircbot.engine.kernel.settings import EditableFigure
from ircbot.table.contents.sheets import TableSheets
from ircbot.table.contents.state import Stash
from ircbot.table.contents.transaction import Transaction
from ircbot.text import plural

MOST_SCRAP = 99
#: The price of mending a wreck. Less damage costs its share of that.
WRECK_PRICE = 10
#: The most that one fight gives for each player, so that a crowd of foes is no gold mine.
SCRAP_FOR_A_PLAYER = 8
_MOST_ON_THE_FIELD = 12


def gather_spoils(fight: Fight[Any], transaction: Transaction, sheets: TableSheets) -> str:
    """A wreck gives 1 scrap, and 1 more for each piece that is intact. Returns the news, or ""."""
    game, campaign, stored = (
        transaction.require_game(),
        transaction.campaign,
        transaction.state.fight,
    )
    rules = transaction.rules(game)
    is_taken, is_paid = rules.get("salvage") == "on", rules.get("repairs") == "paid"
    if not game.salvage or not stored or stored.salvaged or not (is_taken or is_paid):
        return ""
    seated = [
        one for one in fight.units if one.id in stored.machines and campaign.seat(one.name).person
    ]
    if not (party := [unit for unit in seated if unit.side == fight.winner]):
        return (
            _relief(campaign.open_stash())
            if is_paid and seated and fight.winner is not None
            else ""
        )
    foes = (one for one in fight.units if one.side != fight.winner and one not in seated)
    wrecks = [game.salvage.pieces(unit, sheets.unfiltered) for unit in foes if game.wrecked(unit)]
    if not wrecks:
        return "No wreck is left to salvage."
    stored.salvaged, stash, news = True, campaign.open_stash(), []
    if is_paid:
        scrap = min(sum(1 + len(pieces) for pieces in wrecks), SCRAP_FOR_A_PLAYER * len(party))
        stash.scrap = min(MOST_SCRAP, stash.scrap + scrap)
        news.append(f"The wrecks give {scrap} scrap, and the stash has {stash.scrap}.")
    if is_taken:
        stash.on_the_field = _best_of(wrecks, game.salvage.most_worth)
        count = plural(len(stash.on_the_field), "piece")
        news.append(
            f"Intact: {count}, see !salvage." if stash.on_the_field else "Nothing is worth taking."
        )
    return " ".join(news)


def _relief(stash: Stash) -> str:
    """Without it, a party that is too damaged to win could never earn its repairs."""
    if stash.scrap >= WRECK_PRICE:
        return ""
    stash.scrap = WRECK_PRICE
    return f"After this defeat, friends make the stash up to {WRECK_PRICE} scrap."


def _best_of(wrecks: list[list[Piece]], most_worth: int) -> list[Piece]:
    takeable = (piece for pieces in wrecks for piece in pieces if 0 < piece.worth <= most_worth)
    distinct = {piece.name: piece for piece in takeable}.values()
    return sorted(distinct, key=lambda piece: -piece.worth)[:_MOST_ON_THE_FIELD]


def price_of_repair(game: AnyGame, fight: Fight[Any], unit: Unit) -> int:
    lost = 1 if game.wrecked(unit) else 1 - game.health(fight, unit)
    return max(1, math.ceil(WRECK_PRICE * lost))


def patch_to_half(figures: list[EditableFigure]) -> None:
    for figure in figures:
        if isinstance(figure.repaired, int) and isinstance(figure.value, int):
            figure.set(max(figure.value, math.ceil(figure.repaired / 2)))
        elif figure.repaired is not None:
            figure.set(figure.repaired)
