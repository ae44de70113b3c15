"""Finds the size at which a party wins a mission as often as a difficulty says."""

from dataclasses import dataclass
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

MOST_FIGHTS = 2000
#: For a search or any other simulation from chat. It leaves time to answer within ten.
SECONDS = 9.0
#: How far from the wanted chance a size may be, and still be called that difficulty.
TOLERANCE = 0.1
_FIRST_BATCH, _LARGEST_BATCH, _CLOSING_IN = 6, 40, 30
#: A search that is not near enough stops all the same once its error is this share of its miss.
_SURE = 0.33
#: A spare ladder is tried if the best size is further off than this share of the allowed miss.
_NEAR = 0.55
#: No figure is told that rests on fewer fights, or has a greater standard error.
_FEWEST_FIGHTS, _ROUGHEST = 40, 0.12
#: How many steps our own games' edges have, and how many of them one more foe is like.
_USUAL_STEPS, _ONE_MORE = 80, 8


class Care(NamedTuple):
    """When a search stops. It goes by work and not by time, so that it ends the same anywhere."""

    #: The worst miss that will do, before and after so many turns of units.
    fine: float
    rough: float
    work: int


THOROUGH = Care(0.05, 0.06, 9000)
#: For a table's first mission, which should start at once.
HASTY = Care(0.12, 0.19, 1500)


class Sizing(NamedTuple):
    size: Size
    difficulty: str
    #: The party's chance at that size, as the search's fights suggest it.
    chance: float
    fights: int
    #: The size has since been made easier, for a party that keeps losing.
    is_eased: bool = False

    def eased(self, game: AnyGame, steps: int) -> "Sizing":
        """Each step is a tenth of all that the edge can do."""
        if not steps:
            return self
        edges = game.edge.steps
        edge = max(edges[0], self.size.edge - steps * max(1, len(edges) // 10))
        return self._replace(size=self.size._replace(edge=edge), is_eased=True)

    @property
    def is_reached(self) -> bool:
        excess = self.chance - DIFFICULTIES[self.difficulty]
        return excess >= -TOLERANCE and (excess <= TOLERANCE or self.difficulty == sizes.GENTLE)

    def in_words(self, game: AnyGame) -> str:
        """Players may hear it, so it has no counts."""
        how = "if it moves and shoots well" if self.difficulty == sizes.GENTLE else "on autopilot"
        result = f"this party's chance {how} is about {self.chance:.0%}"
        verdict = f"Sized {self.difficulty} in {self.fights} trial fights: {result}."
        if self.is_eased:
            verdict = (
                f"After the party's defeats, it is made easier than {self.difficulty} (house)."
            )
        elif not self.is_reached:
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
    trials, wanted = _Trials(game, fight, sampler, care), DIFFICULTIES[difficulty]
    ladder, *spares = sizes.ladders_for(game, fight)
    if difficulty == sizes.GENTLE:  # Real newcomers play worse than any novice that we simulate.
        ladder, spares = ladder._replace(sizes=ladder.sizes[: ladder.start + 1]), []
    search = trials.search(ladder, wanted, ladder.start)
    if not _is_worth_telling(search):
        raise Refusal(f"{too_few(trials.played)} Play it as written, or try again.")
    for spare in spares:
        if search.miss <= trials.allowed_miss * _NEAR or search.is_out_of_reach:
            break
        other = trials.search(spare, wanted, search.best)
        if _is_worth_telling(other) and other.worst_miss < search.worst_miss:
            ladder, search = spare, other
    return Sizing(ladder.sizes[search.best], difficulty, search.chance, trials.played)


def rough_size(
    game: AnyGame, fight: Fight[Any], wanted: float, sampler: "Sampler", edge: int
) -> Size:
    """From the fewest fights that will do, and starting at that edge. It never refuses.

    Past the greatest edge it adds at most a foe for each player. A crowd is slow to try and
    dull to fight, and seldom troubles a party that no edge can.
    """
    ladder = sizes.ladders_for(game, fight)[0]
    hardest = ladder.start + game.edge.steps[-1] + len(fight.units)
    ladder = ladder._replace(sizes=ladder.sizes[: hardest + 1])
    start = max(0, min(len(ladder.sizes) - 1, ladder.start + edge))
    return ladder.sizes[_Trials(game, fight, sampler, HASTY).search(ladder, wanted, start).best]


@dataclass
class _Trials:
    """The fights of one sizing, which share its limits."""

    game: AnyGame
    fight: Fight[Any]
    sampler: "Sampler"
    care: Care
    played: int = 0
    work: int = 0

    @property
    def allowed_miss(self) -> float:
        return self.care.rough if self.work > self.care.work else self.care.fine

    def search(self, ladder: Ladder, wanted: float, start: int) -> Search:
        search = Search(_places(self.game, ladder), wanted, start)
        while not self._is_done(search) and self.sampler.has_time and self.played < MOST_FIGHTS:
            size, so_far = ladder.sizes[search.best], search.fights.total()
            batch = min(_LARGEST_BATCH, _FIRST_BATCH + so_far // 8 * 2)
            # While it closes in, each size gets the same dice, so that nothing else differs.
            first = search.fights[search.best] if so_far < _CLOSING_IN else self.played
            matchup = matchup_of(self.game, self.fight, size)
            tally = self.sampler.play(matchup, -1, range(first, first + batch))
            search.record(search.best, tally.winners[ALLIES], tally.fights)
            self.played += tally.fights
            self.work += _units(self.fight, size) * sum(n * of for of, n in tally.lengths.items())
        return search

    def _is_done(self, search: Search) -> bool:
        if search.fights.total() < _FEWEST_FIGHTS or search.fights[search.best] < _FIRST_BATCH:
            return False
        is_sure = search.error < max(self.allowed_miss, search.miss) * _SURE
        return is_sure or search.worst_miss <= self.allowed_miss or search.is_out_of_reach


def _is_worth_telling(search: Search) -> bool:
    is_sure = search.error <= _ROUGHEST or search.is_out_of_reach
    return is_sure and search.fights.total() >= _FEWEST_FIGHTS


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
