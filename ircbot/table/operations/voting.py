"""Casting and counting ballots at a table with no GM."""

from ircbot.engine import Refusal, find, fold
from ircbot.table import polls
from ircbot.table.actor import Actor, Who
from ircbot.table.contents.lobby import (
    NO,
    DropPiece,
    Duel,
    GivePiece,
    Proposal,
    SetClock,
    TakeSalvage,
    Vote,
)
from ircbot.table.facts import Fact, Facts
from ircbot.table.fights.debriefing import asking
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.operation import operation, perform
from ircbot.table.operations import motions

#: Silence carries the others. These need a second player's yes, if there is a second player.
NEED_A_SECOND = (GivePiece, DropPiece, Duel, SetClock)


@operation(Who.PLAYERS, "vote")
def vote(actor: Actor, choice: str = "") -> Facts:
    """Answers what a table with no GM has been asked, by number or name. The most votes carry it,
    and a tie goes to the dice. Alone, it asks again."""
    if not (asked := actor.table.state.lobby.vote):
        raise Refusal("There is nothing to vote on. See !help.")
    if not choice:
        yield Fact("vote_stands", "asker", vote=asking(asked), nicks=awaiting(actor.table, asked))
    elif not (number := fold(choice).lstrip("#")).isdecimal():
        yield from cast(
            actor, asked, find(choice, {one: n for n, one in enumerate(asked.options)}, "choice")
        )
    elif len(number) > 3 or not 1 <= int(number) <= len(asked.options):
        raise Refusal(f"The choices run from 1 to {len(asked.options)}.")
    else:
        yield from cast(actor, asked, int(number) - 1)


@operation(Who.PLAYERS, "vote")
def vote_for_piece(actor: Actor, piece: str = "") -> None:
    asked = actor.table.state.lobby.vote
    if not asked or not isinstance(asked.motion, TakeSalvage):
        raise Refusal("Nothing is left to take. After a win, the party votes for one piece.")
    perform(actor, vote(piece))


def cast(actor: Actor, vote: Vote, option: int) -> Facts:
    if actor.me not in vote.voters:
        raise Refusal("That vote is for those whom it asked when it opened.")
    if actor.me == vote.proposer and option == NO:
        yield from polls.end_now(actor.table)
        return
    vote.ballots[actor.me] = option
    vote.closes = vote.closes or actor.table.services.wall_time() + actor.table.state.clock
    yield Fact("votes", option=vote.options[option])
    yield from count(actor.table)
    if actor.table.state.lobby.vote is vote:
        yield awaiting(actor.table, vote)


def count(table: OpenTable, *, is_time_up: bool = False) -> Facts:
    """Ends the open vote if it is decided, or its time is up."""
    lobby, seated = table.state.lobby, table.state.campaign.players()
    if not (vote := lobby.vote):
        return
    vote.voters = [one for one in vote.voters if one in seated]
    if isinstance(vote.motion, TakeSalvage):
        yield from polls.end_now(table) if vote.is_decided or is_time_up else ()
    elif vote.proposer not in seated:
        yield from polls.end_now(table)
    elif vote.is_decided or is_time_up:
        lobby.vote = None
        yield from _decide(table, vote, vote.motion)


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
