"""The odds of expressions, against icepool and against rolling every way that the dice can fall."""

from functools import partial

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ircbot.engine import Refusal, open_ended_odds, outcomes
from ircbot_plugins.rolls.distribution import Reckoner
from ircbot_plugins.rolls.evaluation import OPERATORS, Roller
from ircbot_plugins.rolls.notation import parse


def ours(text):
    return Reckoner().odds(parse(text).tree)


def assert_same(odds, expected, within=1e-9):
    for total in {*odds, *expected}:
        assert odds.get(total, 0) == pytest.approx(expected.get(total, 0), abs=within), total


def chances(die):
    return {total: float(die.probability(total)) for total in die}


@st.composite
def pools(draw):
    count, sides = draw(st.integers(1, 6)), draw(st.integers(2, 10))
    text, plain = f"{count}d{sides}", icepool.d(sides)
    die, target = plain, draw(st.none() | st.integers(1, sides))
    if low := draw(st.integers(0, sides)):
        text, die = f"{text}r<{low}", plain.map(lambda face: plain if face < low else face)

    def score(face):
        return face if target is None else int(face >= target)

    def chain(rest, face):
        return score(face) + (rest if face == sides else 0)

    keep = draw(st.sampled_from(["", "!", "kh", "kl", "dh", "dl"]))
    number = draw(st.integers(1, count))
    if keep == "!":
        tail = icepool.Die([0])
        for _ in range(40 if sides == 2 else 26):
            tail = plain.map(partial(chain, tail))
        die = count @ die.map(partial(chain, tail))
    else:
        kept = {"": count, "kh": number, "kl": number}.get(keep, count - number)
        pool = die.pool(count)
        pool = pool.highest(kept) if keep in ("", "kh", "dl") else pool.lowest(kept)
        die = pool.sum(score)
    text += keep + (str(number) if keep.isalpha() else "")
    return text + ("" if target is None else f">={target}"), die


@st.composite
def expressions(draw):
    text, die = draw(pools())
    sign = draw(st.sampled_from("+-*/"))
    number = draw(st.integers(1, 9))
    other = (str(number), icepool.Die([number]))
    other_text, other_die = draw(pools() | st.just(other)) if sign in "+-" else other
    return f"-({text}){sign}{other_text}", OPERATORS[sign](-die, other_die)


@settings(max_examples=80)
@given(expressions())
def test_generated_expressions_agree_with_icepool(expression):
    text, die = expression
    try:
        odds = ours(text)
    except Refusal as refusal:
        assume("too large" not in str(refusal))
        raise
    assert_same(odds, chances(die))


@pytest.mark.parametrize(
    "text",
    [
        "4dFkh2", "3d4r>3dl1>=2", "2d6/d3-d4*2", "3d3dh3", "2d4kl0", "3d6min2max5kh2", "d20%7",
        "3d6t5f1", "3d6kl2t5f<3", "{d8,d6+1}kh1", "{d4,d6,2d3}dh1", "{d4,d4,d6}kh2", "d20 adv",
    ],
)  # fmt: skip
def test_the_odds_are_those_of_the_real_roll(text):
    assert_same(ours(text), outcomes(lambda dice: Roller(dice).roll(parse(text).tree)[0]))


@pytest.mark.parametrize("keep", ["kh2", "kl1", "dh1", "dl1", "kh3>=4", "kl3", "dl3"])
@pytest.mark.parametrize("reroll", ["", "r<3", "r>5"])
def test_exploded_dice_are_kept_and_dropped_as_in_the_real_roll(keep, reroll):
    tree = parse(text := f"2d6{reroll}!{keep}").tree

    def rolled(dice):
        die = dice.die
        dice.die = lambda sides: die(sides) if len(dice.thrown) < 7 else 1
        return Roller(dice).roll(tree)[0]

    assert_same(ours(text), outcomes(rolled), within=2e-3 if reroll else 2e-4)


@pytest.mark.parametrize(
    "text",
    ["2d8!!kh1", "d8!!7>=9", "2d8e7", "2d8e<2t7f1", "2d8rr1", "2d8rr1!dl1", "d8!!min3max11", "d8r1!!"],
)  # fmt: skip
def test_the_odds_of_endless_dice_are_those_of_the_real_roll(text):
    def rolled(dice):
        die = dice.die
        dice.die = lambda sides: die(sides) if len(dice.thrown) < 7 else 4
        return Roller(dice).roll(parse(text).tree)[0]

    assert_same(ours(text), outcomes(rolled), within=5e-4)


def test_an_open_ended_d10_has_the_known_odds():
    known = {-8: 0.011227063, 0: 0.001035039, 5: 0.101337783, 10: 0.000204882, 19: 0.010133617}
    assert {total: open_ended_odds(10)[total] for total in known} == pytest.approx(known, abs=1e-9)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("2d6+3 >= 10", "2d6+3 >= 10: 58.3%."),
        ("2d6>=7", "2d6 >= 7: 58.3%."),
        ("2d6 fire + d4 cold >= 14", "2d6 (fire)+d4 (cold) >= 14: 6.9%."),
        (
            "2d10>=7",
            "2d10 >= 7: 85.0%. That tests the total. To count dice as !roll does: !odds 2d10>=7 >= 1.",
        ),
        ("2d10 t7", "2d10>=7, counting successes: average 0.8, and 100.0% from 0 to 2."),
        ("2d6>=10", "2d6 >= 10: 16.7%."),
        ("2D6+0 ≤ 4 to fumble", "2d6+0 <= 4: 16.7%."),
        ("2d6 == 7", "2d6 = 7: 16.7%."),
        ("d16 < 2", "d16 < 2: 6.3%."),
        ("10d10>=7 >= 4", "10d10>=7 >= 4: 61.8%."),
        ("10d10>=7 = 10", "10d10>=7 = 10: 0.0% (1 in 9,537)."),
        ("roll d10o < 0", "d10o < 0: 9.8%."),
        ("d6r<3", "d6r<3: average 4.2, and 100.0% from 1 to 6."),
        ("2d20kh1 vs d20", "2d20kh1 > d20: 64.1%, and a tie 5.0%."),
        ("d20+5 vs 15", "d20+5 >= 15: 55.0%."),
        ("d20+5 dc 10+5", "d20+5 >= 10+5: 55.0%."),
        ("3#d6 > 5", "d6 > 5: 16.7%, and 42.1% at least once in 3."),
        ("100d6 > 350", "100d6 > 350: 48.8%."),
    ],
)
def test_odds_in_chat_spend_no_dice(table, typed, answer):
    assert table.lines(f"<Ann> !odds {typed}") == [answer]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1000d1000 > 5", "too large"),
        ("d1000000o > 5", "too large"),
        ("1000d2!kh500 > 5", "too large"),
        ("1000d6r<2!dl1 > 5", "too large"),
        ("d6/(d2-1) > 1", "divide by zero"),
        ("2d6 >=", "I expected a number"),
        ("4d6 ir2", 'cannot work out "ir2"'),
        ("d20, d6", 'cannot work out "d6"'),
        ("4d6e5kh3", "cannot work out"),
        ("{d999,d999,d999}kh2", "too large"),
        ("", "Usage: !odds"),
    ],
)
def test_odds_that_cannot_be_given_say_why(table, typed, cause):
    assert cause in table.refused(f"<Ann> !odds {typed}")
