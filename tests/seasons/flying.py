"""Moving a season on, as its GM."""

from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.sheets.library import shelve
from ircbot.store import Change, Revision
from tests.support.table import GAMES


def season(table):
    return table.state.campaign.season


def shelf(table):
    game = GAMES[table.state.game]
    return shelve(game, table.store.sheets(game.id, "#mecha"), "#mecha", {})


def mission(table, offer):
    return shelf(table).with_id(Mission, offer.mission_id)


def offer_of(table, *purposes):
    """The first of those that is on offer."""
    offers = season(table).offers
    return next((one for wanted in purposes for one in offers if one.purpose == wanted), None)


def start(table, offer):
    return table.say(f"<Mara> !vote {season(table).offers.index(offer) + 1}; mission start")


def end(table, *, won):
    unit = next(one for one in table.fight.units if (one.side == 0) == won)
    return table.say(f"<Mara> !end {unit.name} wins")


def fly(table, offer, *, won):
    return f"{start(table, offer)} {end(table, won=won)}"


def answer(table, number=1):
    return table.say(f"<Mara> !vote {number}")


def until_offered(table, purpose):
    """It wins other jobs meanwhile."""
    while not offer_of(table, purpose):
        fly(table, offer_of(table, "defence", "errand", "raid"), won=True)
        answer(table)
    return offer_of(table, purpose)


def change(table, how):
    """Changes the campaign behind the table's back, as no command could."""
    state = table.state
    how(state.campaign)
    serial, _ = table.store.state("#mecha")
    table.store.commit(
        Change(revisions=[Revision(channel="#mecha", serial=serial + 1, state=state.encode())])
    )
    table.restart()
