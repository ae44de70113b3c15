import pytest


def test_a_macro_is_rolled_added_to_and_kept(table):
    table.say("<Ann> !macro gun 2d6+3")
    table.restart()
    assert table.say("<Ann> !gun", dice=[3, 4]) == "Ann rolls 2d6+3: [3,4]+3 = 10"
    assert table.say("<Ann> !roll gun+1", dice=[3, 4]) == "Ann rolls 2d6+3+1: [3,4]+3+1 = 11"
    assert table.say("<Ann> !Gun+1 at Bo", dice=[3, 4]).endswith("(at Bo): [3,4]+3+1 = 11")
    assert table.say("<Ann> !roll gun*2", dice=[3, 4]).endswith(
        "([3,4]+3)\N{MULTIPLICATION SIGN}2 = 20"
    )
    assert table.say("<Ann> !roll 20-gun", dice=[3, 4]).endswith(" = 10")
    assert table.say("<Ann> !odds gun >= 10") == "2d6+3 >= 10: 58.3%."


def test_a_macros_comment_hides_nothing_that_follows_it(table):
    table.say("<Ann> !macro flame d6 fire")
    assert table.say("<Ann> !flame +1", dice=[3]) == "Ann rolls d6 (fire)+1: [3]+1 = 4"
    assert "Ann counts heat 1." in table.say("<Ann> !flame; count heat +1", dice=[3])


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


@pytest.mark.parametrize(
    ("macro", "typed", "dice", "said"),
    [
        ("d20+5 vs 15", "sv +2", [9], "d20+5+2 vs 15: [9]+5+2 = 16, a success"),
        ("d20+5 vs 15", "sv-1 to dodge", [10], "d20+5-1 vs 15 (to dodge): [10]+5-1 = 14, a failure"),
        ("d20+5 vs 15", "roll 2+sv", [9], "2+(d20+5) vs 15: 2+([9]+5) = 16, a success"),
        ("d20+5 vs 15", "sv adv", [9, 10], "2d20kh1+5 vs 15: [(9),10]+5 = 15, a success"),
        ("d20+5 vs 15", "sv +1 vs 12", [6], "d20+5+1 vs 12: [6]+5+1 = 12, a success"),
        ("d20+5 dc 15 fear", "sv +2", [9], "d20+5 (fear)+2 vs 15: [9]+5+2 = 16, a success"),
        ("d20+5 >= 15", "sv +d20", [9, 1], "d20+5+d20 >= 15: the total of [9]+5+[1] = 15, a success"),
        ("d20>=15", "sv +2", [13], "d20+2 >= 15: the total of [13]+2 = 15, a success"),
        ("d6 vs d6+1", "sv +2", [3, 3], "d6+2 vs d6+1: [3]+2 v [3]+1 = 5 v 4, a success"),
        ("2#d6 vs 4", "sv +1", [3, 2], "2#d6+1 vs 4: [3]+1 = 4, a success, [2]+1 = 3, a failure"),
        ("roll d20+5 vs 15", "sv +2", [9], "d20+5+2 vs 15: [9]+5+2 = 16, a success"),
        ("r d20+5 >= 15", "sv +2", [9], "the total of [9]+5+2 = 16, a success"),
        ("dice d20+5 dc 15", "sv +2", [9], "d20+5+2 vs 15: [9]+5+2 = 16, a success"),
        ("gmroll d20+5 >= 15", "sv +2", [9], "the total of [9]+5+2 = 16, a success"),
        ("gmroll d20+5 vs 15", "sv +2", [9], "secretly rolls d20+5+2 vs 15: [9]+5+2 = 16, a success"),
        ("d6+1", "roll d6 vs sv", [4, 3], "d6 vs (d6+1): [4] v ([3]+1) = 4 v 4, a tie"),
        ("d6+1", "sv vs SV to hit", [4, 3], "(to hit): [4]+1 v ([3]+1) = 5 v 4, a success"),
        ("d6+1", "sv vs Bo", [4], "d6+1 (vs Bo): [4]+1 = 5"),
        ("roll d20 shot 2", "sv at Bo", [9], "d20 (shot 2 at Bo): [9] = 9"),
        ("roll", "sv d20", [9], "d20: [9] = 9"),
        ("2d10>=7", "sv +1", [7, 1], "2d10>=7+1: successes in [7,1]+1 = 2"),
        ("$1d6", "sv 3", [1, 2, 3], "3d6: [1,2,3] = 6"),
        ("$1d6", "roll sv 2 +1 to hit", [1, 2], "2d6+1 (to hit): [1,2]+1 = 4"),
        ("d$2+$1 vs $3", "sv 1 8 5", [4], "d8+1 vs 5: [4]+1 = 5, a success"),
        ("d20+$1 vs $2", "sv 5 vs 12", [7], "d20+5 vs 12: [7]+5 = 12, a success"),
        ("d20 vs $1", "sv vs 12", [7], "d20 vs 12: [7] = 7, a failure"),
        ("d6-$1", "sv 1+2", [4], "d6-(1+2): [4]-(1+2) = 1"),
        ("d6 bet $5", "sv", [4], ": [4] = 4"),
    ],
)  # fmt: skip
def test_what_is_typed_after_it_goes_where_it_belongs(table, macro, typed, dice, said):
    table.say(f"<Ann> !macro sv {macro}")
    assert table.say(f"<Ann> !{typed}", dice=dice).endswith(said)


def test_a_value_that_is_missing_or_would_change_the_dice_is_refused(table):
    table.say("<Ann> !macro pool $1d6")
    assert "takes 1 value, as in: !pool N" in table.refused("<Ann> !pool")
    assert "rolls" not in table.refused("<Ann> !pool 2+1")


def test_a_macro_of_commands_takes_values_and_modifiers_too(seated):
    seated.say("<Ann> !macro hot count heat $1; count", "<Ann> !macro duck check reactions vs 12")
    assert seated.say("<Ann> !hot +3").endswith("heat 3.")
    plain, helped = (seated.say(f"<Ann> !duck {more}", dice=[2]) for more in ("", "+9"))
    assert ("failure" in plain, "success" in helped) == (True, True)
