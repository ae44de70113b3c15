"""How a fight ended, and all that follows from that. Nothing else moves a campaign on."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, Literal, NamedTuple

from msgspec import Struct, field

from ircbot.campaign.salvage import WRECK_PRICE, Stash, best_of, scrap_from
from ircbot.campaign.seasons.events import deal_event
from ircbot.campaign.seasons.results import Change, end_job, pay
from ircbot.campaign.seasons.state import Offer, Saga, Season
from ircbot.engine.kernel import goals
from ircbot.engine.kernel.fight import ALLIES, Fight, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.sheets.shelf import Rules, Shelf


class Outcome(NamedTuple):
    fight: Fight[Any]
    #: The units that are no copies and no mission's forces. They keep their damage and a history.
    regulars: list[Unit]
    #: Those of them whom people play.
    party: list[Unit]
    #: For each unit that an attack put out, the id of the attacker.
    fell_to: Mapping[int, int]

    def result_for(self, unit: Unit) -> Literal["won", "lost", "drawn"]:
        winner = self.fight.winner
        return "drawn" if winner is None else "won" if winner == unit.side else "lost"


class Progress(Struct, omit_defaults=True):
    """How far a campaign has come."""

    #: The mission that the last one led to, and those that have been won.
    next_mission: str = ""
    missions_won: list[str] = []
    stash: Stash | None = None
    #: The latest, which stays once it is over, until another mission is played.
    season: Season | None = None
    saga: Saga = field(default_factory=Saga)

    @property
    def season_on(self) -> Season | None:
        return self.season if self.season and not self.season.result else None

    def pays_for_repairs(self, rules: Rules) -> bool:
        season = self.season_on
        return rules.get("repairs") == "paid" or bool(season and not season.is_one_job)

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
    #: If the mission was a season's job, what that changed.
    changes: list[Change] | None = None


def consequences_of(
    outcome: Outcome, before: Progress, game: AnyGame, shelf: Shelf
) -> Consequences:
    """It goes by the mission's sheet and the table's rules as they are now."""
    fight, after = outcome.fight, Consequences(deepcopy(before))
    if fight.winner is None:
        return after
    if mission := fight.mission_state and shelf.get(Mission, fight.mission_state.name):
        after.mission, is_won = mission, fight.winner == ALLIES
        season = after.progress.season = after.progress.season_on
        if season and (offer := season.offer_of(shelf.id_of(mission))):
            _add_job(outcome, after, season, offer, game, shelf)
            return after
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


def _add_job(
    outcome: Outcome, after: Consequences, season: Season, offer: Offer, game: AnyGame, shelf: Shelf
) -> None:
    """A job pays what its offer said, and leaves no salvage."""
    fight, progress, is_won = outcome.fight, after.progress, outcome.fight.winner == ALLIES
    flew = [unit for unit in goals.players(fight) if unit in outcome.regulars]
    after.rewarded, stash = flew if is_won else [], progress.open_stash()
    after.changes = list(pay(season, offer, stash, len(flew), is_won=is_won))
    if season.is_one_job:
        progress.saga.note_told(offer.story)
        progress.season = None
        return
    after.changes += end_job(season, progress.saga, offer, fight, outcome.fell_to, shelf)
    known = (shelf.get(game.fighter.type, unit.sheet) for unit in flew if not unit.is_secret)
    if not season.result:
        pilots = list(filter(None, known))
        season.dilemma = deal_event(game, season, progress.saga, pilots, stash.scrap)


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
    stash.add_scrap(after.scrap)
    stash.on_the_field = best_of(wrecks, game.salvage.most_worth) if is_taken else []
