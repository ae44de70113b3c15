import pytest
from hypothesis import given
from hypothesis import strategies as st

from ircbot.engine import Refusal, find_pair, find_word, valid_name
from ircbot.text import paragraphs, printable, size, wrap

UNITS = ["Ann", "Anna", "Red 1", "Red 10", "Devil's Hand"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("ann", "Ann"),
        ("ANNA", "Anna"),
        ("red 1", "Red 1"),
        ("red10", "Red 10"),
        ("dev", "Devil's Hand"),
        ("hand", "Devil's Hand"),
        ("“Devil’s Hand”.", "Devil's Hand"),
    ],
)
def test_an_exact_name_wins_and_then_a_unique_prefix(typed, found):
    assert find_word(typed, UNITS, "unit") == found


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("an", "Which unit: Ann or Anna?"),
        ("red", "Which unit: Red 1 or Red 10?"),
        ("Devils Hnad", "Did you mean Devil's Hand?"),
        ("zzz", "Choose from Ann, Anna"),
    ],
)
def test_a_doubt_asks_and_a_typo_suggests(typed, said):
    with pytest.raises(Refusal) as refusal:
        find_word(typed, UNITS, "unit")
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "pair"),
    [
        ("red 1 beam rifle", ("Red 1", "beam rifle")),
        ("rifle red 10", ("Red 10", "rifle")),
        ("anna with sword", ("Anna", "sword")),
        ("beam", (None, "beam rifle")),
        ("red 1", ("Red 1", None)),
        ("", (None, None)),
    ],
)
def test_two_names_need_no_separator(typed, pair):
    weapons = {name: name for name in ("beam rifle", "rifle", "sword")}
    assert find_pair(typed, ({n: n for n in UNITS}, "foe"), (weapons, "weapon")) == pair


def test_of_two_names_the_wrong_one_is_blamed():
    with pytest.raises(Refusal, match=r'no weapon "swrod"\. Did you mean sword'):
        find_pair("anna swrod", ({"Anna": 1}, "foe"), ({"sword": 2}, "weapon"))


@pytest.mark.parametrize(
    "name",
    ["", "3 Eyes", "a;b", "a,b", "a: b", "Us vs Them", "Man At Arms", "!op", "a\rb\x01", "x" * 41],
)
def test_a_name_that_commands_could_not_use_is_refused(name):
    with pytest.raises(Refusal, match="name"):
        valid_name(name)


@given(st.text(max_size=600), st.integers(40, 400))
def test_wrapping_fits_the_bytes_and_loses_nothing(text, limit):
    text = printable(text).replace("…", "")
    lines = wrap(text, limit)
    assert all(size(line) <= limit for line in lines)
    assert "".join("".join(lines).replace("…", "").split()) == "".join(text.split())


def test_a_wrapped_line_never_starts_as_another_bots_command():
    assert wrap("a" * 38 + " !op me", 40)[1] == "… !op me"


def test_a_passage_that_fits_in_a_line_is_not_broken():
    assert paragraphs(["one two.", "three four."], 15) == ["one two.", "three four."]
