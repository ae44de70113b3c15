"""A GM leaves the table to run itself."""

from ircbot.engine import Refusal, Sheet, fold
from ircbot.engine.kernel.game import AnyGame
from ircbot.table.actor import Actor
from ircbot.table.contents.state import DEFAULT_CLOCK
from ircbot.table.facts import Fact, Facts
from ircbot.table.fights.attendance import present_players
from ircbot.table.fights.debriefing import offer_salvage, what_is_next
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.operation import operation
from ircbot.table.operations import chair, journal, motions


@operation()
def go_without_a_gm(actor: Actor) -> Facts:
    """With "none", the table runs itself from then on."""
    table, state = actor.table, actor.table.state
    actor.require_game()
    if state.runs_itself:
        raise Refusal("This table has no GM already.")
    chair.check_may_name_a_gm(actor)
    for game_id in state.campaigns.keys() & table.services.games.keys():
        _take_back_from_the_gms(table, table.services.games[game_id])
    state.clock, state.clock_paused = state.clock or DEFAULT_CLOCK, False
    state.own_clocks, state.extra_time = {}, {}
    motions.switch_salvage_on(actor)
    if (session := journal.latest_session(actor)) and session.is_open:  # Nobody could end it later.
        yield from journal.end_session().run(actor) or ()
    chair.make_gms(actor, [])
    yield Fact("leaves_the_chair")
    if table.fighting:
        table.fight.stored.held = False
    else:
        voters = present_players(state, table.members)
        yield from offer_salvage(state, table.sheets, voters, table.services)
        yield Fact("how_to_begin", next=what_is_next(state, table.sheets))


def _take_back_from_the_gms(table: OpenTable, game: AnyGame) -> None:
    """They keep the pilots whom they play in the open. Foes and secrets become nobody's."""
    sheets, campaign, gms = table.sheets_of(game), table.state.campaigns[game.id], table.state.gms
    fighters = {fold(name): one for name, one in sheets.fighters().items()}
    played: list[Sheet] = []
    for name, seat in list(campaign.seats.items()):
        sheet = fighters.get(name)
        if seat.person in gms and (not sheet or sheets.secrets.has(sheet)):
            campaign.vacate(name)
        elif seat.person in gms and sheet:
            played += (sheet, *sheets.secrets.needs(sheet))
        campaign.change_seat(name, gm_runs_copies=False, autopilot=seat.autopilot or None)
    for one in sheets.unfiltered.all(Sheet):
        is_for_sale = game.kind_of(one).stock is not tuple and not sheets.secrets.has(one)
        if (sheets.owner(one) or "") in gms and one not in played and not is_for_sale:
            sheets.disown(one)
