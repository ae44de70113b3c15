"""A season's jobs: dealing them, showing them with the party's chances, and starting one."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ircbot.campaign.seasons.state import Offer, Season
from ircbot.engine import FighterSheet, Refusal
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.kernel.muster import Entrant
from ircbot.engine.missions.sizes import Appraisal
from ircbot.simulation.appraising import Bout
from ircbot.table.actor import Actor
from ircbot.table.contents.lobby import Lobby
from ircbot.table.facts import Audience, Fact, Facts
from ircbot.table.fights import missions
from ircbot.table.fights.attendance import present_players
from ircbot.table.fights.debriefing import what_is_next
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.fights.sizing import on_workers
from ircbot.table.jobs import Job
from ircbot.table.operation import Operation, operation
from ircbot.table.operations import refits
from ircbot.table.repairs import mend_unasked
from ircbot.table.seasons import news, trials
from ircbot.table.seasons.party import Party, keep_baselines, party_of, prizes_of
from ircbot.table.seasons.props import mission_of, replace_props, spent_props

if TYPE_CHECKING:
    from ircbot.simulation.workers import Sampler

T = TypeVar("T")


class _Moment(NamedTuple):
    """Where a season stood when some work was begun. The work is dropped if it has moved on."""

    game: str
    seed: int
    job: int

    @classmethod
    def of(cls, table: OpenTable, season: Season) -> "_Moment":
        return cls(table.state.game, season.seed, season.job)

    def season_at(self, table: OpenTable) -> Season | None:
        season = table.state.campaign.season_on if table.state.game else None
        is_between_jobs = season and not (season.dilemma or table.fighting)
        return season if season and is_between_jobs and self.of(table, season) == self else None


def require_season(table: OpenTable) -> Season:
    if season := table.transaction.campaign.season_on:
        return season
    raise Refusal(table.services.words_for(no_season(table), ""))


def no_season(table: OpenTable) -> Fact:
    return Fact("no_season" if table.state.runs_itself else "no_season_with_gm", "asker")


def has_offers(table: OpenTable, season: Season) -> bool:
    """A restart can lose them while they are dealt, and a GM can delete them."""
    return any(mission_of(one, table.sheets.unfiltered) for one in season.offers)


def likely_pilots(table: OpenTable) -> list[FighterSheet]:
    """Those who can be expected to fly the next job."""
    sheets, state = table.sheets, table.state
    fit = [one for one in sheets.party() if sheets.game.is_ready(one, sheets.unfiltered)]
    here = present_players(state, table.members) if state.runs_itself else ()
    if not fit:
        raise Refusal("Nobody has a machine that can fight yet. See !sheet.")
    return [one for one in fit if state.campaign.seat(one.name).person in here] or fit


@operation(looks=True)
def show(actor: Actor) -> Facts:
    """Lists the season's offers, each with its goal, foe and reward, what it changes, and this
    party's chance on autopilot. Choose with !vote N."""
    table, season = actor.table, require_season(actor.table)
    if table.fighting:
        raise Refusal("A fight is on. The next offers come after it.")
    if season.dilemma:
        yield Fact("event_first", "asker", next=what_is_next(table.state, table.sheets))
    elif table.services.jobs.is_running(table.channel):
        yield Fact("still_working", "asker")
    elif actor.from_side_channel:
        yield from (
            _offers(table, season, "asker") if season.offers else [Fact("no_offers", "asker")]
        )
    elif not has_offers(table, season):
        yield from deal_later(table)
    elif stale := _stale(table, season, party := _party(table, season, likely_pilots(table))):
        bouts = [(bout, deepcopy(season.offers[place].appraisal)) for place, bout in stale.items()]
        work = partial(trials.appraise, party, season.edge, bouts)
        _start(table, work, partial(_rechecked, _Moment.of(table, season), list(stale)))
        yield Fact("rechecking", "asker")
    else:
        yield from _offers(table, season, "asker")


def deal_later(table: OpenTable) -> Facts:
    """If that cannot begin now, `!jobs` begins it."""
    season, campaign = require_season(table), table.state.campaign
    try:
        party = _party(table, season, likely_pilots(table))
        for sheet in spent_props(table.sheets, campaign):
            party.shelf.take(sheet)
        prizes = prizes_of(campaign, party.shelf)
        work = partial(trials.deal, party, deepcopy(season), deepcopy(campaign.saga), prizes)
        _start(table, work, partial(_dealt, _Moment.of(table, season), party.pilots))
    except Refusal as refusal:
        yield Fact("offers_delayed", why=refusal)
    else:
        yield Fact("dealing")


