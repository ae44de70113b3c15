"""Finds the size at which a party wins a mission as often as a difficulty says."""

from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from ircbot.engine.kernel.fight import ALLIES, Fight
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_rules import waiting_recruits
from ircbot.engine.missions import sizes
from ircbot.engine.missions.sizes import DIFFICULTIES, Ladder, Size
from ircbot.engine.refusal import Refusal
from ircbot.simulation.search import Search
from ircbot.simulation.trials import Matchup
from ircbot.text import plural

if TYPE_CHECKING:
    from ircbot.simulation.workers import Sampler

MOST_FIGHTS = 1200
#: For a search or any other simulation from chat. It leaves time to answer within ten.
SECONDS = 9.0
#: How far from the wanted chance a size may be, and still be called that difficulty.
TOLERANCE = 0.1
_FIRST_BATCH, _LARGEST_BATCH, _CLOSING_IN = 6, 40, 30
#: No figure is told that rests on fewer fights, or has a greater standard error.
_FEWEST_FIGHTS, _ROUGHEST = 40, 0.12
#: How many steps our own games' edges have, and how many of them one more foe is like.
_USUAL_STEPS, _ONE_MORE = 80, 8


class Care(NamedTuple):
    """When a search stops. It goes by work and not by time, so that it ends the same anywhere."""

    #: The standard errors that will do, before and after so many turns of units.
    fine: float
    rough: float
    work: int


THOROUGH = Care(0.016, 0.022, 9000)
#: For a table's first mission, which should start at once.
HASTY = Care(0.04, 0.07, 1500)


class Sizing(NamedTuple):
    size: Size
    difficulty: str
    #: The party's chance at that size, as the search's fights suggest it.
    chance: float
    fights: int

    @property
    def is_reached(self) -> bool:
        return abs(self.chance - DIFFICULTIES[self.difficulty]) <= TOLERANCE

    def in_words(self, game: AnyGame) -> str:
        """Players may hear it, so it has no counts."""
        how = "if it only moves and shoots" if self.difficulty == sizes.GENTLE else "on autopilot"
        result = f"this party's chance {how} is about {self.chance:.0%}"
        verdict = f"Sized {self.difficulty} in {self.fights} trial fights: {result}."
        if not self.is_reached:
            wanted = f"{self.difficulty} ({DIFFICULTIES[self.difficulty]:.0%})"
            verdict = f"It cannot be made {wanted} for this party. At the nearest size, {result}."
        return f"{verdict} {sizes.edge_in_words(game, self.size.edge)}".strip()


def too_few(fights: int) -> str:
    done = f"Only {plural(fights, 'trial fight')} ended in time, which is too few to go by."
    return f"{done} The fight is too large to simulate, or the bot's machine is busy."


def matchup_of(game: AnyGame, fight: Fight[Any], size: Size | None = None) -> Matchup:
    """`fight` is a mission that has its party, and whose forces are all waiting."""
    sized = msgspec.json.decode(msgspec.json.encode(fight), type=game.fight)
    if size:
        sizes.resize(game, sized, size)
    forces: dict[int, list[str]] = {ALLIES: [unit.name for unit in sized.units]}
    for arrival in sized.mission_state.waiting:
        for one in (one for one in arrival.recruits if one.count):
            count = f"{one.count} " if one.unit.copy or one.count > 1 else ""
            forces.setdefault(arrival.side, []).append(count + one.unit.sheet)
    sides = tuple(", ".join(forces.get(side, ["nobody"])) for side in range(max(forces) + 1))
    return Matchup(game.id, sides, msgspec.json.encode(sized), ())


def find_size(
    game: AnyGame, fight: Fight[Any], difficulty: str, sampler: "Sampler", care: Care = THOROUGH
) -> Sizing:
    if difficulty == sizes.GENTLE:
        fight = msgspec.json.decode(msgspec.json.encode(fight), type=game.fight)
        for unit in fight.units:
            unit.manner = sizes.NOVICE
    ladder = sizes.ladder_for(game, fight)
    search = Search(_places(game, ladder), DIFFICULTIES[difficulty], ladder.start)
    played = work = 0
    while not _is_done(search, work, care) and sampler.has_time and played < MOST_FIGHTS:
        size, batch = search.best, min(_LARGEST_BATCH, _FIRST_BATCH + played // 8 * 2)
        # While it closes in, each size gets the same dice, so that only the size tells them apart.
        first = search.fights[size] if played < _CLOSING_IN else played
        tally = sampler.play(
            matchup_of(game, fight, ladder.sizes[size]), -1, range(first, first + batch)
        )
        search.record(size, tally.winners[ALLIES], tally.fights)
        played += tally.fights
        work += _units(fight, ladder.sizes[size]) * sum(n * of for of, n in tally.lengths.items())
    if played < _FEWEST_FIGHTS or (search.error > _ROUGHEST and not search.is_out_of_reach):
        raise Refusal(f"{too_few(played)} Play it as written, or try again.")
    return Sizing(ladder.sizes[search.best], difficulty, search.chance, played)


def _is_done(search: Search, work: int, care: Care) -> bool:
    if search.fights.total() < _FEWEST_FIGHTS or search.fights[search.best] < _FIRST_BATCH:
        return False
    return search.is_out_of_reach or search.error <= (care.rough if work > care.work else care.fine)


def _places(game: AnyGame, ladder: Ladder) -> list[float]:
    """An edge of few steps has long ones."""
    step, places = max(1, _USUAL_STEPS / len(game.edge.steps) / 2), [0.0]
    for easier, harder in pairwise(ladder.sizes):
        places.append(places[-1] + (step if easier.counts == harder.counts else _ONE_MORE))
    return places


def _units(fight: Fight[Any], size: Size) -> int:
    written = sum(one.count for one in waiting_recruits(fight))
    return (
        len(fight.units) + written + sum(size.counts) - sum(r.count for r in sizes.scaling(fight))
    )
