"""What follows a mission: its closing words, its reward, and the one that comes next."""

from typing import Any

from ircbot.engine.kernel import goals
from ircbot.engine.kernel.awards import read_prize
from ircbot.engine.kernel.fight import ALLIES, Fight
from ircbot.engine.kernel.mission_rules import state_of
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.store import LogEntry
from ircbot.table.contents.awarding import award_all
from ircbot.table.contents.sheets import TableSheets
from ircbot.table.contents.transaction import Transaction
from ircbot.table.log.speech import in_character


def end_mission(fight: Fight[Any], transaction: Transaction, sheets: TableSheets) -> list[LogEntry]:
    """It goes by the mission's sheet as it now is. A draw leads nowhere."""
    state = state_of(fight)
    entries = [LogEntry("notice", state.outcome)]
    mission = sheets.unfiltered.get(Mission, state.name) if state.name else None
    if not mission or fight.winner is None:
        return entries
    campaign, is_won = transaction.campaign, fight.winner == ALLIES
    entries += in_character("", mission.won if is_won else mission.lost)
    if is_won:
        campaign.missions_won = list(dict.fromkeys([*campaign.missions_won, mission.name]))
        entries.append(LogEntry("notice", _reward(mission, fight, transaction, sheets)))
    campaign.next_mission = mission.next if is_won else mission.next_if_lost or mission.name
    if following := sheets.unfiltered.get(Mission, campaign.next_mission):
        name = "" if following.secret else f" for {following.name}"
        how = f"When you are ready{name}, the GM types !repair all; mission start fair"
        entries.append(LogEntry("notice", f"{how} (or easy, or hard)."))
    return entries


def _reward(
    mission: Mission, fight: Fight[Any], transaction: Transaction, sheets: TableSheets
) -> str:
    stored, fighters = transaction.state.fight, sheets.fighters()
    party = [one.name for one in goals.players(fight) if not one.copy and one.name in fighters]
    if not mission.reward or not party or not stored or stored.rewarded:
        return ""
    stored.rewarded, prize = True, read_prize(mission.reward, transaction.require_game().awards)
    prize = prize._replace(reason=prize.reason or mission.name)
    facts = award_all(sheets, [fighters[name] for name in party], prize, "Reward")
    return " ".join(transaction._services.words_for(fact, "") for fact in facts)