@operation()
def _dealt(actor: Actor, moment: _Moment, pilots: list[FighterSheet], deal: trials.Deal) -> Facts:
    table = actor.table
    if not (season := moment.season_at(table)) or has_offers(table, season):
        return
    if not replace_props(table.sheets, table.state.campaign, deal.sheets):
        yield from deal_later(table)
        return
    known = table.sheets.fighters()
    keep_baselines(table.transaction, table.sheets, season, [p for p in pilots if p.name in known])
    season.offers, season.chosen, table.transaction.revision.is_sequel = deal.offers, None, True
    table.state.lobby.job_ballots = {}
    edges = sorted(one.appraisal.first_size.edge for one in deal.offers if one.appraisal)
    season.edge = edges[(len(edges) - 1) // 2]  # Importing statistics would cost every bot 0.2 MB.
    yield from _offers(table, season, "table")


@operation()
def _rechecked(actor: Actor, moment: _Moment, places: list[int], found: list[Appraisal]) -> Facts:
    table = actor.table
    if (season := moment.season_at(table)) and len(season.offers) > max(places):
        for place, appraisal in zip(places, found, strict=True):
            season.offers[place].appraisal = appraisal
        table.transaction.revision.undoable = False  # Only a look was asked for.
        yield from _offers(table, season, "asker")


def launch(
    table: OpenTable,
    offer: Offer,
    mission: Mission,
    pilots: list[FighterSheet],
    difficulty: str = "",
) -> Facts:
    """It starts at once if the job and the party are as they were tried, and else after trials."""
    season, campaign = require_season(table), table.state.campaign
    keep_baselines(table.transaction, table.sheets, season, pilots)
    party = _party(table, season, pilots)
    bout = party.bout(offer, mission, difficulty)
    yield from mend_unasked(table.sheets, campaign, pilots)
    season.chosen = season.offers.index(offer)
    if offer.appraisal and bout.is_appraised_by(offer.appraisal):
        _begin(table, party, mission, offer.appraisal)
        return
    work = partial(trials.appraise, party, season.edge, [(bout, deepcopy(offer.appraisal))])
    _start(table, work, partial(_start_tried, _Moment.of(table, season), party, mission))
    yield Fact("trying_the_job", party=pilots)


@operation()
def _start_tried(
    actor: Actor, moment: _Moment, party: Party, mission: Mission, found: list[Appraisal]
) -> None:
    """With the sheets as they were tried, so that no refit in the meantime can cheat."""
    season, shelf = moment.season_at(actor.table), actor.table.sheets.unfiltered
    if not season or not (offer := season.offer_of(shelf.id_of(mission))):
        return
    if mission_of(offer, shelf) != mission:
        raise Refusal("The job changed while it was sized. Start it again.")
    season.chosen, offer.appraisal = season.offers.index(offer), found[0]
    _begin(actor.table, party, mission, found[0])


def _begin(table: OpenTable, party: Party, mission: Mission, appraisal: Appraisal) -> None:
    table.state.lobby = Lobby()
    stage = missions.staged(table, mission, party.shelf)
    entrants = [Entrant(one, 0) for one in party.pilots]
    missions.begin(table, mission, stage, entrants, appraisal, party.shelf)
    table.fight.stored.is_job = True


def _party(table: OpenTable, season: Season, pilots: list[FighterSheet]) -> Party:
    return party_of(table.transaction, table.sheets, season, pilots)


def _stale(table: OpenTable, season: Season, party: Party) -> dict[int, Bout]:
    """By their places, the offers whose chances were found for another party or another mission."""
    stale = {}
    for place, offer in enumerate(season.offers):
        with suppress(Refusal):  # Its words could name a secret. A GM hears them as it is started.
            mission = mission_of(offer, party.shelf)
            if mission and not (bout := party.bout(offer, mission)).is_appraised_by(
                offer.appraisal
            ):
                stale[place] = bout
    return stale


def _start(
    table: OpenTable, work: Callable[["Sampler"], T], then: Callable[[T], Operation]
) -> None:
    table.start_later(Job(partial(on_workers, table.services, table.sheets.game, work), then))


def _offers(table: OpenTable, season: Season, to: Audience) -> Facts:
    sheets = table.sheets
    pilots = [
        one
        for name, one in sheets.fighters().items()
        if table.state.campaign.seat(name).person and not sheets.secrets.has(one)
    ]
    last = Fact("how_to_choose_with_gm" if table.state.gms else "how_to_choose")
    for line in news.offers(sheets.game, season, sheets.unfiltered, pilots):
        yield Fact("offered", to, line=line)
        table.speech.new_reply()
    for line in (
        *refits.terms(table, pilots),
        last if season.chosen is None else what_is_next(table.state, sheets),
    ):
        yield Fact("offered", to, line=line)
