"""A simulation repeats the autopilot's orders only where it would give the same again."""

from dataclasses import replace

import pytest

from ircbot.engine import Setup, Shelf
from ircbot.engine.kernel import muster
from ircbot.sheets.files import read_files
from ircbot.simulation import positions
from ircbot.simulation.tally import Tally
from ircbot.simulation.trials import arrange, play_out
from tests.support.table import GAMES

SIDES = ("{0} vs {0}", "{1} vs {2}", "{0}, {1} vs {2}, {3}", "{3} vs 2 {0}")
REMEMBERING = [name for name, game in GAMES.items() if game.autopilot.position]


def matchup_of(game, sides):
    shelf = Shelf((placed.sheet for placed in read_files([game.samples], GAMES)), game.rules({}))
    entrants = muster.read_sides(sides.format(*game.workshop.rivals), game, shelf)
    return arrange(game, entrants, Setup("", shelf, {}))


def with_autopilot(game, **changes):
    return replace(game, autopilot=replace(game.autopilot, **changes))


def times_weighed(game, sides, **changes):
    asked = []

    def best_order(fight, unit):
        asked.append(unit.id)
        return game.autopilot.best_order(fight, unit)

    counting = with_autopilot(game, best_order=best_order, **changes)
    play_out(counting, matchup_of(game, sides), 1, range(25))
    return len(asked)


@pytest.mark.parametrize("sides", SIDES)
@pytest.mark.parametrize("game", GAMES)
def test_fights_end_the_same_together_as_one_at_a_time(game, sides):
    matchup, singly = matchup_of(GAMES[game], sides), Tally()
    for number in range(25):
        singly.add(play_out(GAMES[game], matchup, 1, range(number, number + 1)))
    assert play_out(GAMES[game], matchup, 1, range(25)) == singly


@pytest.mark.parametrize("sides", SIDES)
@pytest.mark.parametrize("game", REMEMBERING)
def test_a_position_holds_all_that_the_autopilot_reads_and_play_changes(game, sides):
    game, read, seen = GAMES[game], set(), {}

    class Watched(game.fight):
        def __getattribute__(self, name):
            read.add(name)
            return super().__getattribute__(name)

    def best_order(fight, unit):
        fields = {name: getattr(fight, name) for name in fight.__struct_fields__}
        for name, value in fields.items():
            seen.setdefault(name, set()).add(repr(value))
        return game.autopilot.best_order(Watched(**fields), unit)

    watching = with_autopilot(game, best_order=best_order, position=())
    play_out(watching, matchup_of(game, sides), 1, range(3))
    changed = {name for name, values in seen.items() if len(values) > 1}
    assert {"units"} <= read & changed <= set(game.autopilot.position)


@pytest.mark.parametrize("game", REMEMBERING)
def test_a_position_of_a_duel_is_weighed_once(game):
    assert times_weighed(GAMES[game], SIDES[1]) < times_weighed(GAMES[game], SIDES[1], position=())


def test_no_more_positions_are_kept_than_the_limit(monkeypatch):
    game = GAMES["srw"]
    monkeypatch.setattr(positions, "_MOST_POSITIONS", 0)
    assert times_weighed(game, SIDES[1]) == times_weighed(game, SIDES[1], position=())
