"""A prompt knows the goal."""

import re

import pytest

from ircbot.engine.kits.squares import distance, parse_area
from ircbot.table.fights.open_table import OpenTable
from tests.missions.arena import wait_for

GRIDS = pytest.mark.parametrize("game", ["mechastellar", "srw"])


@pytest.fixture
def prompt(sampled, game, cast):
    """The hero's, with foes near and a ward on their side that is far off."""

    def of(goal):
        table = sampled(game)
        table.say(f"<Ann> !join {cast.hero}", f"<Mara> !auto {cast.foe} off; auto {cast.ward} off")
        here, near, far = {
            "mjmecha": ("", " at short", " at long"),
            "pilz": (" at West", " at West", " at East"),
        }.get(game, (" at F5", " at C4-C6", " at P5"))
        table.say(
            f"<Mara> !fight {cast.hero}{here} vs 3 {cast.foe}{near}, {cast.ward}{far}; goal {goal}"
        )
        wait_for(table, cast.hero)
        opened = OpenTable(table.console._referee._services, "#mecha").fight
        return opened.prompt(opened.question)

    return of


def suggested(prompt):
    moves = prompt.partition("Worth a move: ")[2].partition("Orders?")[0]
    return [parse_area(name).top_left for name in re.findall(r"([A-Z]\d+) \(", moves)]


def test_the_foe_who_must_be_stopped_is_named_first(prompt, cast):
    said = prompt(f"win {cast.ward} out")
    assert "goal" in said and cast.ward in said.partition(cast.foe)[0]


@GRIDS
@pytest.mark.parametrize(
    "goal", ["win {ward} out", "lose {ward} reaches P1", "win {hero} reaches P5-P6"]
)
def test_no_suggested_move_leads_away_from_the_goal(prompt, cast, goal):
    squares = suggested(prompt(goal.format(ward=cast.ward, hero=cast.hero)))
    assert squares and all(distance(square, (15, 4)) < 10 for square in squares)


def test_the_last_round_is_announced(prompt):
    assert "last round" in prompt("lose round 2")
    assert "last round" not in prompt("lose round 3")


def test_a_place_that_is_not_counting_says_who_contests_it(sampled):
    table = sampled("pilz")
    table.say(
        "<Ann> !join",
        "<Mara> !auto Adder off; fight Warden at West vs Adder at West; goal win hold West for 2 rounds",
    )
    assert "contested by Adder" in table.say("<Ann> !goal")
