"""Moving on squares, in both games that have them."""

import pytest

PAIRS = {"mechastellar": ("Lark", "Levy"), "srw": ("Tern", "Dart")}


@pytest.fixture(params=PAIRS)
def cornered(request, sampled):
    """The GM's unit stands on A1 and is to move, with two others on B1 and A2."""
    table, (own, other) = sampled(request.param), PAIRS[request.param]

    def start(b1_is):
        sides = f"{own}, 1 {other} vs 2 {other}" if b1_is == "ally" else f"{own} vs 3 {other}"
        table.say(f"<Mara> !auto {own} off; auto {other} off; fight {sides}")
        while table.question.unit != 0:
            table.say("<Mara> !pass")
        table.say(f"<Mara> !set {own} square A1; set {other} 1 square B1; set {other} 2 square A2")
        return table

    return start


def test_nobody_walks_through_a_foe(cornered):
    table = cornered(b1_is="foe")
    assert "out of reach" in table.refused("<Mara> !move B2")
    assert "out of reach" in table.refused("<Mara> !move C1")
    fight = table.fight
    assert fight.reach(fight.units[0], 9) == {(0, 0): 0}


def test_an_ally_is_passed_and_never_stood_on(cornered):
    table = cornered(b1_is="ally")
    assert "1 is on B1" in table.refused("<Mara> !move B1")
    # The way to A3 is round the foe on A2.
    fight = table.fight
    assert fight.reach(fight.units[0], 4)[0, 2] == 4
    assert "moves to C1" in table.say("<Mara> !move C1")
