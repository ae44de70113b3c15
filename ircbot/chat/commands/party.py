"""A mission at this table: who flies it, and the fight that it makes."""

from typing import Any

from ircbot.chat.call import Call
from ircbot.engine import Fight, Refusal, Setup
from ircbot.engine.kernel import mission_rules
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.kernel.muster import Entrant
from ircbot.engine.missions import building, sizes
from ircbot.engine.missions.sizes import Size
from ircbot.table.fights import lifecycle
from ircbot.table.fights.goal_status import goal_status
from ircbot.table.fights.narration import line_up
from ircbot.table.log.speech import in_character


def seated_party(call: Call) -> list[Entrant]:
    return [Entrant(sheet, 0) for sheet in call.table.sheets.party()]


def on_paper(call: Call, mission: Mission, party: list[Entrant]) -> Fight[Any]:
    """The party with its damage, and every force waiting. It refuses one that cannot be played."""
    game, fight = call.require_game(), call.table.sheets.on_paper(_staged(call, mission), [party])
    for unit in fight.units:
        lifecycle.check_fit(game, unit)
    building.check_party(fight)
    return fight


def begin(call: Call, mission: Mission, size: Size | None = None, sizing: str = "") -> None:
    """`sizing` is what the table is told of the size."""
    table, game, party = call.table, call.require_game(), seated_party(call)
    on_paper(call, mission, party)
    staged = _staged(call, mission)
    if size:
        sizes.resize(game, staged, size)
    table.sheets.mark_secret(mission_rules.waiting_units(staged))
    lifecycle.start(table, staged, [party], heading=f"Mission: {mission.name}.")
    for entry in in_character("", mission.briefing):
        table.speech.say(entry)
    mission_rules.bring_first_forces(game, table.fight.play)
    table.announce(*goal_status(game, staged), sizing, f"{line_up(staged)}.")


def _staged(call: Call, mission: Mission) -> Fight[Any]:
    setup = Setup("", call.table.sheets.shelf, call.campaign.notes)
    try:
        return building.stage_mission(call.require_game(), mission, setup)
    except Refusal as refusal:
        call.discretion.handled_secret = True
        raise Refusal(f"{mission.name} no longer fits this table's sheets: {refusal}") from None
