"""Listing missions, starting one, and the goals of any fight."""

from ircbot.campaign.missions import in_order
from ircbot.chat.call import Call
from ircbot.chat.command import Forms, declare, look
from ircbot.chat.commands import mission_writing
from ircbot.chat.vocabulary import read_mission
from ircbot.engine import Refusal, series
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.table.next_mission import NONE_STORED, next_mission
from ircbot.table.operations import missions, proposals

_MOST_LISTED = 40


def _list(call: Call) -> None:
    """Lists the missions, and says which comes next."""
    if not (known := in_order(call.sheets.shelf.all(Mission))):
        raise Refusal(NONE_STORED)
    following, won = next_mission(call), call.campaign.missions_won

    def listed(one: Mission) -> str:
        marks = {"won": one.name in won, "next": one is following, "secret": one.secret}
        shown = ", ".join(mark for mark, holds in marks.items() if holds)
        return f"{one.name} ({shown})" if shown else one.name

    call.reply(
        f"Missions: {series(map(listed, known.values()), most=_MOST_LISTED)}.",
        "!mission NAME gives a briefing, and !mission start NAME chooses one.",
    )


def _brief_on_this_one(call: Call) -> None:
    """Gives a mission's briefing and goals."""
    state = call.table.fight.state.mission_state if call.fighting else None
    # The table has heard the briefing of the one that is on, even if it is secret.
    running = call.table.sheets.unfiltered.get(Mission, state.name) if state else None
    _brief(call, running or read_mission(call, ""))


def _brief(call: Call, mission: Mission) -> None:
    call.reply(*call.require_game().kind_of(mission).describe(mission, call.sheets.shelf))
    if call.is_gm and call.private:  # A GM who also plays may not want to know.
        call.reply(*mission_writing.secrets_of(call, mission))


_MISSION: Forms = {
    "": look(_brief_on_this_one),
    "start [MISSION] [DIFFICULTY]": missions.start.or_without_gm(proposals.choose_mission),
    "send [FOE]": missions.send,
    **mission_writing.FORMS,
    "MISSION": look(_brief),
}
_GOAL: Forms = {
    "": missions.show_goals,
    "win|lose CONDITION": missions.add_goal,
    "clear/none": missions.clear_goals,
}
COMMANDS = (
    declare("missions", "Missions", {"": look(_list)}),
    declare("mission", "Missions", _MISSION, "new Raid: 2 Grunt at short scales"),
    declare("goal", "Missions", _GOAL, "win round 5", aliases=("goals",), sets_up=True),
)
