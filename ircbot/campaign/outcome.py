"""How a fight ended, and all that follows from that. Nothing else moves a campaign on."""

from copy import deepcopy
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from ircbot.campaign.salvage import MOST_SCRAP, WRECK_PRICE, Stash, best_of, scrap_from
from ircbot.engine.kernel import goals
from ircbot.engine.kernel.fight import ALLIES, Fight, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.sheets.shelf import Shelf


class Outcome(NamedTuple):
    fight: Fight[Any]
    #: The units that are no copies and no mission's forces. They keep their damage and a history.
    regulars: list[Unit]
    #: Those of them whom people play.
    party: list[Unit]

    def result_for(self, unit: Unit) -> Literal["won", "lost", "drawn"]:
        winner = self.fight.winner
        return "drawn" if winner is None else "won" if winner == unit.side else "lost"


class Progress(Struct, omit_defaults=True):
    """How far a campaign has come."""

    #: The mission that the last one led to, and those that have been won.
    next_mission: str = ""
    missions_won: list[str] = []
    stash: Stash | None = None

    def open_stash(self) -> Stash:
        """For a change to it. A table that uses none never stores one."""
        self.stash = self.stash or Stash()
        return self.stash


class Consequences(Struct):
    progress: Progress
    #: The mission that was won or lost. A draw leads nowhere.
    mission: Mission | None = None
    #: It had been won before, and a job pays once.
    is_replay: bool = False
    rewarded: list[Unit] = []
    #: How many wrecks the party has won, if it keeps anything of them.
    wrecks: int | None = None
    scrap: int = 0
    #: Friends have made the stash up, after a defeat.
    is_relieved: bool = False


def consequences_of(
    outcome: Outcome, before: Progress, game: AnyGame, shelf: Shelf
) -> Consequences:
    """It goes by the mission's sheet and the table's rules as they are now."""
    fight, after = outcome.fight, Consequences(deepcopy(before))
    if fight.winner is None:
        return after
    if mission := fight.mission_state and shelf.get(Mission, fight.mission_state.name):
        after.mission, is_won = mission, fight.winner == ALLIES
        after.is_replay = is_won and mission.name in before.missions_won
        after.progress.next_mission = (
            mission.next if is_won else mission.next_if_lost or mission.name
        )
        if is_won and not after.is_replay:
            after.progress.missions_won.append(mission.name)
            after.rewarded = [unit for unit in goals.players(fight) if unit in outcome.regulars]
    if not after.is_replay:
        _add_spoils(outcome, after, game, shelf)
    return after


def keep_place(after: Consequences, before: Progress) -> None:
    """A replay leaves the campaign at the mission that it has yet to win."""
    won = before.missions_won
    if after.mission and after.mission.name in won and before.next_mission not in ("", *won):
        after.progress.next_mission = before.next_mission


def _add_spoils(outcome: Outcome, after: Consequences, game: AnyGame, shelf: Shelf) -> None:
    is_taken, is_paid = shelf.rules.get("salvage") == "on", shelf.rules.get("repairs") == "paid"
    if not game.salvage or not outcome.party or not (is_taken or is_paid):
        return
    fight, stash = outcome.fight, after.progress.open_stash()
    if not (winners := [unit for unit in outcome.party if unit.side == fight.winner]):
        # Without this, a party that is too damaged to win could never earn its repairs.
        if is_paid and stash.scrap < WRECK_PRICE:
            stash.scrap, after.is_relieved = WRECK_PRICE, True
        return
    foes = (one for one in fight.units if one.side != fight.winner and one not in outcome.party)
    fallen = (unit for unit in foes if game.wrecked(unit) or game.salvage.is_abandoned(unit))
    wrecks = [game.salvage.pieces(unit, shelf) for unit in fallen]
    after.wrecks, after.scrap = len(wrecks), scrap_from(wrecks, len(winners)) if is_paid else 0
    stash.scrap = min(MOST_SCRAP, stash.scrap + after.scrap)
    stash.on_the_field = best_of(wrecks, game.salvage.most_worth) if is_taken else []
