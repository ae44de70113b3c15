"""Ways to choose among a season's jobs, and to answer its events."""

from collections.abc import Callable
from typing import NamedTuple

from ircbot.campaign.seasons.content import Result
from ircbot.campaign.seasons.state import FULL_STAKE, UNDEFENDED, Season

#: The chance that each purpose on offer is sized to.
Chances = dict[str, float]


class Policy(NamedTuple):
    #: From the season, the offers, and whether the party is short of scrap for its repairs.
    choose: Callable[[Season, Chances, bool], str]
    #: It fights, answers and spends with no thought.
    is_lazy: bool = False
    #: It gives up so many jobs first.
    throws: int = 0


def by_the_state(season: Season, chances: Chances, is_short: bool) -> str:
    """It strikes while the stake can bear a defeat, and goes for the leader once that is weak."""
    at_risk = season.cost_of_defeat + UNDEFENDED * ("defence" in chances)
    strikes = [one for one in ("raid", "hunt") if one in chances]
    finale, is_last_chance = chances.get("finale", 0), season.stake <= at_risk
    if finale and (not strikes or (is_last_chance and "defence" not in chances)):
        return "finale"
    if "defence" in chances and season.stake <= at_risk + 1:
        return "defence"
    if "errand" in chances and (is_last_chance or is_short):
        return "errand"
    return strikes[0] if strikes else max(chances, key=chances.__getitem__)


POLICIES = {
    "sensible": Policy(by_the_state),
    "lazy": Policy(lambda season, chances, is_short: next(iter(chances)), is_lazy=True),
    "safest": Policy(lambda season, chances, is_short: max(chances, key=chances.__getitem__)),
    "riskiest": Policy(lambda season, chances, is_short: min(chances, key=chances.__getitem__)),
    "after two defeats": Policy(by_the_state, throws=2),
}


def best_answer(season: Season, banes: set[str]) -> int:
    """From 1. It takes a check to be an even chance."""

    def worth(result: Result) -> float:
        stake = min(result.stake, FULL_STAKE - season.stake)
        fortune = -1 if result.brings in banes else bool(result.brings)
        gains = bool(result.grows) + result.prize + result.mends / 2
        return stake + result.scrap / 8 + fortune / 2 + gains

    options = season.dilemma.options
    worths = [worth(one.then) + worth(one.otherwise or one.then) for one in options]
    return worths.index(max(worths)) + 1
