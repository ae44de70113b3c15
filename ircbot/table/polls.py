"""Counting a vote at a table with no GM."""

from ircbot.table.contents.lobby import TakeSalvage, Vote
from ircbot.table.facts import Fact, Facts
from ircbot.table.fights.open_table import OpenTable


def winner_of(table: OpenTable, vote: Vote) -> int:
    """The option with the most ballots. The dice choose among several."""
    first, *others = leaders = vote.leaders
    if not others:
        return first
    face = table.transaction.dice.for_purpose(0, None, "tie", None).die(len(leaders))
    table.tell(Fact("tie" if vote.ballots else "nobody_voted"))
    return leaders[face - 1]


def end_now(table: OpenTable) -> Facts:
    """Salvage goes by the ballots that there are, and a proposal is dropped."""
    vote, table.state.lobby.vote = table.state.lobby.vote, None
    if vote and isinstance(vote.motion, TakeSalvage):
        stash = table.state.campaign.open_stash()
        stash.take(piece := stash.on_the_field[winner_of(table, vote)])
        yield Fact("party_salvages", name=piece.name)
    elif vote:
        yield Fact("proposal_dropped", nick=table.members.last_nick(vote.proposer))
