"""What a player on a grid is told, who has no graph paper."""

import re

import pytest

from ircbot.engine.kits.squares import square_name

#: The unit that Ann plays, its ally and its foe.
UNITS = {"mechastellar": ("Anvil", "Lark", "Levy"), "srw": ("Colossus", "Tern", "Dart")}


@pytest.fixture(params=UNITS)
def grid(request, sampled):
    table, (own, ally, foe) = sampled(request.param), UNITS[request.param]
    table.say(f"<Ann> !play {own}", f"<Bo> !play {ally}", f"<Mara> !auto {foe} off")
    table.say(f"<Mara> !fight {own} at C4, {ally} at B2 vs {foe} at H4")
    while table.question.unit != 0:
        table.say(f"<Mara> !as {table.fight.units[table.question.unit].name} pass")
    return table


def test_the_map_is_private_and_puts_each_unit_under_its_coordinates(grid):
    lines = grid.lines("<Ann> !map")
    assert all(line.startswith("-> Ann: ") for line in lines)
    head, *rows = (line.split()[2:] for line in lines[:8])
    marks = {
        f"{column}{int(row[0])}": mark
        for row in rows
        for column, mark in zip(head[1:], row[1:], strict=True)
    }
    assert (marks["C4"], marks["B2"], marks["H4"]) == ("@", "a", "1")
    assert f"1 {grid.fight.units[2].name}" in " ".join(lines[8:])


def test_anyone_can_have_the_map_around_a_named_unit(grid):
    foe = grid.fight.units[2].name
    assert f"@ {foe}" in grid.say(f"<Cy> !map {foe}")


def test_a_look_gives_squares_allies_and_hit_points(grid):
    _, ally, foe = grid.fight.units
    said = grid.say("<Ann> !look")
    assert re.search(rf"on {square_name(foe.at)}( \(air\))?, {foe.hp} HP", said)
    assert f"With you: {ally.name} on B2, {ally.hp} HP" in said


def test_a_square_that_is_offered_can_be_reached_and_does_what_is_said(grid):
    if grid.state.game == "mechastellar":
        grid.say("<Mara> !set Levy square G4")
    else:
        grid.say("<Mara> !set Dart square J4")
    square, weapon = re.search(r"Worth a move: (\w+) \((.+?) on ", grid.say("<Ann> !look")).groups()
    grid.say(f"<Ann> !move {square}")
    assert f"'s {weapon}" in grid.say(f"<Ann> !attack {weapon}")


@pytest.mark.parametrize("game", UNITS)
def test_a_stored_map_is_told_by_its_areas_and_not_as_rows_run_together(sampled, game):
    table = sampled(game)
    table.say("<Mara> !map Yard: 8x6, wall C2-C4")
    assert "C2-C4" in table.say("<Ann> !sheet Yard")
