import pytest

from ircbot.engine.kernel.dice import RandomDice


def test_one_reminder_then_the_autopilot_until_the_player_speaks(duel):
    duel.dice.seeded = RandomDice(1)
    assert duel.say("/wait 299s") == ""
    assert duel.say("/wait 1s").startswith("Still waiting, for 5 min more. Orders? Bo first")
    assert duel.say("/wait 299s") == ""
    assert "stands in until Bo speaks. Brigand will" in duel.say("/wait 1s")
    assert "Round 2" in duel.say("<Ann> !prefer auto; pass")

    back, *recap = duel.lines("<Bo> sorry, the cat")
    assert back.startswith("Bo is back.")
    assert all(line.startswith("-> Bo: ") for line in recap)
    assert "Brigand's cannon" in " ".join(recap)
    assert duel.state.away == {}


def test_a_pick_has_a_default_too(asked):
    asked.dice.seeded = RandomDice(1)
    assert "damage to the " in asked.say("/wait 10m")


def test_talk_and_looking_do_not_wind_the_clock_back(duel):
    duel.say("/wait 4m", "<Bo> hmm", "<Bo> !status", "<Ann> !defend parry 1")
    assert "Still waiting" in duel.say("/wait 1m")


def test_each_awaited_player_gets_the_whole_clock(duel):
    assert duel.say("/wait 4m", "<Bo> !pass", "/wait 4m") == ""


def test_with_every_player_gone_the_fight_pauses(duel):
    duel.dice.seeded = RandomDice(1)
    said = duel.say("/wait 100h")
    assert said.count("stands in") == 1
    assert said.endswith("The fight is paused until a player speaks. It waits for Ann.")
    assert duel.fight.round == 1
    duel.restart()
    assert duel.say("/wait 100h", "<Mara> anyone?") == ""
    assert "Ann is back. Ann: Orders?" in duel.say("<Ann> here")


def test_nobody_stands_in_when_the_other_players_have_dropped(duel):
    said = duel.say("<Ann> /quit", "/wait 10m")
    assert "paused" in said
    assert "stands in" not in said


def test_the_gm_answers_for_one_who_is_offline(duel):
    assert "Bo (offline)" in duel.say("<Bo> /quit", "<Mara> !status")
    assert "Mara speaks for Brigand" in duel.say("<Mara> !pass")


def test_the_gm_sets_pauses_and_stops_the_clock(duel):
    duel.say("<Mara> !clock 30s; clock pause")
    assert duel.say("/wait 1h") == ""
    duel.say("<Mara> !clock resume")
    assert "15 s more" in duel.say("/wait 15s")
    duel.say("<Mara> !clock off")
    assert duel.say("/wait 100h") == ""


def test_a_restart_winds_the_clock_back_up(duel):
    duel.say("/wait 4m")
    duel.restart()
    assert duel.say("/wait 4m") == ""
    assert "Still waiting" in duel.say("/wait 1m")


def test_undoing_a_time_out_gives_the_player_their_turn_back(duel):
    duel.say("/wait 10m")
    assert "Bo first" in duel.say("<Mara> !undo")
    assert duel.unit("Brigand").move is None


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("5", 300), ("90 secs", 90), ("1d12h", 129_600), ("1 day, 12 hours", 129_600), ("1.5h", 5400), ("1 week", 604_800), ("1h 30m.", 5400)],
)  # fmt: skip
def test_times_as_people_type_them(seated, typed, seconds):
    seated.say(f"<Mara> !clock {typed}")
    assert seated.state.clock == seconds


@pytest.mark.parametrize("typed", ["1 month", "1h30", "2 weeks", "5 miles", "+8d"])
def test_a_time_is_never_misread(seated, typed):
    assert seated.refused(f"<Mara> !clock {typed}").startswith("Mara: ")


def test_the_time_left_is_shown_and_outlasts_a_restart(duel):
    assert duel.say("/wait 150s", "<Cy> !clock").endswith("Bo has 7 min 30 s left.")
    duel.say("<Mara> !clock 2d", "/wait 5h")
    assert duel.say("<Cy> !clock").endswith("Bo has 1 day 19 hours left.")
    duel.say("<Mara> !clock +1d")
    duel.restart()  # The tests' wall clock starts again with it.
    assert duel.say("<Cy> !clock").endswith("Bo has 3 days left.")
    assert "left" not in duel.say("<Mara> !clock pause", "<Cy> !clock")
    assert "paused" in duel.refused("<Mara> !clock +1d")


@pytest.mark.parametrize("unit", ["m", "h"])
def test_more_time_is_for_the_open_question_alone(duel, unit):
    duel.dice.seeded = RandomDice(1)
    duel.say(f"<Mara> !clock 10{unit}", f"/wait 8{unit}")
    assert "Bo has 12 " in duel.say(f"<Mara> !clock +10{unit}")
    assert duel.say(f"/wait 6{unit}") == ""
    assert "Still waiting, for 5 " in duel.say(f"/wait 5{unit}")
    assert "stands in" in duel.say(f"/wait 1{unit}")
    assert "Ann has 10 " in duel.say("<Cy> !clock")


def test_more_time_can_be_undone_and_with_no_question_is_for_all(duel):
    duel.say("/wait 1m", "<Mara> !clock +1h", "<Mara> !undo")
    assert duel.say("<Cy> !clock").endswith("Bo has 9 min left.")
    duel.say("<Mara> !end", "<Mara> !clock +5m")
    assert duel.state.clock == 900


def test_a_clock_for_a_newcomer_names_them(seated):
    assert "Dee has 4 min." in seated.say("<Dee> hello", "<Mara> !clock Dee 4")
