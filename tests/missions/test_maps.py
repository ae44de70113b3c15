"""Walls, cover and start areas, in both games that have squares."""

from itertools import product

import pytest

from ircbot.engine import Shelf
from ircbot.engine.kernel import muster
from ircbot.engine.kernel.settings import Setup
from ircbot.engine.kits.maps import GridMap
from ircbot.engine.kits.squares import is_line_clear, parse_area
from ircbot.sheets.files import BadSheets, read_files
from ircbot.simulation.trials import arrange, play_out
from tests.support.table import GAMES

PAIRS = {"mechastellar": ("Lark", "Heron"), "srw": ("Tern", "Paladin")}
YARD = "<Mara> !map Yard: 9x5, wall E1-E4, cover H5, start 1 A1-B2, start 2 I1"


@pytest.fixture(params=PAIRS)
def yard(request, sampled):
    """The GM's first unit is to move, on the given squares of the yard."""
    table, (own, other) = sampled(request.param), PAIRS[request.param]
    table.say(YARD)

    def start(ours, theirs):
        table.say(
            f"<Mara> !fight {own} vs {other} at Yard; auto {own} off; auto {other} off",
            f"<Mara> !set {own} square {ours}; set {other} square {theirs}",
        )
        while table.question.unit != 0:
            table.say("<Mara> !pass")
        return table

    return start


def test_a_wall_stops_a_shot(yard):
    table = yard("D2", "G2")
    assert "behind a wall" in table.refused("<Mara> !attack")
    assert "3 away behind a wall" in table.say("<Mara> !look")


def test_a_wall_is_walked_round_and_never_stood_on(yard):
    table = yard("D1", "I1")
    assert "E1 is a wall" in table.refused("<Mara> !move E1")
    assert "not through foes or walls" in table.refused("<Mara> !move F1")
    assert "is a wall" in table.refused(f"<Mara> !set {table.fight.units[0].name} square E2")
    table.say("<Mara> !move toward")
    assert table.fight.units[0].at[1] >= 3


def test_one_can_move_toward_a_square_or_a_block(yard):
    table = yard("A1", "I1")
    assert "moves to C2" in table.say("<Mara> !move toward C2-D4")


def test_a_plugins_autopilot_can_ask_for_the_best_stop_toward_a_place(yard):
    fight = yard("D1", "I1").fight
    assert fight.best_stop_toward(fight.units[0], 4, "F1") == (3, 4)


def test_cover_makes_a_shot_harder_and_is_named(yard):
    table = yard("D5", "H5")
    assert "4 away in cover" in table.say("<Mara> !look")
    covered = table.say("<Mara> !odds")
    table.say(f"<Mara> !set {table.fight.units[1].name} square G5; set {table.fight.units[0].name} square C5")  # fmt: skip
    assert table.say("<Mara> !odds") != covered
    table.say("<Mara> !undo", "<Mara> !attack beam rifle")
    assert "cover" in table.say("<Mara> !why 1")


@pytest.mark.parametrize("yard", ["srw"], indirect=True)
def test_a_flier_is_not_sent_to_cover_nor_said_to_be_in_it(yard):
    table = yard("G5", "A5")
    assert "H5 (cover" in table.say("<Mara> !look")
    assert "(cover" not in table.say("<Mara> !fly; look")
    assert "in cover" not in table.say("<Mara> !move H5; pass; look")


def test_cover_is_no_use_against_the_next_square(yard):
    assert "in cover" not in yard("G5", "H5").say("<Mara> !look")


