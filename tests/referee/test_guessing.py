"""What people type when they guess at the wording."""

import pytest


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("!shoot Brigand", "attack"), ("! attack rifle", "attack"), ("!dodge", "defend")],
)
def test_a_guessed_order_is_corrected_for_those_in_the_fight(duel, typed, meant):
    assert duel.refused(f"<Ann> {typed}") == f"Ann: Did you mean !{meant}?"
    assert duel.say(f"<Cy> {typed}", "<Cy> !weather", "<Cy> !use it") == ""


def test_only_a_seated_player_is_told_that_a_command_is_unknown(duel):
    assert (
        duel.refused("<Ann> !weather")
        == 'Ann: There is no command "weather". !help commands lists them.'
    )
    assert duel.say("<Cy> !weather", "<Ann> !!!", "<Ann> ! ", "<Ann> weather") == ""


@pytest.mark.parametrize("typed", ["!core", "!1", "1!", "!pick1", "/msg core"])
def test_the_one_who_is_asked_can_answer_with_the_option_alone(asked, typed):
    assert asked.say("<Cy> !core") == ""
    assert "no command" in asked.refused("<Bo> !core")
    assert "the core (" in asked.say(f"<Ann> {typed}", dice=[1, 7, 4])


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("hold, attack rifle", "Put a semicolon between orders: !hold; attack"),
        ("close and then pass", "Put a semicolon between orders: !close; pass"),
        ("aim 1; attack rifle", "Here, aim is part of a command: !attack"),
        ("close; attack axe", "None of that line was done."),
        ("odds rifle aim 1", "32.1% to hit"),
        ("sheet me", "Kestrel"),
    ],
)
def test_the_answer_names_what_to_type(duel, typed, answer):
    assert answer in duel.refused(f"<Ann> !{typed}")


@pytest.mark.parametrize("typed", ["roll2d6", "r 2 d6"])
def test_spaces_in_a_roll_may_be_missing_or_extra(table, typed):
    assert table.say(f"<Ann> !{typed}", dice=[3, 4]) == "Ann rolls 2d6: [3,4] = 7"


def test_squads_can_be_named_as_people_and_the_bot_name_them(sampled):
    table = sampled()
    table.say("<Ann> !play Wren", "<Mara> !auto Grunt off; fight Wren v 6 Grunts at short")
    table.say("<Mara> !as Grunt 2/5: close Wren")
    assert [unit.name for unit in table.fight.units if unit.move] == ["Grunt 2", "Grunt 5"]
    table.say("<Ann> !attack grunt #3 whip")
    assert table.unit("Wren").attack.target == 3
    assert "#1" in table.say("<Mara> !as grunts attack wren")


def test_a_menu_that_is_cut_short_says_how_to_choose_the_rest(sampled):
    table = sampled(seed=2)
    table.say("<Ann> !play Wren", "<Mara> !auto Grunt off; fight Wren vs 6 Grunt at short")
    said = table.say("<Mara> !as Grunt: attack Wren", "<Ann> !hold", "<Ann> !attack")
    assert "Give !attack FOE WEAPON, or one of: 1 " in said
    assert " or 6 more, or !pass" in table.refused("<Ann> !attack sabre")


def test_a_signed_number_changes_a_figure_and_to_sets_it(duel):
    assert "to 9 (it was 7)" in duel.say("<Mara> !set Kestrel body 7; set Kestrel body +2")
    assert "to 6 (it was 9)" in duel.say("<Mara> !set Kestrel body -3")
    assert "to -1 (it" in duel.say("<Mara> !set Kestrel ecm to -1")
    assert "sets body to 4 on" in duel.say("<Mara> !end", "<Mara> !set Brigand body 5; set Brigand body -1")  # fmt: skip


def test_a_unit_cannot_be_set_on_another(sampled):
    table = sampled("mechastellar")
    table.say("<Mara> !play Lark; auto Anvil off; fight Lark vs Anvil; set Anvil square C3")
    assert table.refused("<Mara> !set Lark square C3") == "Mara: Anvil is on C3."


def test_between_fights_a_unit_stands_nowhere_and_a_rebuilt_one_is_still_damaged(sampled):
    table = sampled("srw")
    table.say("<Ann> !new Nova: real", "<Mara> !set Nova hp 5")
    assert table.say("<Ann> !status Nova").startswith("Nova: 5/")
    assert "(damaged)" in table.say("<Ann> !status")
    assert "(damaged)" in table.say("<Ann> !upgrade en; status")


def test_a_refit_takes_words_for_signs(sampled):
    table = sampled()
    assert "-Sword, +Knife" in table.say("<Ann> !play Swift; refit remove sword, add knife")


def test_help_on_a_word_that_two_games_use_gives_this_games_meaning(duel):
    assert "!attack" in duel.say("<Ann> !help aim")
    assert "MechaStellar" not in duel.say("<Ann> !help aim")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("!join #mecha", "just !join"), ("!part Harpoon", "!parts"), ("!part", "!leave")],
)
def test_a_player_who_types_an_admins_command_is_shown_their_own(duel, typed, meant):
    assert meant in duel.refused(f"<Ann> {typed}")
