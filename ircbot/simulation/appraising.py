"""Sizes a season's job, checks that it is a fight worth having, and finds the party's chance.

A job is sized for the pilots as they were when the season began, and then tried with the party as
it is. So its growth, its damage and its luck all show in the chance.
"""

import math
from typing import TYPE_CHECKING, Any, NamedTuple

from ircbot.engine.kernel.fight import ALLIES, Fight
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.missions.sizes import FEWEST_TO_TELL, Appraisal, Size, digest, scaling
from ircbot.simulation.sizing import matchup_of, rough_size
from ircbot.simulation.tally import Tally

if TYPE_CHECKING:
    from ircbot.simulation.workers import Sampler

FIRST_LOOK, _BATCH = 40, 20
#: Trials go on until the chance has this standard error, and rests on so many fights.
_ERROR, _ENOUGH = 0.04, 80
#: In log-odds, how far the party's chance may lie below and above the wanted one. Without a
#: limit, one defeat could bring the next, and a party could start weak on purpose.
_MOST_BELOW, _MOST_ABOVE = 0.9, 1.7
_BEST, _LEEWAY = 0.9, 0.07
#: A job is unsound if more than this share of its trials end in their first round, or if most take
#: more rounds than this.
_MOST_OVER_AT_ONCE, _LONGEST = 0.03, 14
TRIAL_SEED = 1


class Bout(NamedTuple):
    """One job, staged twice, with every force waiting."""

    #: With the pilots as they began, and nothing that is `unsized`.
    at_first: Fight[Any]
    now: Fight[Any]
    #: None plays it as it is written.
    wanted: float | None

    @property
    def sized_for(self) -> str:
        return digest((self.at_first, self.wanted))

    @property
    def tried_with(self) -> str:
        return digest((self.now, self.sized_for))

    def is_appraised_by(self, appraisal: Appraisal | None) -> bool:
        if not appraisal or appraisal.fights < FEWEST_TO_TELL:
            return False
        return appraisal.tried_with == self.tried_with


class Appraiser:
    def __init__(self, game: AnyGame, sampler: "Sampler", edge: int) -> None:
        """Each search starts from that edge."""
        self._game, self._sampler, self._edge = game, sampler, edge

    @property
    def has_time(self) -> bool:
        return self._sampler.has_time

    def first_look(self, bout: Bout, earlier: Appraisal | None = None) -> tuple[Appraisal, bool]:
        """It also says whether the job is sound. An earlier size is kept if it still applies."""
        if earlier and earlier.fights and earlier.sized_for == bout.sized_for:
            first = earlier.first_size
        elif bout.wanted:
            first = rough_size(self._game, bout.at_first, bout.wanted, self._sampler, self._edge)
        else:
            first = Size(tuple(one.count for one in scaling(bout.now)))
        size, tally = first, self._play(bout, first, range(FIRST_LOOK))
        if limit := _limit_passed(tally, bout.wanted, _LEEWAY):
            size = rough_size(self._game, bout.now, limit, self._sampler, first.edge)
            tally = self._play(bout, size, range(FIRST_LOOK))
        appraisal = Appraisal(
            first_size=first,
            sized_for=bout.sized_for,
            size=size,
            tried_with=bout.tried_with,
            wins=tally.winners[ALLIES],
            fights=tally.fights,
        )
        return appraisal, _is_sound(tally, bout.wanted)

    def refine(self, appraised: list[tuple[Bout, Appraisal]]) -> None:
        """In turns, so that all are as good as the time allows."""
        while self.has_time and (rough := [one for one in appraised if _is_rough(one[1])]):
            for bout, appraisal in rough:
                numbers = range(appraisal.fights, appraisal.fights + _BATCH)
                tally = self._play(bout, appraisal.size, numbers)
                appraisal.wins += tally.winners[ALLIES]
                appraisal.fights += tally.fights

    def _play(self, bout: Bout, size: Size, numbers: range) -> Tally:
        return self._sampler.play(matchup_of(self._game, bout.now, size), TRIAL_SEED, numbers)


def _limit_passed(tally: Tally, wanted: float | None, leeway: float) -> float | None:
    if not wanted or tally.fights < FEWEST_TO_TELL:
        return None
    chance = tally.winners[ALLIES] / tally.fights
    low, high = _shifted(wanted, -_MOST_BELOW), min(_BEST, _shifted(wanted, _MOST_ABOVE))
    return low if chance < low - leeway else high if chance > high + leeway else None


def _is_sound(tally: Tally, wanted: float | None) -> bool:
    if not tally.fights or _limit_passed(tally, wanted, 2 * _LEEWAY):
        return False
    if tally.lengths[0] + tally.lengths[1] > _MOST_OVER_AT_ONCE * tally.fights:
        return False
    return tally.median_length <= _LONGEST


def _is_rough(appraisal: Appraisal) -> bool:
    if appraisal.fights < _ENOUGH:
        return True
    chance = (appraisal.wins + 2) / (appraisal.fights + 4)
    return chance * (1 - chance) / appraisal.fights > _ERROR**2


def _shifted(chance: float, log_odds: float) -> float:
    return 1 / (1 + (1 - chance) / chance * math.exp(-log_odds))
