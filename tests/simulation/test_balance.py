"""Small seeded runs that guard the tuning. Each game's page has the full matrix."""

from itertools import combinations

import pytest

from benchmarks.builds.search import Search, best_known, samples
from ircbot.engine import Setup, Shelf
from ircbot.engine.kernel import muster
from ircbot.sheets.files import read_files
from ircbot.simulation.tally import Tally, interval
from ircbot.simulation.trials import arrange, play_out
from tests.support.table import GAMES

EQUALS = {name: game.workshop.rivals for name, game in GAMES.items()}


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


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_search_finds_only_builds_that_chat_accepts_and_the_same_from_a_seed(sampled, game):
    def found():
        search = Search(game, samples(game)[:1], 1)
        search.start_from(best_known(game)[:1])
        return [build.lines for build in search.run(70)]

    table, builds = sampled(game.id), found()
    assert builds == found()
    said = table.say(*(f"<Ann> !{line}" for line in builds[0]))
    assert "Ann: " not in said
    assert "over budget" not in said


def test_wilsons_interval_has_its_textbook_values():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
