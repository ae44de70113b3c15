"""Small seeded runs that guard the tuning. Each game's page has the full matrix."""

from dataclasses import replace
from itertools import combinations

import pytest

from benchmarks.builds.__main__ import SPACES
from benchmarks.builds.search import climb
from ircbot.engine import Setup, Shelf
from ircbot.engine.kernel import muster
from ircbot.sheets.files import read_files
from ircbot.simulation.tally import Tally, interval
from ircbot.simulation.trials import arrange, play_out
from tests.support.table import GAMES

EQUALS = {
    "mjmecha": ("Wren", "Halcyon", "Drover", "Cipher", "Bastion", "Swift"),
    "mechastellar": ("Lark", "Shrike", "Anvil", "Heron"),
    "pilz": ("Warden", "Adder", "Lantern", "Quiver"),
    "srw": ("Colossus", "Tern", "Paladin", "Merlin", "Dart"),
}


def fought(game, pairs, fights, at_random=()):
    shelf = Shelf((placed.sheet for placed in read_files([game.samples], GAMES)), game.rules({}))
    for pair in pairs:
        sides = muster.read_sides(" vs ".join(pair), game, shelf)
        matchup = arrange(game, sides, Setup("", shelf, {}), at_random)
        yield pair, play_out(game, matchup, 1, range(fights))


@pytest.mark.parametrize("game", EQUALS)
def test_samples_of_equal_budget_are_a_match_for_each_other(game):
    names, whole = EQUALS[game], Tally()
    wins = dict.fromkeys(names, 0)
    for pair, tally in fought(GAMES[game], combinations(names, 2), 40):
        whole.add(tally)
        for side, name in enumerate(pair):
            wins[name] += tally.winners[side]
    assert all(0.3 <= won / (40 * (len(names) - 1)) <= 0.7 for won in wins.values()), wins
    assert whole.draws < 0.02 * whole.fights
    assert 4 <= whole.median_length <= 10


@pytest.mark.parametrize("game", EQUALS)
def test_the_autopilot_beats_random_play_in_a_mirror_match(game):
    whole = Tally()
    for _, tally in fought(GAMES[game], ((name, name) for name in EQUALS[game]), 30, [1]):
        whole.add(tally)
    assert whole.winners[0] >= 0.75 * whole.fights


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_sample_is_over_budget(game):
    sheets = [placed.sheet for placed in read_files([game.samples], GAMES)]
    assert {game.over_budget(sheet, Shelf(sheets, game.rules({}))) for sheet in sheets} == {""}


def test_the_search_finds_only_legal_builds_and_the_same_ones_from_a_seed():
    for space in SPACES.values():
        game, kind = GAMES[space.game], next(iter(space.kinds))
        first, again = (climb(replace(space, samples=space.samples[:1]), kind, 1, 1) for _ in "12")
        assert first == again
        assert game.is_ready(first.sheets[-1], Shelf(first.sheets, game.rules({})))


def test_wilsons_interval_has_its_textbook_values():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
