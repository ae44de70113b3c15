"""Seasons, and the jobs that they offer (house)."""

from ircbot.chat.command import Forms, declare
from ircbot.table.operations import offers, proposals, seasons

_SEASON: Forms = {
    "": seasons.show,
    "start/begin/new": seasons.start.or_without_gm(proposals.start_season),
    "end/stop": seasons.end,
}
_JOBS: Forms = {"": offers.show, "tonight": seasons.take_one_job}

COMMANDS = (
    declare("season", "Playing", _SEASON),
    declare("jobs", "Playing", _JOBS, aliases=("offers",)),
)
