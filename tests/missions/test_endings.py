"""A mission ends on its high point: its last lines are said, and a beaten side routs."""

import pytest

from ircbot.engine import Refusal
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


@pytest.mark.parametrize(
    ("when", "goals", "told"),
    [
        ("round 2", {"win": ["4 FOE out"]}, '"4 FOE out" cannot happen: too few FOE'),
        ("3 FOE out", {}, '"3 FOE out" cannot happen'),
        ("round 2", {"win": ["round 5"], "lose": ["round 5"]}, '"round 5" loses first'),
        ("round 2", {"win": ["FOE out"], "lose": ["FOE out"]}, "loses first"),
        ("round 2", {"win": ["all players out"]}, "loses first"),
        ("round 2", {"lose": ["FOE out"]}, 'needs a "win"'),
        ("round 2", {"lose": ["2 FOE out"]}, 'needs a "win"'),
        ("round 2", {"win": ["3 FOE out"], "lose": ["2 FOE out"]}, '"2 FOE out" loses first'),
        ("round 2", {"win": ["FOE out"], "lose": ["2 FOE out"]}, '"2 FOE out" loses first'),
        ("round 6", {"lose": ["round 4"]}, '"round 6" never comes: "round 4" loses first'),
        ("2 FOE out", {"win": ["round 9"], "lose": ["2 FOE out"]}, "never comes"),
        ("round 2", {"lose": ["start"]}, "before anyone could act"),
        ("round 2", {"win": ["hold HERE for 3 rounds"], "lose": ["round 4"]}, "loses first"),
    ],
)
def test_a_mission_whose_condition_cannot_happen_is_refused(briefed, cast, when, goals, told):
    def named(text):
        return text.replace("FOE", cast.foe).replace("HERE", cast.here)

    first = {"side": "foes", "units": f"2 {cast.foe}"}
    later = {"side": "foes", "units": f"1 {cast.foe}", "when": named(when)}
    with pytest.raises(Refusal, match=named(told)):
        briefed(first, later, **{way: list(map(named, texts)) for way, texts in goals.items()})


def test_a_goal_may_ask_for_less_than_would_lose(briefed, cast):
    first = {"side": "foes", "units": f"2 {cast.foe}"}
    goals = {"win": [f"2 {cast.foe} out"], "lose": [f"{cast.foe} out", "round 4"]}
    table = briefed(first, first | {"when": "round 3"}, **goals)
    assert f"To win: 2 {cast.foe} out" in start(table)


def test_a_foe_can_be_one_to_spare_where_there_is_another_way_to_win(briefed, cast):
    foes = {"side": "foes", "units": cast.foe}
    table = briefed(foes, win=["round 5"], lose=[f"{cast.foe} out"])
    assert "To win: the end of round 4 (in 4 rounds). Lost on" in start(table)
    assert "To win: the end of round 4. Lost on" in table.say("<Ann> !mission Cold Harbour")


def test_where_nothing_else_could_win_the_gm_decides(briefed, cast):
    table = briefed({"side": "foes", "units": cast.foe})
    table.say(f"<Mara> !fight {cast.hero} vs {cast.foe}")
    assert "To win: the GM says so. Lost on" in table.say(f"<Mara> !goal lose {cast.foe} out")


def test_the_loss_of_an_ally_leaves_the_usual_way_to_win(briefed, cast):
    forces = {"side": "foes", "units": cast.foe}, {"side": "allies", "units": cast.ward}
    table = briefed(*forces, lose=[f"{cast.ward} out"])
    assert "To win: every foe out." in start(table)
    assert "To win: every foe out." in table.say("<Ann> !mission Cold Harbour")


def test_a_goal_that_cannot_happen_is_refused_in_a_fight(briefed, cast):
    first = {"side": "foes", "units": f"2 {cast.foe}, {cast.ward}"}
    start(table := briefed(first, {"side": "foes", "units": f"1 {cast.foe}", "when": "round 9"}))
    assert "cannot happen" in table.refused(f"<Mara> !goal win 4 {cast.foe} out")
    assert "sets the goals" in table.say(f"<Mara> !goal win 3 {cast.foe} out")
    assert "loses first" in table.refused(
        f"<Mara> !goal lose any player out; goal win {cast.hero} out"
    )
    table.say(f"<Mara> !as {cast.ward}: yield")
    assert "cannot happen" in table.refused(f"<Mara> !goal lose {cast.ward} reaches {cast.far}")


