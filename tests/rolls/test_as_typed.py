"""Each piece of notation is rolled as it was meant, or the reply says that it was not."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("typed", "dice", "said"),
    [
        ("2d6 fire + 1d4 cold", [3, 4, 2], "2d6 (fire)+1d4 (cold): [3,4]+[2] = 9"),
        ("3d6 [heat] + 1d4", [1, 2, 3, 4], "3d6 (heat)+1d4: [1,2,3]+[4] = 10"),
        ("d20 (cover) -2", [9], "d20 (cover)-2: [9]-2 = 7"),
        ("d8[Fire]+d6[ice]", [5, 1], "d8 (Fire)+d6 (ice): [5]+[1] = 6"),
        ("d20 to hit - 2", [9], "d20 (to hit)-2: [9]-2 = 7"),
        ("4d6 k3", [1, 5, 3, 6], "4d6kh3: [(1),5,3,6] = 14"),
        ("4d6 d1", [1, 5, 3, 6], "4d6dl1: [(1),5,3,6] = 14"),
        ("4d6d1", [1, 5, 3, 6], "4d6dl1: [(1),5,3,6] = 14"),
        ("4d6 drop the lowest", [1, 5, 3, 6], "4d6dl: [(1),5,3,6] = 14"),
        ("2d20+3 kh1", [8, 19], "2d20kh1+3: [(8),19]+3 = 22"),
        ("2d20+3 kh1 vs 15 to hit", [8, 19], "2d20kh1+3 vs 15 (to hit): [(8),19]+3 = 22, a success"),
        ("3d6 !", [6, 2, 1, 1], "3d6!: [6!,2,1,1] = 10"),
        ("3d6 e6", [6, 2, 1, 1], "3d6e>=6: [6!,2,1,1] = 10"),
        ("d6!5", [5, 6, 4], "d6e>=5: [5!,6!,4] = 15"),
        ("2d6!!kh1", [6, 5, 4], "2d6!!kh1: [6!+5,(4)] = 11"),
        ("2d6!!kh1", [5, 6, 4], "2d6!!kh1: [(5),6!+4] = 10"),
        ("d6!!5", [5, 2], "d6!!5: [5!+2] = 7"),
        ("2d6rr<3", [1, 2, 5, 4], "2d6rr<3: [1→2→5,4] = 9"),
        ("d6ro1", [1, 1], "d6r=1: [1→1] = 1"),
        ("2d6min2", [1, 4], "2d6min2: [1 as 2,4] = 6"),
        ("2d6 ma3", [1, 4], "2d6max3: [1,4 as 3] = 4"),
        ("3d10 t7", [7, 6, 10], "3d10>=7: successes in [7,6,10] = 2"),
        ("3d10>=7", [7, 6, 10], "3d10>=7: successes in [7,6,10] = 2"),
        ("3d10 t8 f1", [8, 1, 1], "3d10>=8f<=1: successes less failures in [8,1,1] = -1"),
        ("3d10>=7 >= 2", [7, 6, 1], "3d10>=7 >= 2: the total of successes in [7,6,1] = 1, a failure"),
        ("2 1d6", [3, 4], "2#1d6: [3] = 3, [4] = 4"),
        ("2 d 6", [3, 4], "2d6: [3,4] = 7"),
        ("d20+4, 2d6+1", [9, 1, 2], "d20+4: [9]+4 = 13; 2d6+1: [1,2]+1 = 4"),
        ("d20+2 Kit; d20+5 Lou", [9, 1], "d20+2 (Kit): [9]+2 = 11; d20+5 (Lou): [1]+5 = 6"),
        ("d20;d6", [9, 1], "d20: [9] = 9; d6: [1] = 1"),
        ("d20 Kit; roll d6", [9, 1], "d20 (Kit): [9] = 9; d6: [1] = 1"),
        ("d20 adv", [8, 19], "2d20kh1: [(8),19] = 19"),
        ("1d20+5 with disadvantage", [8, 19], "2d20kl1+5: [8,(19)]+5 = 13"),
        ("2d6 x 10", [3, 4], "2d6\N{MULTIPLICATION SIGN}10: [3,4]\N{MULTIPLICATION SIGN}10 = 70"),
        ("d100 % 10", [47], "d100%10: [47]%10 = 7"),
        ("2d6>=7", [5, 4], "2d6 >= 7: the total of [5,4] = 9, a success"),
        ("3d6<=10", [5, 4, 6], "3d6 <= 10: the total of [5,4,6] = 15, a failure"),
        ("2d6+1>=7", [1, 4], "2d6+1 >= 7: the total of [1,4]+1 = 6, a failure"),
        ("d20+5 vs 15", [10], "d20+5 vs 15: [10]+5 = 15, a success"),
        ("d20+5 to climb vs DC 16", [10], "d20+5 (to climb) vs 16: [10]+5 = 15, a failure"),
        ("d20+1 vs d20", [4, 5], "d20+1 vs d20: [4]+1 v [5] = 5 v 5, a tie"),
        ("{d8, d6+1}kh1", [3, 4], "{d8,d6+1}kh1: {([3]),[4]+1} = 5"),
        ("2d6 ir2", [3, 4], '2d6 (ir2), but "ir2" was not rolled: [3,4] = 7'),
        ("d4 d20 was lost", [2], 'd4 (d20 was lost), but "d20" was not rolled: [2] = 2'),
        ("2d6 adv", [3, 4], '2d6 (adv), but "adv" was not rolled: [3,4] = 7'),
        ("d6+d8 kh1", [3, 4], "d6+d8kh1: [3]+[4] = 7"),
        ("d6+d8+1 kh1", [3, 4], 'd6+d8+1 (kh1), but "kh1" was not rolled: [3]+[4]+1 = 8'),
        ("d6+d8+1 !", [3, 4], 'd6+d8+1 (!), but "!" was not rolled: [3]+[4]+1 = 8'),
        ("d6 hit; roll 3+d4", [3, 4], "d6 (hit): [3] = 3; 3+d4: 3+[4] = 7"),
        ("d6 run - 2 left", [3], 'd6 (run - 2 left), but "- 2" was not rolled: [3] = 3'),
        ("d6 at Grunt 2, don't miss!", [3], "d6 (at Grunt 2, don't miss!): [3] = 3"),
        ("d6 keep running vs Viper", [3], "d6 (keep running vs Viper): [3] = 3"),
        ("2+3", [], "2+3, with no dice: 2+3 = 5"),
    ],
)  # fmt: skip
def test_it_is_rolled_as_meant_or_the_reply_says_otherwise(table, typed, dice, said):
    assert table.say(f"<Ann> !roll {typed}", dice=dice) == f"Ann rolls {said}"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("4 6 athletics", "No dice were rolled. The form is !roll 4d6."),
        ("d6e1", "for ever"),
        ("d6rr<7", "for ever"),
        ("5d10f1", "say what succeeds"),
        ("d6min5max2", "minimum"),
        ("{d6,d8}kh3", "3 of 2"),
        ("(d6,d8)", "which of those"),
        ("d6%0", "zero"),
        ("d6!p", '"p"'),
        ("d6*1.5", '".5"'),
        ("600d6, 600d6", "1000 dice"),
        (",".join(["d6"] * 21), "20 rolls"),
        ("again", "no roll of yours"),
    ],
)
def test_what_cannot_be_rolled_is_refused_with_its_cause(table, typed, cause):
    assert cause in table.refused(f"<Ann> !roll {typed}")


@pytest.mark.parametrize(
    "typed",
    ["!dice 2d6", "!2d6", "MechaBot: roll 2d6", "mechabot, !r 2d6", "@MechaBot 2d6", "/msg 2d6"],
)
def test_other_ways_to_ask(table, typed):
    assert table.say(f"<Ann> {typed}", dice=[3, 4]).endswith("Ann rolls 2d6: [3,4] = 7")


def test_a_die_alone_is_a_command(table):
    assert table.say("<Ann> !d20+1", dice=[3]) == "Ann rolls d20+1: [3]+1 = 4"


def test_talk_to_the_bot_gets_a_word_in_private_and_talk_of_it_gets_none(table):
    assert table.say("<Ann> MechaBot: hello").startswith("-> Ann: I take commands.")
    assert table.say("<Ann> MechaBot rolls badly", "<Ann> MechaBots: roll d6", "<Ann> d20") == ""


def test_again_repeats_ones_own_last_roll_and_never_a_secret_one(table):
    table.say("<Ann> !roll d6+1 hit, d4", "<Bo> !roll d8", "<Ann> !gmroll d20 trap", dice=[1] * 4)
    said = table.say("<Ann> !roll again", dice=[5, 2])
    assert said == "Ann rolls d6+1 (hit): [5]+1 = 6; d4: [2] = 2"


@pytest.mark.parametrize(
    ("game", "pilot", "stat"),
    [("mjmecha", "Wren", "reactions"), ("mechastellar", "Lark", "shooting"), ("pilz", "Adder", "piloting"), ("srw", "Tern", "reflexes")],
)  # fmt: skip
def test_a_stat_adds_what_it_adds_to_a_check(sampled, game, pilot, stat):
    table = sampled(game)
    assert "!join" in table.refused(f"<Ann> !roll d20+{stat}")
    table.say(f"<Ann> !play {pilot}")
    bonus = re.search(rf"{stat} (-?\d+)", table.say(f"<Ann> !check {stat}"))[1]
    said = table.say(f"<Ann> !roll d20+{stat[:5].upper()} to duck", dice=[7])
    assert said == f"Ann rolls d20+{bonus} ({stat}) (to duck): [7]+{bonus} = {7 + int(bonus)}"
    assert f"d20+{bonus} ({stat}) >= 15: " in table.say(f"<Ann> !odds d20+{stat} >= 15")
    assert "no stat" in table.refused("<Ann> !roll d20+luckiness")


def test_a_secret_pilots_stat_is_told_in_private(sampled):
    table = sampled()
    table.say("<Mara> !play Wren", "<Mara> /msg !hide Wren")
    assert table.say("<Mara> !roll d10+reactions").startswith("-> Mara: ")


@pytest.mark.parametrize(
    ("game", "typed", "said"),
    [
        ("mjmecha", "check 4+-2", "] + 2 = "),
        ("mjmecha", "check 4 d6", '"d6" was not rolled'),
        ("mjmecha", "damage 6 vs 4 on the door", "(on the door)"),
        ("mjmecha", "viral 6 vs 4 +2", '"+2" was not rolled'),
        ("mechastellar", "evade 7 vs 2 in smoke", "(in smoke)"),
        ("mechastellar", "clash 6@6 vs 3@6 at dawn", "(at dawn)"),
        ("srw", "damage 725 vs 600 on the gate", "(on the gate)"),
        ("pilz", "check 4+-2 to swim", "(to swim)"),
    ],
)
def test_a_games_own_rolls_take_signs_and_comments_as_roll_does(sampled, game, typed, said):
    assert said in sampled(game).say(f"<Ann> !{typed}")


def test_a_check_of_a_stat_takes_a_comment(sampled):
    table = sampled()
    assert "checks (to leap)" in table.say("<Ann> !play Wren", "<Ann> !check reactions to leap")


#: Each piece, with how a reply shows that it was rolled. None for notation that we do not have.
PIECES = {
    "k3": "kh3", "kl2": "kl2", "d1": "dl1", "e6": "e>=6", "!": "!", "!!": "!!", "r<2": "r<2",
    "rr1": "rr=1", "mi2": "min2", "max5": "max5", "t4": ">=4", "+7": "+7", "- 8": "-8", "x 9": "\N{MULTIPLICATION SIGN}9",
    "/3": "/3", "+ 2d12": "+2d12", "vs 15": "vs 15", ">= 31": "31", "% 11": "%11", "adv": "2d",
    "ir2": None, "ie6": None, "cs>5": None, "^2": None, "pl1": None, "b2": None, "d30": None,
}  # fmt: skip
WORDS = ["fire", "to hit", "(cover)", "[heat]", "and", "Kit"]


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from([*PIECES, *WORDS]), max_size=5, unique=True),
)
def test_no_piece_of_notation_is_passed_over_in_silence(shared_table, pieces):
    typed = " ".join(["5d6", *pieces])
    said = shared_table.say(f"<Ann> !roll {typed}")
    if not said.startswith("Ann rolls "):
        assert said.startswith("Ann: ")
        return
    heading = re.sub(r": (?:\[|the total|successes|no total)[^;]*", "", said)
    unrolled = " ".join(re.findall(r'but "(.*?)" was not rolled', heading))
    rolled = re.sub(r' \((?:[^()]|\([^()]*\))*\)|, but ".*?" was not rolled', "", heading)
    for piece in filter(PIECES.__contains__, pieces):
        assert piece in unrolled or (PIECES[piece] or piece) in rolled, said


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["roll", "odds"]),
    st.lists(st.sampled_from([*"0126d%fkhlore!#<>=+-*/(){}[], x;t", "d6", "2d6", "min", "adv", "vs", "≥", "ｄ"]), max_size=12),
)  # fmt: skip
def test_no_line_makes_a_command_fail(shared_table, command, parts):
    assert shared_table.say(f"<Ann> !{command} {''.join(parts)}")


@pytest.fixture
def shared_table(new_table):
    return new_table(seed=1)


def test_a_player_in_a_fight_who_calls_the_bot_is_answered_unless_it_was_an_order(duel):
    assert "I take commands" in duel.say("<Ann> MechaBot:")
    assert duel.say("<Ann> MechaBot: attack rifle") == ""


@pytest.mark.parametrize("dice", ["d6", "2D6", "d%", "4dF", "4dFkh2", "２ｄ６"])
def test_what_is_dice_to_one_reader_is_dice_to_all(shared_table, dice):
    shared_table.say("<@Ann> !inline on", f"<Ann> !macro gun {dice}")
    for line in f"!roll {dice}", f"!{dice}", "!gun", dice, f"I try [[{dice}]]":
        assert shared_table.say(f"<Ann> {line}").startswith("Ann rolls "), line
    assert "was not rolled" in shared_table.say(f"<Ann> !roll d8 or maybe {dice}")


@pytest.mark.parametrize(
    ("typed", "dice", "said"),
    [
        ("2d6 ! Damage roll", [6, 1, 2], "2d6! (Damage roll), where ! explodes: [6!,1,2] = 9"),
        ("d6+1 ! Damage", [2], "d6!+1 (Damage), where ! explodes: [2]+1 = 3"),
        ("2d6! Damage", [1, 2], "2d6! (Damage): [1,2] = 3"),
        ("2d10x10", [10, 2], "where x multiplies (e10 would explode): "),
        ("3x 2d6", [1, 2], "where x multiplies (3# would repeat): "),
        ("d66", [30], "where d66 has 66 sides"),
        ("d20+5 AC 15", [10], "d20+5 vs 15: [10]+5 = 15, a success"),
        ("2d6x10", [1, 2], "10: [1,2]"),
    ],
)
def test_a_form_that_other_rollers_read_otherwise_says_how_it_was_read(table, typed, dice, said):
    assert said in table.say(f"<Ann> !roll {typed}", dice=dice)


@pytest.mark.parametrize("word", ["e", "ie", "p", "ir", "k", "ul", "e + 2", "p for luck"])
def test_another_rollers_modifier_is_flagged(shared_table, word):
    assert "was not rolled" in shared_table.say(f"<Ann> !roll 3d6 {word}")


@pytest.mark.parametrize("words", ["a shot", "I hope", "w/ cover", "e.g. this", "x-ray", "B team"])
def test_a_short_word_is_not(shared_table, words):
    assert "was not rolled" not in shared_table.say(f"<Ann> !roll 3d6 {words}")
