"""Mending the party's machines between fights."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ircbot.campaign.salvage import patch_to_half, price_of_repair
from ircbot.campaign.wear import Damage, damage_after
from ircbot.engine import FighterSheet
from ircbot.table.contents.state import Campaign
from ircbot.table.facts import Fact, Facts
from ircbot.table.sheets import TableSheets


class Repair(NamedTuple):
    sheet: FighterSheet
    price: int
    #: The kind of fact that tells it.
    outcome: str
    damage_left: Damage

    @property
    def is_paid_for(self) -> bool:
        return self.outcome == "paid_repair"


def repairs_for(
    sheets: TableSheets, campaign: Campaign, pilots: Iterable[FighterSheet]
) -> Iterator[Repair]:
    """What the stash would pay for. It changes nothing.

    Wrecks come first. One that cannot be paid for is patched, so the party can always fly.
    """
    game, scrap = sheets.game, campaign.stash.scrap if campaign.stash else 0
    serviced = campaign.season_on.serviced if campaign.season_on else ()
    damaged = [(sheet, *sheets.at_rest(sheet)) for sheet in pilots if sheets.wear(sheet)]
    for sheet, fight, unit in sorted(damaged, key=lambda one: not game.wrecked(one[2])):
        price = price_of_repair(game, fight, unit)
        has_time = sheets.fighter_id(sheet) not in serviced
        if has_time and price <= scrap:
            scrap -= price
            yield Repair(sheet, price, "paid_repair", {})
        elif game.wrecked(unit):
            patch_to_half(game.figures(fight, unit))
            left = damage_after(sheets.wear(sheet), game.figures(fight, unit))
            yield Repair(sheet, price, "patched" if has_time else "patched_in_haste", left)
        else:
            outcome = "repair_too_dear" if has_time else "no_time_to_repair"
            yield Repair(sheet, price, outcome, sheets.wear(sheet))


def mend_for_scrap(
    sheets: TableSheets, campaign: Campaign, pilots: Iterable[FighterSheet]
) -> Facts:
    stash, repairs = campaign.open_stash(), list(repairs_for(sheets, campaign, pilots))
    for repair in repairs:
        sheets.set_wear(repair.sheet, repair.damage_left)
        if repair.is_paid_for:
            stash.scrap -= repair.price
            if season := campaign.season_on:
                season.serviced.append(sheets.fighter_id(repair.sheet))
        yield Fact(repair.outcome, sheet=repair.sheet, price=repair.price)
    yield Fact("scrap_left", scrap=stash.scrap) if repairs else Fact("nothing_to_repair", "asker")


def mend_unasked(sheets: TableSheets, campaign: Campaign, pilots: list[FighterSheet]) -> Facts:
    """For a table with no GM, and for a job."""
    if not (damaged := list(filter(sheets.wear, pilots))):
        return
    if campaign.pays_for_repairs(sheets.unfiltered.rules):
        yield from mend_for_scrap(sheets, campaign, damaged)
        return
    for sheet in damaged:
        sheets.set_wear(sheet, {})
    yield Fact("party_repaired")


def damage_once_mended(
    sheets: TableSheets, campaign: Campaign, pilots: list[FighterSheet]
) -> dict[str, Damage]:
    """By name, what `mend_unasked` would leave."""
    if not campaign.pays_for_repairs(sheets.unfiltered.rules):
        return {}
    return {one.sheet.name: one.damage_left for one in repairs_for(sheets, campaign, pilots)}
