"""Finds the size at which a party wins a mission as often as a difficulty says."""

from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from ircbot.engine.kernel.fight import ALLIES, Fight
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_rules import waiting_recruits
from ircbot.engine.missions import sizes
from ircbot.engine.missions.sizes import DIFFICULTIES, Size
from ircbot.engine.refusal import Refusal
from ircbot.simulation.search import TOLERANCE, Candidate, Search
from ircbot.simulation.trials import Matchup
from ircbot.text import plural

if TYPE_CHECKING:
    from ircbot.simulation.workers import Sampler

MOST_FIGHTS = 1000
#: For a search or any other simulation from chat. It leaves time to answer within ten.
SECONDS = 9.0
_FIRST_BATCH, _LARGEST_BATCH = 4, 20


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
        result = f"this party's chance on autopilot is about {self.chance:.0%}"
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
            count = f"{one.count} " if one.unit.copy else ""
            forces.setdefault(arrival.side, []).append(count + one.unit.sheet)
    sides = tuple(", ".join(forces.get(side, ["nobody"])) for side in range(max(forces) + 1))
    return Matchup(game.id, sides, msgspec.json.encode(sized), ())


def find_size(game: AnyGame, fight: Fight[Any], difficulty: str, sampler: "Sampler") -> Sizing:
    counts, written = _rungs(fight)
    party = len(fight.units)
    # Missions are written for about two, and a side's strength grows faster than its numbers.
    first = min(counts, key=lambda foes: abs(foes - written * party / 1.5))
    search = Search(
        list(counts), sizes.edges(game), DIFFICULTIES[difficulty], first=first, crowd=2 * party + 1
    )

    def size_of(candidate: Candidate) -> Size:
        return Size(counts[candidate.foes], candidate.edge)

    while not search.is_settled(best := search.most_promising()):
        if not sampler.has_time or (played := search.fights.total()) >= MOST_FIGHTS:
            if not (safest := search.safest()):
                raise Refusal(f"{too_few(search.fights.total())} Play it as written, or try again.")
            best = safest
            break
        batch = min(_LARGEST_BATCH, _FIRST_BATCH + played // 20 * 2)
        matchup = matchup_of(game, fight, size_of(best))
        tally = sampler.play(matchup, -1, range(played, played + batch))
        search.record(best, tally.winners[ALLIES], tally.fights)
    return Sizing(size_of(best), difficulty, search.chances[best], search.fights.total())


def _rungs(fight: Fight[Any]) -> tuple[dict[int, tuple[int, ...]], int]:
    """The counts for each number of foes, and the written number. An ally less is a foe more."""
    ladder, scaling = sizes.ladder_of_counts(fight), sizes.scaling(fight)
    written = sum(one.count for one in waiting_recruits(fight) if one.unit.side != ALLIES)

    def foes(counts: tuple[int, ...]) -> int:
        pairs = zip(scaling, counts, strict=True)
        return written + sum(
            (n - one.count) * (-1 if one.unit.side == ALLIES else 1) for one, n in pairs
        )

    lift = max(0, 1 - foes(ladder[0]))
    return {foes(counts) + lift: counts for counts in ladder}, written + lift
