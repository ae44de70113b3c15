"""Whom a table with no GM waits for."""

from ircbot.table.contents.state import Table
from ircbot.table.fights.clocks import LONG_CLOCK
from ircbot.table.people.members import Members


def active_players(table: Table) -> list[str]:
    """Those with a seat who have not let a clock run out since they last spoke."""
    return [one for one in table.campaign.players() if one not in table.away]


def present_players(table: Table, members: Members) -> list[str]:
    """At a post a day few stay in the channel, so there all who are active count."""
    by_post = table.clock >= LONG_CLOCK
    return [one for one in active_players(table) if by_post or members.may_be_here(one)]
