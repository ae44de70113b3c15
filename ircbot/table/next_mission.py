"""The mission that is meant when a command names none."""

from ircbot.campaign.missions import first_unplayed
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.table.actor import Actor
from ircbot.table.fights.debriefing import upcoming_mission

NONE_STORED = "No mission is stored. An admin can run: ircbot samples. To write one: !help mission"


def next_mission(actor: Actor) -> Mission | None:
    """The one that the last led to, or else the start of a chain that has not been won.

    In a season it is the job that has been chosen, which only a GM may look into.
    """
    name = actor.campaign.next_mission
    if actor.campaign.season_on:
        return upcoming_mission(actor.table.state, actor.table.sheets) if actor.is_gm else None
    if following := actor.table.sheets.unfiltered.get(Mission, name):
        return following if actor.is_gm or actor.sheets.shelf.get(Mission, name) else None
    return first_unplayed(actor.sheets.shelf.all(Mission), actor.campaign.missions_won)
