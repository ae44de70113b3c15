"""The secret sheets that a deal makes. They last until the next deal."""

from msgspec.structs import replace

from ircbot.campaign.seasons.content import Factor
from ircbot.campaign.seasons.state import Offer, Season
from ircbot.engine import Sheet, Shelf
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.missions.sizes import digest
from ircbot.sheets.secrets import id_of
from ircbot.table.contents.state import Campaign
from ircbot.table.sheets import TableSheets


def mission_of(offer: Offer, shelf: Shelf) -> Mission | None:
    """None if a GM has deleted it."""
    return shelf.with_id(Mission, offer.mission_id)


def add_to_offers(sheets: TableSheets, season: Season, boon: Factor) -> None:
    """For one that has only effects, and that came after the offers were written."""
    for offer in season.offers:
        if mission := mission_of(offer, sheets.unfiltered):
            others = [one for one in mission.effect if one.name != boon.name]
            sheets.write(new := replace(mission, effect=[*others, *boon.effects(unsized=True)]))
            if offer.as_dealt == digest(mission):
                offer.as_dealt = digest(new)


def spent_props(sheets: TableSheets, campaign: Campaign) -> list[Sheet]:
    """Those of the last deal, but for any that a GM has revealed, seated or built on."""
    game, shelf, ids = sheets.game, sheets.unfiltered, set(campaign.saga.sheets)
    spent, kept = {}, []
    for sheet in shelf.all(Sheet):
        is_prop = (game.kind_of(sheet).name, shelf.id_of(sheet)) in ids
        if is_prop and sheet.secret and not campaign.seat(sheet.name).person:
            spent[id_of(sheet)] = sheet
        else:
            kept.append(sheet)
    for sheet in kept if spent else ():
        needed = map(id_of, game.kind_of(sheet).needs(sheet, shelf))
        kept += (spent.pop(one) for one in needed if one in spent)
    return list(spent.values())


def replace_props(sheets: TableSheets, campaign: Campaign, new: list[Sheet]) -> bool:
    """It does nothing, and says so, if one of their names has been taken in the meantime."""
    spent, shelf = spent_props(sheets, campaign), sheets.unfiltered
    if any(shelf.get(type(one), one.name) not in (None, *spent) for one in new):
        return False
    for sheet in sorted(spent, key=lambda one: -sheets.game.kinds.index(sheets.game.kind_of(one))):
        sheets.delete(sheet)
    sheets.write(*new)
    sheets.check_room()
    campaign.saga.sheets = [(sheets.game.kind_of(one).name, shelf.id_of(one)) for one in new]
    return True
