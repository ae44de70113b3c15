"""From a mission's sheet to a fight at the table. Whoever calls these has checked who may."""

from typing import Any

from ircbot.engine import Fight, FighterSheet, Setup, Shelf
from ircbot.engine.kernel import mission_rules
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.kernel.muster import Entrant
from ircbot.engine.missions import building, sizes
from ircbot.engine.missions.sizes import Appraisal
from ircbot.simulation.sizing import Sizing
from ircbot.table.facts import Fact
from ircbot.table.fights import lifecycle
from ircbot.table.fights.goal_status import goal_status
from ircbot.table.fights.narration import line_up
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.log.speech import in_character


def staged(table: OpenTable, mission: Mission, shelf: Shelf | None = None) -> Fight[Any]:
    """A refusal may name any secret sheet."""
    setup = Setup("", shelf or table.sheets.unfiltered, table.transaction.campaign.notes)
    return building.stage_mission(table.transaction.require_game(), mission, setup)


def on_paper(table: OpenTable, stage: Fight[Any], party: list[Entrant]) -> Fight[Any]:
    """The party with its damage, and every force waiting. It refuses one that cannot be played."""
    fight = table.sheets.on_paper(stage, [party])
    for unit in fight.units:
        lifecycle.check_fit(table.transaction.require_game(), unit)
    building.check_party(fight)
    return fight


def check_playable(table: OpenTable, mission: Mission, pilots: list[FighterSheet]) -> None:
    """Whatever their damage. A refusal may name any secret sheet."""
    party = [Entrant(one, 0) for one in pilots]
    building.check_party(table.sheets.on_paper(staged(table, mission), [party]))


def begin(
    table: OpenTable,
    mission: Mission,
    stage: Fight[Any],
    party: list[Entrant],
    sized: Sizing | Appraisal | None = None,
    shelf: Shelf | None = None,
) -> None:
    game = table.transaction.require_game()
    if sized:
        sizes.resize(game, stage, sized.size)
    table.sheets.mark_secret(mission_rules.waiting_units(stage))
    lifecycle.start(table, stage, [party], f"Mission: {mission.name}.", shelf)
    table.speech.say(*in_character("", mission.briefing))
    mission_rules.bring_first_forces(game, table.fight.play)
    table.announce(*goal_status(game, stage))
    table.tell(Fact("sized", words=sized.in_words(game) if sized else ""))
    table.announce(f"{line_up(stage)}.")
