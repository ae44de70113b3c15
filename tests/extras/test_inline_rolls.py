"""Dice in talk, with `!inline on`."""

import pytest


@pytest.fixture
def inline(table):
    assert "Only an operator" in table.refused("<Ann> !inline on")
    assert table.say("<Ann> I swing [[2d6]]") == ""
    table.say("<@Mara> !inline on")
    table.restart()
    return table


@pytest.mark.parametrize(
    ("talk", "said"),
    [
        ("I swing [[2d6+1]] at him", "2d6+1: [3,4]+1 = 8"),
        ("/me swings [[ d6 axe ]] and [[d8]]", "d6 (axe): [3] = 3; d8: [4] = 4"),
        ("2d6 for luck", "2d6 (for luck): [3,4] = 7"),
        ("Roll 2d6", "2d6: [3,4] = 7"),
        ("I vent [[2d6[heat]]]", "2d6 (heat): [3,4] = 7"),
        ("[[d20+[[1d4]]]] to hit", "d20+(1d4): [3]+([4]) = 7"),
        ("[[d6[a]+[[d4[b]]]]]", "d6 (a)+(d4 (b)): [3]+([4]) = 7"),
        ("[[((2d6+1)+2)]]", "((2d6+1)+2): (([3,4]+1)+2) = 10"),
        ("I forget to close [[2d6", "2d6: [3,4] = 7"),
        ("((or [[d20]]?)) I swing [[2d6]] ((not [[d8]]", "2d6: [3,4] = 7"),
        ("2d6 ((or, d8 and [[d20]]))", "2d6: [3,4] = 7"),
        ("I fire [[Gun]]", "2d6+3: [3,4]+3 = 10"),
    ],
)
def test_dice_in_talk_are_rolled(inline, talk, said):
    inline.say("<Ann> !macro gun 2d6+3")
    assert inline.say(f"<Ann> {talk}", dice=[3, 4]) == f"Ann rolls {said}"


def test_a_comment_swallows_no_later_roll(inline):
    inline.say("<Ann> !macro gun d6")
    said = inline.say("<Ann> [[d8 axe]], [[gun+1 shot]] and [[((d4))]]", dice=[1, 2, 3])
    assert said == "Ann rolls d8 (axe): [1] = 1; d6+1 (shot): [2]+1 = 3; ((d4)): (([3])) = 3"


@pytest.mark.parametrize(
    "talk",
    ["[[rifel+1]] and [[d6]]", "[[2d6]", "[[2d6[heat]]", "[[[[d4]]d6]]", f"[[d6{'+1' * 150}]]"],
)
def test_one_that_is_broken_is_refused_whole(inline, talk):
    assert inline.refused(f"<Ann> I try {talk}").startswith("Ann: ")


@pytest.mark.parametrize(
    "talk", ["roll call, everyone", "see [[Main Page]]", "I have 2d6", "[[d6; leave]]", "2 dogs",
             "(( [[d6]] ))", "((2d6))", "[OOC] try [[d6]]", "> I swing [[d6]]", "[[gun]]",
             "d20s are the best", "D6's are fine"]
)  # fmt: skip
def test_other_talk_is_left_alone(inline, talk):
    assert inline.say(f"<Ann> {talk}") == ""


def test_talk_runs_no_command(duel):
    duel.say("<Mara> !inline on")
    duel.say("<Ann> d20; yield", dice=[3])
    assert not duel.fight.over


def test_talk_with_no_roll_reads_no_table(inline):
    inline.say("<Ann> hello")
    queries = []
    inline.store.database.connection().set_trace_callback(queries.append)
    inline.say("<Ann> a plain line", "<Ann> /me waves")
    assert set(queries) == {"PRAGMA data_version"}
