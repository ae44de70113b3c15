"""Casting and counting ballots."""

from ircbot.engine import Refusal, find, fold
from ircbot.table import polls
from ircbot.table.actor import Actor, Who
from ircbot.table.contents.lobby import (
    NO,
    AnswerEvent,
    ChooseJob,
    DropPiece,
    Duel,
    GivePiece,
    Poll,
    Proposal,
    SetClock,
    TakeSalvage,
    Vote,
)
from ircbot.table.facts import Fact, Facts
from ircbot.table.fights.attendance import present_players
from ircbot.table.fights.debriefing import asking, what_is_next
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.operation import operation, perform
from ircbot.table.operations import events, motions, readiness
from ircbot.table.seasons.props import mission_of

#: Silence carries the others. These need a second player's yes, if there is a second player.
NEED_A_SECOND = (GivePiece, DropPiece, Duel, SetClock)


@operation(Who.PLAYERS, "vote")
def vote(actor: Actor, choice: str = "") -> Facts:
    """Answers what the table has been asked, by number or name. The most votes carry it, and a tie
    goes to the dice. A GM's vote decides. Alone, it asks again."""
    table = actor.table
    if not (asked := table.state.lobby.vote or _seasons_vote(actor)):
        raise Refusal(_nothing_asked(actor))
    if choice:
        yield from cast(actor, asked, _option(asked, choice))
    else:
        is_an_event = isinstance(asked.motion, AnswerEvent)
        question = what_is_next(table.state, table.sheets) if is_an_event else asking(asked)
        yield Fact("vote_stands", "asker", vote=question, nicks=awaiting(table, asked))


def _option(asked: Vote, choice: str) -> int:
    if not (number := fold(choice).lstrip("#")).isdecimal():
        return find(choice, {one: n for n, one in enumerate(asked.options)}, "choice")
    if len(number) > 3 or not 1 <= int(number) <= len(asked.options):
        raise Refusal(f"The choices run from 1 to {len(asked.options)}.")
    if not asked.options[int(number) - 1]:
        raise Refusal("That offer has been withdrawn.")
    return int(number) - 1


def _seasons_vote(actor: Actor) -> Vote | None:
    """It opens with its first ballot, so it can wait a week for whoever is there then."""
    table = actor.table
    if table.fighting or not (season := actor.campaign.season_on):
        return None
    voters = list(dict.fromkeys([actor.me, *present_players(table.state, table.members)]))
    if season.dilemma:
        question, labels = "What does the party do?", [one.label for one in season.dilemma.options]
        return Vote(AnswerEvent(), question, labels, voters)
    if not season.offers or (season.chosen is not None and readiness.is_starting(table)):
        return None
    missions = (mission_of(one, table.sheets.unfiltered) for one in season.offers)
    asked = Vote(ChooseJob(), "Which job?", [one.name if one else "" for one in missions], voters)
    polls.count_standing_ballots(table, asked)
    return asked


def _nothing_asked(actor: Actor) -> str:
    if actor.campaign.season_on and not actor.fighting:
        return "There is nothing to vote on just now. See !jobs."
    return "There is nothing to vote on. See !help."


@operation(Who.PLAYERS, "vote")
def vote_for_piece(actor: Actor, piece: str = "") -> None:
    asked = actor.table.state.lobby.vote
    if not asked or not isinstance(asked.motion, TakeSalvage):
        raise Refusal("Nothing is left to take. After a win, the party votes for one piece.")
    perform(actor, vote(piece))


def cast(actor: Actor, vote: Vote, option: int) -> Facts:
    if actor.is_gm and isinstance(vote.motion, Poll):
        vote.voters = [actor.me]
    if actor.me not in vote.voters:
        raise Refusal("That vote is for those whom it asked when it opened.")
    if actor.me == vote.proposer and option == NO:
        yield from polls.end_now(actor.table)
        return
    actor.table.state.lobby.vote, vote.ballots[actor.me] = vote, option
    if clock := actor.table.state.clock:
        vote.closes = vote.closes or actor.table.services.wall_time() + clock
    yield Fact("votes", option=vote.options[option])
    yield from count(actor.table)
    if actor.table.state.lobby.vote is vote:
        yield awaiting(actor.table, vote)


def count(table: OpenTable, *, is_time_up: bool = False) -> Facts:
    """Ends the open vote if it is decided, or its time is up."""
    lobby, seated = table.state.lobby, table.state.people()
    if not (vote := lobby.vote):
        return
    vote.voters = [one for one in vote.voters if one in seated]
    if isinstance(vote.motion, Poll):
        yield from _end_poll(table, vote) if vote.is_decided or is_time_up else ()
    elif vote.proposer not in seated:
        yield from polls.end_now(table)
    elif vote.is_decided or is_time_up:
        lobby.vote = None
        yield from _decide(table, vote, vote.motion)


def _end_poll(table: OpenTable, vote: Vote) -> Facts:
    """A season asks often, so one who lets its clock run out is away until they speak."""
    state = table.state
    if isinstance(vote.motion, TakeSalvage):
        yield from polls.end_now(table)
        return
    if not any(vote.counts):  # All who had voted have left.
        state.lobby.vote = None
        return
    for person in vote.awaited if state.runs_itself and not vote.is_decided else ():
        state.away.setdefault(person, table.transaction.serial + 1)
    if isinstance(vote.motion, AnswerEvent):
        state.lobby.vote = None
        yield from events.answer(table, polls.winner_of(table, vote))
        return
    yield from polls.end_now(table)
    if state.lobby.ready and not readiness.is_starting(table):
        yield from readiness.review(table)
    else:
        yield what_is_next(state, table.sheets)


def _decide(table: OpenTable, vote: Vote, motion: Proposal) -> Facts:
    has_no_second = isinstance(motion, NEED_A_SECOND) and not vote.ayes[1:]
    if has_no_second and vote.awaited and not vote.counts[NO]:
        yield Fact("proposal_dropped", nick=table.members.last_nick(vote.proposer))
    elif (has_no_second and isinstance(motion, Duel)) or polls.winner_of(table, vote) == NO:
        table.state.lobby.defeats.append((vote.proposer, type(motion).__name__))
        yield Fact("defeated")
    else:
        yield from motions.carry(table, motion, vote)


def awaiting(table: OpenTable, vote: Vote) -> Fact:
    return Fact("awaits_votes", nicks=list(map(table.members.last_nick, vote.awaited)))