@pytest.mark.parametrize("loss", ["start", "round 1", "round 2"])
def test_a_goal_that_would_lose_at_once_is_refused_in_a_fight(briefed, cast, loss):
    start(table := briefed({"side": "foes", "units": cast.foe}))
    pass_round(table)
    assert "before anyone could act" in table.refused(f"<Mara> !goal lose {loss}")
    assert "sets the goals" in table.say("<Mara> !goal lose round 3")


def test_a_way_to_lose_that_holds_already_is_refused(briefed, cast):
    start(table := briefed({"side": "foes", "units": f"{cast.foe}, {cast.ward}"}))
    table.say(f"<Mara> !as {cast.ward}: yield")
    assert "before anyone could act" in table.refused(f"<Mara> !goal lose {cast.ward} out")


def test_a_goal_behind_walls_is_refused(sampled):
    table = sampled("mechastellar")
    table.say("<Mara> !map Vault: 1.2#. / ...#.", "<Ann> !play Lark")
    table.say("<Mara> !auto Anvil off; fight Lark vs Anvil at Vault")
    assert "have a way there" in table.refused("<Mara> !goal win Lark reaches E1")


def with_boss(table, cast):
    table.say(f"<Mara> !set {cast.ward} actions 2")
    return table


def test_the_rest_flee_as_soon_as_their_boss_falls(briefed, cast):
    start(
        table := with_boss(briefed({"side": "foes", "units": f"{cast.ward}, 3 {cast.foe}"}), cast)
    )
    said = table.say(f"<Mara> !as {cast.ward}: yield")
    assert f"Without {cast.ward}, the rest lose heart." in said
    assert [unit.out for unit in table.fight.units[2:]] == ["flees"] * 3
    assert f"{cast.hero} wins" in said


def test_a_side_that_has_more_to_come_or_that_a_goal_names_fights_on(briefed, cast):
    foes = {"side": "foes", "units": f"{cast.ward}, 2 {cast.foe}"}
    later = {"side": "foes", "units": f"1 {cast.foe}", "when": "round 9"}
    for forces, fields in ((foes, later), {}), ((foes,), {"win": [f"{cast.foe} out"]}):
        start(table := with_boss(briefed(*forces, **fields), cast))
        assert "flees" not in table.say(f"<Mara> !as {cast.ward}: yield", "<Mara> !end")


@pytest.mark.parametrize(
    ("fallen", "friends", "routs"), [(1, 1, False), (2, 1, True), (2, 0, False)]
)
def test_the_last_third_flee_at_the_end_of_a_round_if_they_are_outnumbered(
    briefed, cast, fallen, friends, routs
):
    allies = [{"side": "allies", "units": cast.ward}] * friends
    start(table := briefed({"side": "foes", "units": f"3 {cast.foe}"}, *allies))
    table.say(*(f"<Mara> !as {cast.foe} {number + 1}: yield" for number in range(fallen)))
    assert not table.fight.over
    assert ("have had enough" in pass_round(table), table.fight.over) == (routs, routs)


def test_a_last_wave_fights_a_round_before_it_can_lose_heart(briefed, cast):
    wave = {"side": "foes", "units": cast.foe, "when": "round 2"}
    forces = {"side": "foes", "units": f"2 {cast.foe}"}, {"side": "allies", "units": cast.ward}
    start(table := briefed(*forces, wave))
    table.say(*(f"<Mara> !as {cast.foe} {number}: yield" for number in (1, 2)))
    assert (table.fight.round, table.fight.over) == (2, False)
    assert [unit.out for unit in table.fight.units if unit.side][-1] == ""


def test_nobody_routs_in_a_fight_that_is_no_mission(briefed, cast):
    table = with_boss(briefed({"side": "foes", "units": cast.foe}), cast)
    table.say(f"<Mara> !fight {cast.hero} vs {cast.ward}, {cast.foe}; goal win round 9")
    table.say(f"<Mara> !as {cast.ward}: yield")
    assert not table.fight.over


@pytest.mark.parametrize("game", ["mjmecha"])
def test_a_foe_that_has_lost_every_weapon_flees(briefed):
    start(table := briefed({"side": "foes", "units": "Swift, Picket"}))
    table.say("<Mara> !auto Picket off; set Picket missile rack 0; set Picket pistol 0")
    assert "Picket flees" in pass_round(table)
    assert not table.fight.over
