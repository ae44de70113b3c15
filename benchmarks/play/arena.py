"""Plays one policy against the autopilot, in a mirror match or in a mission."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

from ircbot.engine import Fight, Play, Question, Setup, Shelf
from ircbot.engine.kernel import agenda, muster
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.goals import is_player
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.sheets.files import read_files
from ircbot.simulation import sizing
from ircbot.simulation.crew import Crew
from ircbot.simulation.tally import Tally
from ircbot.simulation.trials import Matchup, arrange, arrange_mission, play_out
from ircbot.simulation.workers import Sampler
from tests.support.table import GAMES, samples_of

#: The manner under which a policy's weights are filed while it plays.
_ON_TRIAL = "on trial"
_BATCH = 100
_SPECIALISTS = Path(__file__).with_name("specialists")


@dataclass(frozen=True)
class Policy:
    """What it leaves out, it does as the autopilot would."""

    name: str
    orders: Callable[[Any, Any], Any] | None = None
    #: It may give no picks, and leave the question to the autopilot.
    picks: Callable[[Any, Question], list[int]] | None = None
    weights: Mapping[str, Any] = field(default_factory=dict)
    #: Added to the seed. Policies that share it are tried on the same dice.
    dice: int = 0


AUTOPILOT = Policy("the autopilot")


@dataclass(frozen=True)
class Scene:
    """A side against its like at a place, or in a mission that is sized to be fair for it."""

    game: str
    side: str
    place: str = ""
    mission: str = ""
    #: The other side, if it is no mirror. A policy plays both all the same.
    against: str = ""

    def __str__(self) -> str:
        where = f" at {self.place}" if self.place else ""
        return f"{self.side} in {self.mission}" if self.mission else f"{self.side}{where}"


def mirrors(game: str, size: int) -> list[Scene]:
    """Each sample, with those that follow it in the game's list."""
    names = [*GAMES[game].workshop.rivals] * 2
    return [Scene(game, ", ".join(names[first : first + size])) for first in range(len(names) // 2)]


def without(*orders: str) -> Policy:
    return Policy(f"without {', '.join(orders)}", weights={"shuns": frozenset(orders)})


def styles_of(game: str) -> dict[str, Any]:
    return import_module(f"ircbot_plugins.{game}.tactics.style").STYLES


def share_won(tally: Tally) -> float:
    """By the policy on trial. A draw counts as half."""
    return (tally.winners[0] + tally.draws / 2) / tally.fights


def play(bouts: Sequence[tuple[Scene, Policy]], fights: int, seed: int = 1) -> list[Tally]:
    """Side 0 of a tally is the policy's. In a mirror it plays each seed from both sides."""
    tallies = [Tally() for _ in bouts]
    with closing(Crew(os.cpu_count() or 1, "fork")) as crew:
        unknown = {scene for scene, _ in bouts} - _MATCHUPS.keys()
        _MATCHUPS.update(crew.run(partial(_arranged, scene) for scene in unknown))
    _BOUTS[:] = bouts  # The workers are forked, so a policy need not be pickled.
    batches = (
        partial(_play, index, seed, range(first, min(first + _BATCH, fights)))
        for index in range(len(bouts))
        for first in range(0, fights, _BATCH)
    )
    with closing(Crew(os.cpu_count() or 1, "fork")) as crew:
        for index, tally in crew.run(batches):
            tallies[index].add(tally)
    return tallies


_MATCHUPS: dict[Scene, Matchup] = {}
_BOUTS: list[tuple[Scene, Policy]] = []


@cache
def shelf_of(game: str) -> Shelf:
    """The samples and missions, with units that are built to need an order that no sample does."""
    specialists = read_files(list(_SPECIALISTS.glob(f"{game}.toml")), GAMES)
    sheets = [*samples_of(GAMES[game]), *(placed.sheet for placed in specialists)]
    return Shelf(sheets, GAMES[game].rules({}))


def _arranged(scene: Scene) -> tuple[Scene, Matchup]:
    game, shelf = GAMES[scene.game], shelf_of(scene.game)
    sides = [
        muster.read_entrants(one, game, shelf) for one in (scene.side, scene.against or scene.side)
    ]
    if not scene.mission:
        return scene, arrange(game, sides, Setup(scene.place, shelf, {}))
    mission = shelf.get(Mission, scene.mission)
    fight = arrange_mission(game, mission, sides[0], Setup("", shelf, {}))
    found = sizing.find_size(game, fight, "fair", Sampler(lambda: game, 0, 0))
    return scene, sizing.matchup_of(game, fight, found.size)


def _play(index: int, seed: int, numbers: range) -> tuple[int, Tally]:
    scene, policy = _BOUTS[index]
    game, styles = GAMES[scene.game], styles_of(scene.game)
    styles[_ON_TRIAL] = msgspec.structs.replace(styles[""], **policy.weights)
    seed += policy.dice
    if scene.mission:
        return index, _play_as(game, _MATCHUPS[scene], policy, 0, seed, numbers)
    seeds = range(numbers.start // 2, numbers.stop // 2)
    first, second = (_play_as(game, _MATCHUPS[scene], policy, side, seed, seeds) for side in (0, 1))
    second.winners[0], second.winners[1] = second.winners[1], second.winners[0]
    first.add(second)
    return index, first


def _play_as(
    game: AnyGame, matchup: Matchup, policy: Policy, side: int, seed: int, numbers: range
) -> Tally:
    fight = msgspec.json.decode(matchup.start, type=game.fight)
    for unit in fight.units:
        if unit.side == side and (side or is_player(fight, unit)):
            unit.manner = _ON_TRIAL
    matchup = Matchup(matchup.game, matchup.sides, msgspec.json.encode(fight), ())
    return play_out(game, matchup, seed, numbers, _Seats(game, policy))


@dataclass
class _Seats:
    game: AnyGame
    policy: Policy

    def answer(self, play: Play[Any], question: Question) -> bool:
        fight, policy = play.fight, self.policy
        is_ours = (unit := fight.units[question.unit]).manner == _ON_TRIAL
        if is_ours and not question.options and policy.orders:
            agenda.give(self.game, play, unit, policy.orders(fight, unit))
        elif (
            is_ours
            and question.options
            and policy.picks
            and (keys := policy.picks(fight, question))
        ):
            agenda.pick(play, question, keys)
        else:
            agenda.answer_well(self.game, play, question)
        return True

    def attended(self, fight: Fight[Any]) -> bool:
        return False
