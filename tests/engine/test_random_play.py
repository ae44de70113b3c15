"""Seeded, random, legal play in every game, as `ircbot check-plugin` does it."""

import re

import pytest

from ircbot.referee.game_check import check_game
from ircbot.sheets.files import read_files
from tests.support import lines
from tests.support.table import GAMES


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_twin_reloaded_at_every_question_and_a_replay_end_the_same(game, seed):
    sheets = [placed.sheet for placed in read_files([game.samples], GAMES)]
    assert check_game(game, sheets, seed) >= 3


@pytest.mark.parametrize("game", GAMES)
def test_only_a_fights_last_line_says_who_wins(sampled, game):
    table = sampled(game)
    table.say(f"<Mara> !{lines.SCENES[game][0]}")
    *earlier, last = table.store.history("#mecha", 1)[0].entries
    assert re.search("wins|draw", last.text)
    assert not any(re.search("wins|draw", entry.text) for entry in earlier)
