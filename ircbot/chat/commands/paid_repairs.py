"""Repairs that cost scrap (house)."""

import math
from typing import Any

from ircbot.chat.call import Call
from ircbot.engine import Arguments, Fight, Refusal, Unit, fold
from ircbot.table.fights.spoils import WRECK_PRICE


def are_paid(call: Call) -> bool:
    """A repair in mid-fight is a ruling, and so is always the GM's and free."""
    game = call.require_game()
    return bool(game.salvage) and call.rules(game)["repairs"] == "paid" and not call.fighting


def repair(call: Call, args: Arguments) -> None:
    """Wrecks come first. One that cannot be paid for is patched, so the party can always fly."""
    sheets = call.table.sheets
    is_all = bool(args.accept("all"))
    fighters = sheets.party() if is_all else [call.sheets.fighter(args.rest())]
    for sheet in (one for one in fighters if one not in call.sheets.held()):
        call.require_gm(f"spend the party's scrap on {sheet.name}")
    damaged = [sheets.at_rest(sheet) for sheet in fighters if sheets.wear(sheet)]
    if not damaged:
        raise Refusal(
            f"{'Nobody has' if is_all else f'{fighters[0].name} has no'} damage to repair."
        )
    damaged.sort(key=lambda subject: not call.require_game().wrecked(subject[1]))
    stash = call.campaign.open_stash()
    for fight, unit in damaged:
        call.discretion.handled_secret = unit.is_secret
        call.announce(_repair_one(call, fight, unit))
    call.discretion.handled_secret = False
    call.announce(f"The stash has {stash.scrap} scrap.")


def _repair_one(call: Call, fight: Fight[Any], unit: Unit) -> str:
    game, stash = call.require_game(), call.campaign.open_stash()
    lost = 1 if game.wrecked(unit) else 1 - game.health(fight, unit)
    price = max(1, math.ceil(WRECK_PRICE * lost))
    if price <= stash.scrap:
        stash.scrap -= price
        call.campaign.wear.pop(fold(unit.name))
        return f"{unit.name} is repaired, for {price} scrap."
    if not game.wrecked(unit):
        return f"{unit.name} stays damaged: that takes {price} scrap."
    for figure in game.figures(fight, unit):
        if isinstance(figure.repaired, int) and isinstance(figure.value, int):
            figure.set(max(figure.value, math.ceil(figure.repaired / 2)))
        elif figure.repaired is not None:
            figure.set(figure.repaired)
    call.table.sheets.keep_wear(fight, unit)
    return f"{unit.name} would take {price} scrap, and so is only patched to half, for nothing."