@pytest.mark.parametrize("game", PAIRS)
def test_sides_fill_their_start_areas_and_then_the_squares_around(sampled, game):
    table, (own, other) = sampled(game), PAIRS[game]
    table.say(YARD, f"<Mara> !fight 4 {own} vs 2 {other} at Yard; auto {own} off; auto {other} off")
    squares = [unit.at for unit in table.fight.units]
    assert sorted(squares[:4]) == [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert squares[4:] == [(8, 0), (8, 1)]


@pytest.mark.parametrize("game", PAIRS)
def test_autopilots_find_each_other_through_a_maze(game):
    rows = ["1.#.....#..", "..#.###.#..", "..#.#2#.#..", "..#.#...#..", "....#######"]
    sheets = [placed.sheet for placed in read_files([GAMES[game].samples], GAMES)]
    shelf = Shelf([*sheets, GridMap(name="Maze", rows=rows)], GAMES[game].rules({}))
    sides = muster.read_sides(" vs ".join(PAIRS[game]), GAMES[game], shelf)
    tally = play_out(GAMES[game], arrange(GAMES[game], sides, Setup("Maze", shelf, {})), 1, range(10))  # fmt: skip
    assert tally.draws == 0


def test_sight_is_the_same_both_ways_and_never_squeezes_between_two_walls():
    walls = frozenset({(2, 1), (1, 2), (4, 3)})
    squares = [square for square in product(range(6), range(5)) if square not in walls]
    for one, other in product(squares, squares):
        assert is_line_clear(one, other, walls) == is_line_clear(other, one, walls)
    assert not is_line_clear((1, 1), (2, 2), walls)
    assert is_line_clear((3, 3), (4, 2), walls)
    assert not is_line_clear((0, 3), (5, 3), walls)


@pytest.mark.parametrize("text", ["C4-E6", "e6:c4", "C6 to E4", "c4 – e6", "C4..E6"])
def test_a_block_is_named_by_any_two_opposite_corners(text):
    assert parse_area(text).name == "C4-E6"


@pytest.mark.parametrize("game", PAIRS)
def test_a_map_is_drawn_from_rows_as_a_phone_types_them(sampled, game):
    table = sampled(game)
    said = table.say("<Mara> !map Pass: 1…# / ..+.# / ….2")
    assert table.sheet("Pass")["rows"] == ["1...#", "..+.#", "....2"]
    assert "Wall: E1-E2. Cover: C2. Start 1: A1. Start 2: E3." in said
    table.say("<Mara> !map Pass: open E1, walls A3 - B3")
    assert table.sheet("Pass")["rows"] == ["1....", "..+.#", "##..2"]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("<Bo> !map Yard: 4x4", "Only the GM"),
        ("<Mara> !map Yard: 99x4", "The limits for the width are 2 and 26"),
        ("<Mara> !map Yard: wall A1", "starts with its size"),
        ("<Mara> !map Yard: 4x4, lava A1", "give open, wall, cover"),
        ("<Mara> !map Yard: 4x4, wall A9", '"a9" is not on the map, which runs from A1 to D4'),
        ("<Mara> !map Yard: ... ..", "all of one length"),
        ("<Mara> !map Yard: ..? ...", "A square is . for open, # for a wall"),
        ("<Mara> !map Yard: ## #.", "at least two squares"),
    ],
)
def test_a_bad_map_is_refused(sampled, line, told):
    assert told in sampled("mechastellar").refused(line)


def test_a_file_names_the_bad_map(table):
    with pytest.raises(BadSheets, match=r'more\.toml: map "Bog": rows: A square is'):
        table.load_text('game = "mechastellar"\n[[map]]\nname = "Bog"\nrows = ["~~", ".."]')


def test_a_start_area_in_space_is_space(sampled):
    table = sampled("srw")
    table.say("<Mara> !map Void: 1***2; fight Tern vs Dart at Void; auto Tern off; auto Dart off")
    assert "Tern on A1 (space)" in table.say("<Mara> !status")


def test_a_map_of_zones_can_be_stored_by_name(sampled):
    table = sampled("pilz")
    table.say("<Mara> !map Docks: Gate - Crane (high) - Pier")
    table.say("<Mara> !fight Warden vs Adder at Docks; auto Warden off; auto Adder off")
    assert [unit.zone for unit in table.fight.units] == ["Gate", "Pier"]
