"""Mending the party's machines between fights."""

from collections.abc import Iterable

from ircbot.campaign.salvage import Stash, patch_to_half, price_of_repair
from ircbot.engine import FighterSheet
from ircbot.table.contents.state import Campaign
from ircbot.table.facts import Fact, Facts
from ircbot.table.sheets import TableSheets


def mend_for_scrap(sheets: TableSheets, stash: Stash, pilots: Iterable[FighterSheet]) -> Facts:
    """Wrecks come first. One that cannot be paid for is patched, so the party can always fly."""
    game = sheets.game
    damaged = [(sheet, *sheets.at_rest(sheet)) for sheet in pilots if sheets.wear(sheet)]
    for sheet, fight, unit in sorted(damaged, key=lambda one: not game.wrecked(one[2])):
        if (price := price_of_repair(game, fight, unit)) <= stash.scrap:
            stash.scrap -= price
            sheets.set_wear(sheet, {})
            yield Fact("paid_repair", sheet=sheet, price=price)
        elif game.wrecked(unit):
            patch_to_half(game.figures(fight, unit))
            sheets.keep_wear(fight, unit)
            yield Fact("patched", sheet=sheet, price=price)
        else:
            yield Fact("repair_too_dear", sheet=sheet, price=price)
    yield Fact("scrap_left", scrap=stash.scrap) if damaged else Fact("nothing_to_repair", "asker")


def mend_unasked(sheets: TableSheets, campaign: Campaign, pilots: list[FighterSheet]) -> Facts:
    """For a table with no GM."""
    if not (damaged := list(filter(sheets.wear, pilots))):
        return
    if sheets.unfiltered.rules.get("repairs") == "paid":
        yield from mend_for_scrap(sheets, campaign.open_stash(), damaged)
        return
    for sheet in damaged:
        sheets.set_wear(sheet, {})
    yield Fact("party_repaired")
