"""The party as a season's trials need it: as it is, and as it was when the season began."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from ircbot.campaign.outcome import Progress
from ircbot.campaign.seasons.state import Offer, Season
from ircbot.campaign.wear import Damage, apply_damage
from ircbot.engine import Fight, FighterSheet, Setup, Sheet, Shelf, by_name
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import Mission, for_sizing
from ircbot.engine.kernel.muster import Entrant
from ircbot.engine.missions.sizes import DIFFICULTIES
from ircbot.sheets.library import unpack
from ircbot.simulation.appraising import Bout
from ircbot.simulation.trials import arrange_mission
from ircbot.table.contents.things import Baseline
from ircbot.table.repairs import damage_once_mended
from ircbot.table.sheets import TableSheets
from ircbot.table.transaction import Transaction


class Party(NamedTuple):
    """It holds nothing of the table's own, so work beside the loop can use it."""

    game: AnyGame
    pilots: list[FighterSheet]
    shelf: Shelf
    #: Their sheets as they were.
    at_first: list[Sheet]
    #: By name, what they will fly with.
    damage: dict[str, Damage]
    notes: Mapping[str, str]

    def bout(self, offer: Offer, mission: Mission, difficulty: str = "") -> Bout:
        """A difficulty that a GM has given takes the place of the season's. It may refuse."""
        now = self._staged(mission, self.shelf)
        for unit in now.units:
            apply_damage(self.damage.get(unit.name, {}), self.game.figures(now, unit))
        at_first = self._staged(for_sizing(mission), self.shelf.plus(self.at_first))
        if not difficulty and mission.difficulty == "fair":
            return Bout(at_first, now, offer.wanted)
        return Bout(at_first, now, DIFFICULTIES.get(difficulty or mission.difficulty))

    def _staged(self, mission: Mission, shelf: Shelf) -> Fight[Any]:
        party = [Entrant(shelf.get(type(one), one.name) or one, 0) for one in self.pilots]
        return arrange_mission(self.game, mission, party, Setup("", shelf, self.notes))


def party_of(
    transaction: Transaction, sheets: TableSheets, season: Season, pilots: list[FighterSheet]
) -> Party:
    """One who is new to the season is taken as they are now."""
    campaign, game = transaction.campaign, sheets.game
    at_first: list[Sheet] = []
    for pilot in pilots:
        if baseline := _baseline(transaction, sheets, season, pilot):
            *machine, as_they_were = (unpack(game, stored) for stored in baseline.sheets)
            at_first += (*machine, replace(as_they_were, name=pilot.name))
    damage = damage_once_mended(sheets, campaign, pilots)
    return Party(game, pilots, sheets.unfiltered.plus(()), at_first, damage, dict(campaign.notes))


def keep_baselines(
    transaction: Transaction, sheets: TableSheets, season: Season, pilots: list[FighterSheet]
) -> None:
    for pilot in (one for one in pilots if not _baseline(transaction, sheets, season, one)):
        fighter = sheets.fighter_id(pilot)
        stored = list(map(sheets.packed, (*sheets.secrets.needs(pilot), pilot)))
        transaction.put(
            Baseline(id=fighter, fighter=fighter, season_seed=season.seed, sheets=stored)
        )


def prizes_of(progress: Progress, shelf: Shelf) -> list[str]:
    """The names of those that are in the stash, or that anyone carries."""
    carried = (prize for one in shelf.all(FighterSheet) for prize in one.prizes)
    return [*by_name(carried), *by_name(progress.stash.pieces if progress.stash else ())]


def _baseline(
    transaction: Transaction, sheets: TableSheets, season: Season, pilot: FighterSheet
) -> Baseline | None:
    kept = transaction.get(Baseline, sheets.fighter_id(pilot))
    return kept if kept and kept.season_seed == season.seed else None
