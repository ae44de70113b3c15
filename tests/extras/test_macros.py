import pytest


def test_a_macro_is_rolled_added_to_and_kept(table):
    table.say("<Ann> !macro gun 2d6+3")
    table.restart()
    assert table.say("<Ann> !gun", dice=[3, 4]) == "Ann rolls 2d6+3: [3,4]+3 = 10"
    assert table.say("<Ann> !roll gun+1", dice=[3, 4]) == "Ann rolls 2d6+3+1: [3,4]+3+1 = 11"
    assert table.say("<Ann> !Gun+1 at Bo", dice=[3, 4]).endswith("(at Bo): [3,4]+3+1 = 11")
    assert table.say("<Ann> !roll gun*2", dice=[3, 4]).endswith("([3,4]+3)*2 = 20")
    assert table.say("<Ann> !roll 20-gun", dice=[3, 4]).endswith(" = 10")
    assert table.say("<Ann> !odds gun >= 10") == "2d6+3 >= 10: 58.3%."


def test_a_macros_comment_hides_nothing_that_follows_it(table):
    table.say("<Ann> !macro flame d6 fire")
    assert table.say("<Ann> !flame +1", dice=[3]) == "Ann rolls d6 (fire)+1: [3]+1 = 4"
    assert table.say("<Ann> !flame; count heat +1", dice=[3]).endswith("Ann counts heat 1.")


def test_it_is_personal(table):
    table.say("<Ann> !macro gun 2d6")
    assert table.say("<Bo> !gun") == ""
    assert "gun" not in table.say("<Bo> !macro").partition("Try")[0]
    assert "expected a number" in table.refused("<Bo> !roll gun")


def test_it_can_hold_orders_and_be_chained(duel):
    duel.say("<Ann> !macro shoot hold; attack rifle")
    duel.say("<Ann> !shoot aim 1; status")
    assert duel.unit("Kestrel").attack.aim == 1


def test_it_has_only_its_users_rights(duel):
    duel.say("<Ann> !macro win end Kestrel wins")
    assert "Only the GM" in duel.refused("<Ann> !win")


def test_it_cannot_loop(table):
    table.say("<Ann> !macro aa roll d6; aa", "<Ann> !macro bb d6+cc", "<Ann> !macro cc d6+bb")
    table.dice.left = [1]
    assert 'no command "aa"' in table.console.feed("<Ann> !aa")[0]
    assert "name itself" in table.refused("<Ann> !bb")


def test_a_line_of_macros_has_no_more_commands_than_any_other(table):
    table.say("<Ann> !macro ten " + "; ".join(["count x +1"] * 10))
    assert "at most 12" in table.refused("<Ann> !ten; ten")


def test_a_macro_that_fails_after_a_miss_does_not_win_a_reroll(duel):
    duel.say("<Bo> !pass", "<Ann> !macro oops status; end")
    said = duel.say("<Ann> !attack rifle; oops", dice=[2, 9, 7, 4])
    assert "The dice stand" in said
    assert duel.fight.round == 2


def test_a_macro_that_fails_does_not_win_a_second_random_pilot(sampled):
    table = sampled()
    table.say("<Ann> !macro oops end")
    assert "The dice stand" in table.say("<Ann> !new Ash: random; oops")
    assert table.sheet("Ash")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("roll 2d6", "is a command"),
        ("attack 2d6", "is a command"),
        ("d20 2d6", "letters"),
        ("hi hello there", "starts with dice or a command"),
        ("long d6 " + "a" * 300, "300 characters"),
        ("gone delete", "no macro"),
    ],
)
def test_a_bad_macro_is_refused(table, typed, cause):
    assert cause in table.refused(f"<Ann> !macro {typed}")


def test_replacing_or_deleting_one_says_what_it_was(table):
    table.say("<Ann> !macro gun d6")
    assert table.say("<Ann> !macro gun d8").endswith("It was: d6")
    assert table.say("<Ann> !macro gun delete").endswith("It was: d8")
    assert table.say("<Ann> !gun") == ""


def test_one_person_keeps_thirty(table):
    table.say(*(f"<Ann> !macro z{a}{b} d6" for a in "abcde" for b in "abcdef"))
    assert "30 macros" in table.refused("<Ann> !macro more d6")
