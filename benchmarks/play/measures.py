"""The benchmark's rows on play. Each figure's detail goes to the standard error."""

import sys

from benchmarks.bots import OURS
from benchmarks.lab import Setup
from benchmarks.missions import PARTIES
from benchmarks.play import mechastellar, mjmecha, pilz, srw
from benchmarks.play.arena import AUTOPILOT, Scene, mirrors, play, share_won, shelf_of, without
from benchmarks.report import Row
from ircbot.campaign.missions import in_order
from ircbot.engine.kernel.mission_sheet import Mission
from tests.support.table import GAMES

POLICIES = {"mjmecha": mjmecha, "mechastellar": mechastellar, "pilz": pilz, "srw": srw}
#: For a standard error of 1.25 points at most, so that 5 points can be told apart.
_FIGHTS = 1600
#: Every trick is tried in every mirror, and the best few again on fresh dice.
_FIGHTS_TO_SCREEN, _FINALISTS = 100, 5
_LEAST_USE = 5


def thinking_pays(setup: Setup) -> list[Row]:
    fights = _even(setup.count(_FIGHTS))
    return [
        *(_lazy_side(game, fights) for game in POLICIES),
        *(_best_trick(game, _even(setup.count(_FIGHTS_TO_SCREEN)), fights) for game in POLICIES),
        *_lazy_party(fights // 2),
        *_uses(fights),
    ]


def _lazy_side(game: str, fights: int) -> Row:
    scenes = mirrors(game, 2)
    tallies = play([(scene, POLICIES[game].LAZY) for scene in scenes], _even(fights // len(scenes)))
    share = 100 * sum(map(share_won, tallies)) / len(tallies)
    return Row(f"Play: a lazy side in {_title(game)}", "%", {OURS: share}, 25)


def _best_trick(game: str, screening: int, fights: int) -> Row:
    scenes = [*mirrors(game, 1), *mirrors(game, 2)]
    bouts = [(scene, trick) for trick in POLICIES[game].TRICKS for scene in scenes]
    shares = list(map(share_won, play(bouts, screening)))
    best_first = sorted(range(len(bouts)), key=lambda index: -shares[index])
    finalists = [bouts[index] for index in best_first[:_FINALISTS]]
    shares = [100 * share_won(tally) for tally in play(finalists, fights, seed=2)]
    for (scene, trick), share in zip(finalists, shares, strict=True):
        _note(f"{_title(game)}, {trick.name}, {scene}: {share:.1f}%")
    return Row(f"Play: the best fixed trick in {_title(game)}", "%", {OURS: max(shares)}, 57)


def _lazy_party(fights: int) -> list[Row]:
    scenes = [
        Scene(game, ", ".join(PARTIES[game][:3]), mission=name)
        for game in POLICIES
        for name in list(in_order(shelf_of(game).all(Mission)))[1:]
    ]
    lazy = play([(scene, POLICIES[scene.game].LAZY) for scene in scenes], fights)
    thinking = play([(scene, AUTOPILOT) for scene in scenes], fights)
    pairs = [(share_won(one), share_won(other)) for one, other in zip(lazy, thinking, strict=True)]
    for scene, (one, other) in zip(scenes, pairs, strict=True):
        _note(f"{scene}: lazy {one:.0%}, autopilot {other:.0%}")
    share = 100 * sum(one for one, _ in pairs) / len(pairs)
    level = sum(one >= other for one, other in pairs)
    return [
        Row(
            f"Play: a lazy party of three, in the {len(pairs)} later missions",
            "%",
            {OURS: share},
            40,
        ),
        Row("Play: those in which it does as well as the autopilot", "results", {OURS: level}, 0),
    ]


def _uses(fights: int) -> list[Row]:
    uses = [(order, scene) for game in POLICIES.values() for order, scene in game.USES.items()]
    missions = list({scene for _, scene in uses if scene.mission})
    usual = dict(
        zip(
            missions,
            map(share_won, play([(one, AUTOPILOT) for one in missions], fights)),
            strict=True,
        )
    )
    tallies, costs = play([(scene, without(order)) for order, scene in uses], fights), []
    for (order, scene), tally in zip(uses, tallies, strict=True):
        costs.append(100 * (usual.get(scene, 0.5) - share_won(tally)))
        _note(f"{_title(scene.game)} without {order}, {scene}: {costs[-1]:.1f} points")
    useless = sum(cost < _LEAST_USE for cost in costs)
    return [
        Row(
            f"Play: those of {len(uses)} orders and Seishin with no use",
            "results",
            {OURS: useless},
            0,
        ),
        Row(
            "Play: what the least useful is worth",
            "points",
            {OURS: min(costs)},
            _LEAST_USE,
            at_least=True,
        ),
    ]


def _even(fights: int) -> int:
    """A mirror plays each seed twice."""
    return max(2, fights // 2 * 2)


def _title(game: str) -> str:
    return {"pilz": "Pilz", "srw": "SRW"}.get(game, GAMES[game].title)


def _note(text: str) -> None:
    print(f"  {text}", file=sys.stderr)
