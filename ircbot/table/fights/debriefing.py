"""What a table does for itself when a fight ends, and which mission it has next."""

from ircbot.campaign.missions import easing_after, first_unplayed, usual_difficulty
from ircbot.campaign.outcome import Outcome
from ircbot.campaign.salvage import MAX_STASHED
from ircbot.engine.kernel.fight import ALLIES
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.missions.sizes import WRITTEN
from ircbot.table.contents.lobby import Lobby, Proposal, TakeSalvage, Vote
from ircbot.table.contents.state import Table
from ircbot.table.facts import Fact, Facts
from ircbot.table.fights.attendance import present_players
from ircbot.table.people.members import Members
from ircbot.table.repairs import mend_unasked
from ircbot.table.seasons import news
from ircbot.table.seasons.props import mission_of
from ircbot.table.services import Services
from ircbot.table.sheets import TableSheets

#: The dearest. A longer menu is more than a phone shows.
_MOST_OFFERED = 4


def debrief(
    outcome: Outcome, table: Table, sheets: TableSheets, members: Members, services: Services
) -> Facts:
    """With no GM, once the outcome has been settled."""
    campaign, fight, table.lobby = table.campaign, outcome.fight, Lobby()
    if not fight.mission_state:
        yield from [what_is_next(table, sheets)] if has_more(table, sheets) else ()
        return
    if fight.winner is not None:
        has_losses = any(map(sheets.game.wrecked, outcome.regulars))
        is_won = fight.winner == ALLIES
        campaign.easing = easing_after(campaign.easing, is_won=is_won, has_losses=has_losses)
    pilots = list(filter(None, map(sheets.of, outcome.regulars)))
    yield from mend_unasked(sheets, campaign, pilots)
    flew = {campaign.seat(unit.name).person for unit in outcome.party}
    voters = [one for one in present_players(table, members) if one in flew]
    yield from offer_salvage(table, sheets, voters, services)
    yield what_is_next(table, sheets)


def after_a_job(outcome: Outcome, table: Table, sheets: TableSheets) -> Facts:
    """With a GM or without. Repairs wait for the next job, since a refit may take their place."""
    table.lobby, campaign = Lobby(), table.campaign
    if not (season := campaign.season_on):
        for sheet in filter(None, map(sheets.of, outcome.regulars)) if campaign.season else ():
            sheets.set_wear(sheet, {})  # The season is over, and there is time for everything.
        yield from [what_is_next(table, sheets)] if campaign.season or table.runs_itself else ()
    elif dilemma := season.dilemma:
        yield Fact("story", logged_as="speech", words=dilemma.text)
        yield Fact("dilemma", choices=news.choices(dilemma))
    else:
        yield what_is_next(table, sheets)


def upcoming_mission(table: Table, sheets: TableSheets) -> Mission | None:
    """It may be secret, if it is a job or the last one led to it."""
    shelf, chosen, season = sheets.unfiltered, table.lobby.chosen, table.campaign.season
    if season and not chosen:
        return None if season.chosen is None else mission_of(season.offers[season.chosen], shelf)
    if named := shelf.get(Mission, chosen.mission if chosen else table.campaign.next_mission):
        return named
    known = [one for one in shelf.all(Mission) if not one.secret]
    return first_unplayed(known, table.campaign.missions_won)


def has_more(table: Table, sheets: TableSheets) -> bool:
    return bool(sheets.game.seasons or upcoming_mission(table, sheets))


def what_is_next(table: Table, sheets: TableSheets) -> Fact:
    if (season := table.campaign.season_on) and not table.lobby.chosen:
        return news.next_step(season, sheets.unfiltered, has_gm=bool(table.gms))
    if not (mission := upcoming_mission(table, sheets)):
        if sheets.game.seasons:
            return Fact("gm_starts_a_season" if table.gms else "ready_for_a_season")
        return Fact("campaign_won" if table.campaign.missions_won else "no_missions")
    name = "the next mission" if mission.secret else mission.name
    is_sized = usual_difficulty(mission, table.campaign.easing) != WRITTEN
    is_eased = table.campaign.easing and is_sized and not table.lobby.chosen
    return Fact("ready_for_eased" if is_eased else "ready_for", name=name)


def asking(vote: Vote) -> Fact:
    if isinstance(vote.motion, Proposal):
        return Fact("proposal", question=vote.question)
    menu = [f"{number} {option}" for number, option in enumerate(vote.options, 1)]
    return Fact("poll", question=vote.question, menu=menu)


def offer_salvage(
    table: Table, sheets: TableSheets, voters: list[str], services: Services
) -> Facts:
    stash, rules = table.campaign.stash, sheets.game.salvage
    if not (rules and stash and stash.on_the_field):
        return
    if len(stash.pieces) >= MAX_STASHED:
        stash.on_the_field = []
        yield Fact("stash_is_full")
        return
    if not stash.on_the_field[1:]:
        stash.take(piece := stash.on_the_field[0])
        yield Fact("party_salvages", name=piece.name)
        return
    del stash.on_the_field[_MOST_OFFERED:]
    vote = table.lobby.vote = Vote(
        TakeSalvage(),
        services.words_for(Fact("which_salvage"), ""),
        [one.with_worth(rules.points) for one in stash.on_the_field],
        voters or table.campaign.players(),
        closes=services.wall_time() + table.clock,
    )
    yield asking(vote)
