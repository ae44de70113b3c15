"""Ending a vote."""

from ircbot.table.contents.lobby import ChooseJob, TakeSalvage, Vote
from ircbot.table.facts import Fact, Facts
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.seasons.props import mission_of


def winner_of(table: OpenTable, vote: Vote) -> int:
    """The option with the most ballots. The dice choose among several."""
    first, *others = leaders = vote.leaders
    if not others:
        return first
    face = table.transaction.dice.for_purpose(0, None, "tie", None).die(len(leaders))
    table.tell(Fact("tie" if vote.ballots else "nobody_voted"))
    return leaders[face - 1]


def end_now(table: OpenTable) -> Facts:
    """Salvage and a job go by the ballots that there are. Anything else is dropped."""
    vote, table.state.lobby.vote = table.state.lobby.vote, None
    if vote and isinstance(vote.motion, TakeSalvage):
        stash = table.state.campaign.open_stash()
        stash.take(piece := stash.on_the_field[winner_of(table, vote)])
        yield Fact("party_salvages", name=piece.name)
    elif vote and isinstance(vote.motion, ChooseJob):
        yield from _end_the_choice_of_job(table, vote)
    elif vote and vote.proposer:
        yield Fact("proposal_dropped", nick=table.members.last_nick(vote.proposer))


def _end_the_choice_of_job(table: OpenTable, vote: Vote) -> Facts:
    """A tie keeps the job that was chosen, or it could be rolled until it suited."""
    season, ballots = table.state.campaign.season_on, vote.ballots
    table.state.lobby.job_ballots = {one: ballots[one] for one in vote.voters if one in ballots}
    if season and season.chosen is not None and season.chosen in vote.leaders:
        yield from [Fact("tie_keeps_the_job")] if vote.leaders[1:] else ()
        yield from choose_job(table, season.chosen)
    else:
        yield from choose_job(table, winner_of(table, vote))


def count_standing_ballots(table: OpenTable, vote: Vote | None) -> None:
    """For a choice of job that is opened again. To be ready without voting is to keep it."""
    season, lobby = table.state.campaign.season_on, table.state.lobby
    if vote and isinstance(vote.motion, ChooseJob) and season and season.chosen is not None:
        standing = dict.fromkeys(lobby.ready, season.chosen) | lobby.job_ballots
        for person in (one for one in vote.voters if one in standing):
            if vote.options[standing[person]]:
                vote.ballots.setdefault(person, standing[person])


def choose_job(table: OpenTable, place: int) -> Facts:
    """Those who were ready for another must say so again."""
    season, lobby = table.state.campaign.season_on, table.state.lobby
    if season and (mission := mission_of(season.offers[place], table.sheets.unfiltered)):
        if season.chosen not in (None, place) or lobby.chosen:
            lobby.stand_down()
        season.chosen, lobby.chosen = place, None
        yield Fact("job_chosen", name=mission.name)
