"""Random tables, as people type them and paste them from books."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

WEATHER = {"clear": 3, "fog": 2, "storm": 1}


def results(table, sides, dice=1):
    """How often each entry comes up, over every way that the dice can fall."""
    throws = product(range(1, sides + 1), repeat=dice)
    return Counter(table.say("<Ann> !table w", dice=faces).split(": ", 1)[1] for faces in throws)


@pytest.mark.parametrize(
    "text",
    [
        "1-3 clear, 4-5 fog, 6 storm",
        "1\N{EN DASH}3: clear; 4\N{EN DASH}5: fog; 6: storm.",
        "1-3 clear 4-5 fog 6 storm",
        "d6 Weather 1-3 clear 4-5 fog 6 storm",
        "Roll Weather 1-3 clear 4-5 fog 6 storm",
        "1 to 3 - clear, 4 - 5 - fog, 6 - storm",
        "1-3 clear | 4-5 fog | 6+ storm",
        "1-3 | clear | 4-5 | fog | 6 | storm",
        "3 or less clear, 4-5 fog, 6 storm",
        "6 storm, 1-3 clear, 4-5 fog",
        "| d6 | Weather | |---|---| | 1-3 | clear | | 4-5 | fog | | 6 | storm |",
        "| Roll | Weather | | :--: | --- | | 1-3 | clear | | 4-5 | fog | | 6 | storm |",
        "| 1-3 | clear | | 4-5 | fog | | 6 | storm |",
        "1. clear 2. clear 3. clear 4. fog 5. fog 6. storm",
        "1) clear, 2) clear, 3) clear, 4) fog, 5) fog, 6) storm",
        "1 clear 2 clear 3 clear 4 fog 5 fog 6 storm",
        "- 3x clear - 2x fog - storm",
        "| 3x clear | 2x fog | storm |",
        "1-3 clear, 4,5 fog, 6 storm",
        "1 or 2 clear, 3 clear, 4, 5 fog, 6 storm",
        "1 clear, 2 clear, 3 clear, 4 fog, 5 fog, 6 storm",
        "| 1-2 | clear | 4-5 | fog | | 3 | clear | 6 | storm |",
        "a) 3x clear b) 2x fog c) storm",
        "3x clear; 2x fog; storm",
        "d6: 3x clear, 2x fog, storm",
    ],
)
def test_one_table_in_each_form(table, text):
    assert "d6." in table.say(f"<@Mara> !table w: {text}")
    table.restart()
    assert results(table, 6) == WEATHER


@pytest.mark.parametrize("place", ["", "/msg "])
@pytest.mark.parametrize(
    "lines",
    [
        ("!table w:", "1-3 clear", "4-5 fog", "6 storm"),
        ("!table w: 1-3 clear", "4-5\tfog", "6\tstorm"),
        ("!table w: d6 Weather", "1-3 clear", "4-5 fog", "6 storm"),
        ("!table w:", "| Roll | Weather |", "|---|---|", "| 1-3 | clear |", "| 4-5 | fog |", "| 6 | storm |"),
        ("!table w: | d6 | Weather |", "|---|---|", "| 1-3 | clear |", "| 4-5 | fog |", "| 6 | storm |"),
        ("!table w: | Roll | Weather |", "|---|---|", "| 1-3 | clear |", "| 4-5 | fog |", "| 6 | storm |"),
        ("!table w:", "| 1-2 | clear | 4-5 | fog |", "| 3 | clear | 6 | storm |"),
        ("!table w:", "| 1 | clear | 5 | fog |", "| 2 | clear | 6 | storm |", "| 3 | clear |", "| 4 | fog |"),
        ("!table w:", "1 clear", "2 clear", "3 clear", "4-5 fog", "6 storm"),
        ("!table w:", "Roll Result", "1-3 clear", "4-5 fog", "6 storm"),
        ("!table w:", "3x clear", "2x fog", "storm"),
        ("!table w:", "- 3x clear", "- 2x fog", "- storm"),
        ("!table w: 1-3 clear, 4-5 fog", "!table w add: storm"),
    ],
)  # fmt: skip
def test_pasted_a_row_to_a_line(table, lines, place):
    for line in lines:
        table.say(f"<@Mara> {place}{line}", "<Bo> 7 more minutes")
    table.say("<Mara> /msg reveal w")
    assert results(table, 6) == WEATHER


@pytest.mark.parametrize(
    "between", [("/wait 5s", "<Mara> There."), ("/wait 1m",), ("<Mara> !table w show",)]
)
def test_a_paste_ends(table, between):
    table.say("<@Mara> !table w:", "<Mara> 1 rain, then fog; thick", *between)
    assert table.say("<Mara> 2 more minutes") == ""
    assert results(table, 1) == {"rain, then fog; thick": 1}


@pytest.mark.parametrize(
    ("text", "sides", "dice", "expected"),
    [
        ("01-50 a, 51-95 b, 96\N{EN DASH}00 c", 100, 1, {"a": 50, "b": 45, "c": 5}),
        ("01-99 a, 00 b", 100, 1, {"a": 99, "b": 1}),
        ("00-49 a, 50-99 b", 100, 1, {"a": 50, "b": 50}),
        ("1-7 a, 8-0 b", 10, 1, {"a": 7, "b": 3}),
        ("1-18 a, 19+ b", 20, 1, {"a": 18, "b": 2}),
        ("2-6 a, 7 b, 8-12 c", 6, 2, {"a": 15, "b": 6, "c": 15}),
        ("2d6 6 or less a, 7-9 b, 10+ c", 6, 2, {"a": 15, "b": 15, "c": 6}),
        ("11-26 a, 31-66 b", 6, 2, {"a": 12, "b": 24}),
        (", ".join(f"{n} {'ab'[n == 7]}" for n in range(2, 13)), 6, 2, {"a": 30, "b": 6}),
        ("50% a, 30% b, 20% c", 100, 1, {"a": 50, "b": 30, "c": 20}),
        ("a (75%), b (25%)", 100, 1, {"a": 75, "b": 25}),
        ("10% off, 20% off", 2, 1, {"10% off": 1, "20% off": 1}),
        ("sword; shield, battered; bow", 3, 1, {"sword": 1, "shield, battered": 1, "bow": 1}),
        ("65x a, b", 66, 1, {"a": 65, "b": 1}),
        ("1,000 credits, 2,500 credits", 2, 1, {"1,000 credits": 1, "2,500 credits": 1}),
        ("1-3 pay 1,000, now, 4 2 drones", 4, 1, {"pay 1,000, now": 3, "2 drones": 1}),
        ("100,200,300", 3, 1, {"100": 1, "200": 1, "300": 1}),
        ("a crate (rope, nails), 1 tank, 2 drones", 3, 1, {"a crate (rope, nails)": 1, "1 tank": 1, "2 drones": 1}),
        ("1 tank, 2 drones", 2, 1, {"1 tank": 1, "2 drones": 1}),
        ("1-3 drones, a tank", 2, 1, {"1-3 drones": 1, "a tank": 1}),
        ("d6 drones, a tank", 2, 1, {"d6 drones": 1, "a tank": 1}),
        ("1.5 tons, 2.5 tons", 2, 1, {"1.5 tons": 1, "2.5 tons": 1}),
    ],
)  # fmt: skip
def test_its_dice_and_its_entries(table, text, sides, dice, expected):
    table.say(f"<@Mara> !table w: {text}")
    assert results(table, sides, dice) == expected
    shown = table.say("<Mara> !table w delete").splitlines()[0].removeprefix("-> Mara: w: ")
    table.say(f"<Mara> !table w: {shown}")
    assert results(table, sides, dice) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-3 clear, 5-6 fog", "no entry has 4"),
        ("1-2 a 5 b 6-9 c 12-20 d", "no entry has 3-5 and 10-11"),
        ("1-4 clear, 3-6 fog", "overlap on 3-4"),
        ("5-7 a, 8-9 b", "no entry has 1-4"),
        ("d6 1-3 clear, 4-7 fog", "cannot give 4-7"),
        ("1-3 a, 6-4 b", "cannot give 6-4"),
        ("1-3 a, 4-6", "no words"),
        ("1-9999 a", "1000 sides"),
        ("[[d4+]] drones, a tank", "expected a number"),
    ],
)
def test_a_fault_is_named_and_nothing_is_stored(table, text, cause):
    assert cause in table.refused(f"<@Mara> !table w: {text}")


def test_a_row_that_runs_over_a_line_is_one_entry(table):
    table.say("<@Mara> !table w:", "/wait 20s", "<Mara> 1 A cart has lost", "<Mara> a wheel", "<Mara> 2 Wolves")  # fmt: skip
    assert results(table, 2) == {"A cart has lost a wheel": 1, "Wolves": 1}


def test_a_line_that_is_added_to_an_entry_is_told(table):
    table.say("<@Mara> !table w:", "<Mara> 1 Sword", "<Mara> 2-3 Axe")
    assert "added it to the entry for 2-3" in table.say("<Mara> that is all")


def test_half_of_a_table_in_two_columns_is_not_rolled(table):
    assert "still needs 2-3" in table.say("<@Mara> !table w:", "<Mara> | 1 | Al | 4 | Cy |")
    assert "nothing for 2-3" in table.refused("<Ann> !table w")


def test_a_gap_between_pasted_rows_is_named(table):
    table.say("<@Mara> !table w:", "<Mara> 1 Sword")
    assert "no entry has 2" in table.refused("<Mara> 3 Axe")


@pytest.mark.parametrize(
    ("rows", "is_asked"),
    [
        (("1-10 Red 51-60 Green", "11-50 Blue 61-00 Black"), True),
        (("1 Red\t4 Green", "2 Blue\t5 Black", "3 Pink\t6 White"), True),
        (("1 Red 4 Green", "2 Blue 5 Black", "3 Pink"), True),
        (("1 Meet 3 guards", "2 Meet 3 dogs"), False),
        (("Gain 3 scrap", "Gain 4 scrap"), False),
        (("1 3 guards", "2 4 dogs"), False),
    ],
)
def test_rows_that_may_hide_a_second_column_are_asked_about(table, rows, is_asked):
    said = table.say("<@Mara> !table w:", *(f"<Mara> {row}" for row in rows))
    assert ("as one column" in said) == is_asked


def test_talk_after_a_table_of_one_entry_is_talk(table):
    assert table.say("<@Mara> !table w: sword", "<Mara> that will do").endswith("Entries: 1.")


def test_one_that_stops_short_of_its_dice_says_so_and_is_not_rolled(table):
    assert "still needs 8-12" in table.say("<@Mara> !table w: 2d6 2-6 a, 7 b")
    assert "nothing for 8-12" in table.refused("<Ann> !table w")
    table.say("<Mara> !table w add: 8-12 c")
    assert table.say("<Ann> !table w", dice=[6, 2]) == "Ann rolls on w, 2d6 [6,2] = 8: c"


def test_dice_in_an_entry_are_rolled(table):
    table.say("<@Mara> !table w: [[1d4]] drones in [[{d6, d6}kh1+1]] km, see [[Drones]]")
    said = table.say("<Ann> !table w", dice=[1, 3, 2, 5])
    assert said.endswith(": 3 drones in 6 km (1d4: [3] = 3; {d6,d6}kh1+1: {([2]),[5]}+1 = 6)")
    assert table.say("<Ann> !table w", dice=[2]).endswith(": see [[Drones]]")


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from([*"0126-+.:,;| ", "00", "1-3 ", "4-6 ", "d6 ", "d0", "2d6", "3x ", "fog", " or less", "|---|", "[[d4]]", "[["]), max_size=10),
    st.sampled_from([":", " add:", " addrow:"]),
)  # fmt: skip
def test_no_text_makes_a_command_fail(new_table_once, parts, how):
    for line in f"w{how} {''.join(parts)}", f"w{how} {''.join(parts[::-1])}", "w", "w delete":
        new_table_once.say(f"<@Mara> !table {line}")
    assert "no table" in new_table_once.say("<Mara> !table w")


@pytest.fixture
def new_table_once(new_table):
    return new_table(seed=1)


def test_a_random_table_is_an_operators_or_a_gms_to_write_and_anyones_to_roll(table):
    assert "Only an operator" in table.refused("<Ann> !table weather: fog")
    assert "rolls a d4" in table.say("<@Mara> !table Weather: 3x clear, fog; thick")
    table.say("<Mara> !table weather add: hail, or sleet | storm")
    table.restart()
    assert table.say("<Ann> !table wea", dice=[3]) == "Ann rolls on weather, d6 [3]: clear"
    assert table.say("<Ann> !table weather", dice=[5]).endswith(": hail, or sleet")
    for typed in ("!table weather show", "!table weather delete", "/msg !table weather"):
        assert "Only an operator" in table.refused(f"<Ann> {typed}")


def test_no_random_table_is_lost_unseen(seated):
    seated.say("<Mara> !table loot: sword, shield")
    assert "There is a table loot" in seated.refused("<Mara> !table loot: axe")
    assert "-> Mara: loot: sword | shield" in seated.say("<Mara> !table loot delete")
    assert "100 entries" in seated.refused("<Mara> !table big: " + "a," * 101)
