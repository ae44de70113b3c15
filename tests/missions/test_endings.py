"""A mission ends on its high point: its last lines are said, and a beaten side routs."""

from tests.missions.arena import pass_round


def start(table):
    return table.say("<Mara> !mission start Cold Harbour written")


def test_a_unit_that_falls_at_one_blow_does_not_say_that_it_is_hurt(briefed, cast):
    foes = {"side": "foes", "units": f"{cast.ward}, {cast.foe}"}
    start(table := briefed(foes, {"when": f"{cast.ward} hurt", "say": "Is that all?"}))
    assert "Is that all?" not in table.say(f"<Mara> !as {cast.ward}: yield") + pass_round(table)
    table.say("<Mara> !end")
    start(table)
    assert "Is that all?" in table.say(f"<Mara> !set {cast.ward} {cast.wound}")


def test_a_line_that_is_due_as_the_fight_ends_is_said_and_nobody_joins(briefed, cast):
    when = f"{cast.foe} out"
    late = {"side": "foes", "units": cast.ward, "when": when, "say": "Too late."}
    last_words = {"when": when, "say": "Tell them I tried."}
    start(table := briefed({"side": "foes", "units": cast.foe}, last_words, late, win=[when]))
    said = table.say(f"<Mara> !as {cast.foe}: yield")
    assert said.index("Tell them I tried.") < said.index("wins")
    assert "Too late." not in said


def test_a_goal_counts_the_foes_that_are_still_to_come(briefed, cast):
    first = {"side": "foes", "units": f"2 {cast.foe}"}
    table = briefed(first, first | {"when": "round 4"}, win=[f"{cast.foe} out"])
    assert f"{cast.foe} out (0 of 4)" in start(table)
    assert "(1 of 4)" in table.say(f"<Mara> !as {cast.foe} 1: yield", "<Ann> !goal")
