"""A table's simulations, which run beside the loop, and the sizes that they have found."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from ircbot.campaign.missions import usual_difficulty
from ircbot.engine import Fight, Refusal, Setup
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.kernel.muster import Entrant
from ircbot.engine.missions import sizes
from ircbot.simulation import sizing
from ircbot.simulation.sizing import Care, Sizing
from ircbot.simulation.trials import arrange_mission
from ircbot.table.contents.state import Campaign
from ircbot.table.services import Services
from ircbot.table.sheets import TableSheets

if TYPE_CHECKING:
    from ircbot.simulation.workers import Sampler

T = TypeVar("T")


def on_workers(services: Services, game: AnyGame, work: Callable[["Sampler"], T]) -> T:
    from ircbot.simulation import workers  # Only a bot that simulates pays for multiprocessing.

    with workers.Sampler(services.loaders[game.id], services.processes, sizing.SECONDS) as sampler:
        return work(sampler)


def size_for(
    services: Services, game: AnyGame, fight: Fight[Any], difficulty: str, care: Care
) -> Sizing:
    """Jobs run one at a time, so this needs no lock."""
    key = sizes.digest(fight), difficulty, care
    if key not in services.sizings:
        search = partial(sizing.find_size, game, fight, difficulty, care=care)
        services.sizings[key] = on_workers(services, game, search)
    return services.sizings[key]


def sizing_ahead(
    services: Services, sheets: TableSheets, campaign: Campaign
) -> Callable[[], object] | None:
    """The work of sizing the next mission for the party as it will be once it is repaired."""
    if not (mission := sheets.unfiltered.get(Mission, campaign.next_mission)):
        return None
    with suppress(Refusal):  # It will be refused again, aloud, when it is started.
        party, setup = (
            [Entrant(one, 0) for one in sheets.party()],
            Setup("", sheets.unfiltered, campaign.notes),
        )
        fight = arrange_mission(sheets.game, mission, party, setup)
        if (difficulty := usual_difficulty(mission, campaign.easing)) != sizes.WRITTEN:
            return partial(size_for, services, sheets.game, fight, difficulty, usual_care(campaign))
    return None


def usual_care(campaign: Campaign) -> Care:
    return sizing.THOROUGH if campaign.next_mission or campaign.missions_won else sizing.HASTY
