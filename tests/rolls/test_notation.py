import pytest
from hypothesis import given
from hypothesis import strategies as st

from ircbot.engine import Refusal
from ircbot.engine.kernel.dice import RandomDice
from ircbot_plugins.rolls.evaluation import Roller
from ircbot_plugins.rolls.notation import parse


@pytest.mark.parametrize(
    ("typed", "dice", "shown"),
    [
        ("!roll 2d6+3", [4, 2], "[4,2]+3 = 9"),
        ("!r d20", [17], "[17] = 17"),
        ("!roll 2d6 -3", [4, 2], " = 3"),
        ("!roll d8+-2", [5], " = 3"),
        ("!Roll 2D8", [8, 1], " = 9"),
        ("\x02!roll\x02 \x0304,012d6\x03", [4, 2], " = 6"),
        ("!roll 2d6−3", [4, 2], " = 3"),
        ("！ｒｏｌｌ　２ｄ６＋１", [4, 2], " = 7"),
        ("!roll d%", [100], " = 100"),
        ("!roll 4dF", [1, 2, 3, 3], "[-,0,+,+] = 1"),
        ("!roll 2+3*d4", [2], " = 8"),
        ("!roll (2+3)*d4", [2], " = 10"),
        ("!roll d8/2", [7], " = 3"),
        ("!roll -d8/2", [7], " = -4"),
        ("!roll 10-2-d4", [3], " = 5"),
        ("!roll 4d6kh3", [1, 5, 3, 6], "[(1),5,3,6] = 14"),
        ("!roll 4d6 kh3", [1, 5, 3, 6], " = 14"),
        ("!roll 2d20kl", [15, 4], " = 4"),
        ("!roll 3d6dh1", [6, 6, 2], " = 8"),
        ("!roll 3d6dl2", [4, 5, 2], " = 5"),
        ("!roll 2d6!", [6, 6, 1, 3], "[6!,6!,1,3] = 16"),
        ("!roll d10o", [1, 7], " = -6"),
        ("!roll d10o", [10, 10, 4], "[10,10,4] = 24"),
        ("!roll d10o", [1, 10, 4], " = -5"),
        ("!roll d10o", [10, 1, 4], " = 7"),
        ("!roll 2d6r<3", [2, 1, 3], "[2→1,3] = 4"),
        ("!roll 4d10>=7", [7, 6, 10, 1], " = 2"),
        ("!roll 4d10 >= 7 + 1", [7, 6, 10, 1], " = 3"),
        ("!roll 2d10!>=7", [10, 8, 3], " = 2"),
        ("!roll 3#2d6", [1, 2, 3, 4, 5, 6], "[1,2] = 3, [3,4] = 7, [5,6] = 11"),
        ("!roll d20.", [3], " = 3"),
    ],
)
def test_a_roll_shows_its_faces_and_then_its_total(table, typed, dice, shown):
    assert table.say(f"<Ann> {typed}", dice=dice).endswith(shown)


@pytest.mark.parametrize(
    ("typed", "die", "total", "comment"),
    [
        ("d10+2 dodge drone 3", 5, 7, "dodge drone 3"),
        ("d4 d20 was lost", 2, 2, "d20 was lost"),
        ("d20 he shouts; yield", 9, 9, "he shouts; yield"),
        ("d20, for “luck” ！", 9, 9, "for “luck” ！"),
    ],
)
def test_a_comment_is_kept_whole_and_runs_nothing(duel, typed, die, total, comment):
    said = duel.say(f"<Ann> !roll {typed}", dice=[die])
    assert f"({comment})" in said
    assert said.endswith(f" = {total}")
    assert not duel.fight.over


def test_a_roll_with_no_comment_can_be_chained(table):
    assert table.say("<Ann> !roll d4; roll d6", dice=[1, 2]).count(" = ") == 2


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3d1!", "for ever"),
        ("d2o", "never stop"),
        ("88888888888d6", "1000 dice"),
        ("600d6+600d6", "1000 dice"),
        ("21#d6", "20 times"),
        ("1d0", "sides"),
        ("0d6", "dice"),
        ("1d20/0", "zero"),
        ("(" * 200 + "1" + ")" * 200, "20 deep"),
        ("1+" * 150 + "1", "200 characters"),
        ("9" * 400, "Numbers run"),
        ("d20+", "expected a number"),
        ("d20 + dex", "expected a number"),
        ("(d20", "closing bracket"),
        ("2d6kx3", '"kx3"'),
        ("2d6kh3", "3 of 2"),
        ("d20+5 >=", "expected a number"),
        ("", "Usage"),
    ],
)
def test_a_bad_roll_gets_one_line_with_its_cause(new_table, typed, cause):
    table = new_table(seed=1)
    [said] = table.lines(f"<Ann> !roll {typed}")
    assert cause in said
    assert table.say("<Ann> !roll d6", dice=[4]).endswith(" = 4")


@pytest.mark.parametrize("typed", ["1000d1000000", "20#50d1000"])
def test_faces_are_shortened_and_the_total_arrives(table, typed):
    [said] = table.lines(f"<Ann> !roll {typed}", dice=[999] * 1000)[-1:]
    assert "…" in said
    assert said.endswith((" = 999000", " = 49950"))


def test_gmroll_goes_to_the_roller_and_the_gm_alone(seated):
    said = seated.lines("<Ann> !gmroll d20", dice=[13])
    assert sorted(line.split(":")[0] for line in said) == ["-> Ann", "-> Mara"]
    assert all(line.endswith(" = 13") for line in said)
    assert len(seated.lines("<Mara> !gmroll d20", dice=[2])) == 1


def test_gmroll_says_when_the_gm_cannot_see_it(seated):
    [said] = seated.lines("<Mara> /quit", "<Ann> !gmroll d20", dice=[13])
    assert said.startswith("-> Ann: The GM is not here")


@given(st.text(alphabet="0123456789dDfF%khlor!#<>=+-*/() x;", max_size=30) | st.text(max_size=30))
def test_any_text_is_rolled_or_refused(text):
    try:
        total, shown = Roller(RandomDice(1)).roll(parse(text).tree)
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert isinstance(total, int)
        assert shown
