"""Beginning a season, ending one early, and seeing how it stands."""

from ircbot.campaign.seasons import dealing
from ircbot.campaign.seasons.decks import filled, names_in
from ircbot.campaign.seasons.loading import library_of
from ircbot.campaign.seasons.state import FIRST_SCRAP
from ircbot.engine import Refusal
from ircbot.table import polls
from ircbot.table.actor import Actor, Who
from ircbot.table.contents.lobby import Lobby
from ircbot.table.facts import Fact, Facts
from ircbot.table.fights import lifecycle
from ircbot.table.fights.debriefing import what_is_next
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.operation import operation
from ircbot.table.operations import offers
from ircbot.table.seasons import news

_SEEDS = 1_000_000


@operation(looks=True)
def show(actor: Actor) -> Facts:
    """Shows the season: the job that it has come to, the stake, the enemy's strength, and who is
    still out there."""
    table, campaign = actor.table, actor.campaign
    if not (season := campaign.season):
        yield offers.no_season(table)
        return
    lines = news.in_full(season)
    if campaign.saga.begun > 1:
        lines.append(Fact("seasons_so_far", won=campaign.saga.won, begun=campaign.saga.begun))
    if not table.fighting:
        lines.append(what_is_next(table.state, table.sheets))
    yield from (Fact("offered", "asker", line=line) for line in lines)


@operation(Who.GM, "start a season")
def start(actor: Actor) -> Facts:
    """The GM can start one, or end it early."""
    return begin(actor.table)


@operation(Who.GM, "deal a job")
def take_one_job(actor: Actor) -> Facts:
    """With "tonight", the GM gets offers that are part of no season."""
    table = actor.table
    check_may_begin(table)
    content, campaign = library_of(table.sheets.game).content, table.state.campaign
    campaign.season = dealing.one_job(content, campaign.saga, _seed(table))
    table.state.lobby = Lobby()
    return offers.deal_later(table)


@operation(Who.GM, "end a season")
def end(actor: Actor) -> Facts:
    offers.require_season(actor.table)
    lifecycle.check_no_fight(actor.table)
    actor.campaign.season, actor.table.state.lobby = None, Lobby()
    yield Fact("season_dropped")


def check_may_begin(table: OpenTable) -> None:
    library_of(table.transaction.require_game())
    lifecycle.check_no_fight(table)
    if (season := table.state.campaign.season_on) and not season.is_one_job:
        way_out = "" if table.state.runs_itself else " To drop it: !season end"
        raise Refusal(f"A season is on: see !season.{way_out}")
    offers.likely_pilots(table)


def begin(table: OpenTable) -> Facts:
    """The party starts whole, and with enough scrap for one bad job."""
    check_may_begin(table)
    yield from polls.end_now(table)
    campaign, pilots = table.state.campaign, offers.likely_pilots(table)
    content = library_of(table.sheets.game).content
    season = campaign.season = dealing.begin(content, campaign.saga, _seed(table))
    table.state.lobby, stash = Lobby(), campaign.open_stash()
    stash.scrap, stash.on_the_field = max(stash.scrap, FIRST_SCRAP * len(pilots)), []
    for pilot in table.sheets.party():
        table.sheets.set_wear(pilot, {})
    yield Fact("season_begins", number=season.number, name=season.arc.name)
    yield Fact("story", logged_as="speech", words=filled(season.arc.opening, names_in(season)))
    yield Fact("season_terms", stake=season.arc.stake, leader=season.arc.leader)
    yield from offers.deal_later(table)


def _seed(table: OpenTable) -> int:
    return table.transaction.dice.for_purpose(0, None, "season", None).die(_SEEDS)
