import pytest

from ircbot.engine import open_ended_odds


@pytest.mark.parametrize(
    ("typed", "dice", "ending"),
    [
        ("5", [1, 8], "[1,8] + 5 = -2, a critical failure"),
        ("5", [1, 6], " = 0"),
        ("0", [10, 10, 4], "[10,10,4] + 0 = 24"),
        ("-2", [5], " = 3"),
        ("5 + 2 -1 to leap; yield", [5], "(to leap; yield): [5] + 6 = 11"),
    ],
)
def test_check_needs_no_game(table, typed, dice, ending):
    assert table.say(f"<Ann> !check {typed}", dice=dice).endswith(ending)


def test_check_by_name_uses_the_capped_agility(seated):
    said = seated.say("<Bo> !check reactions+agility-1, to dodge", dice=[5])
    assert said == "Brigand checks (to dodge): [5] + reactions 7 + agility 5 - modifier 1 = 16"


def test_a_stat_of_five_critically_fails_as_often_as_the_book_says():
    failing = sum(chance for total, chance in open_ended_odds(10).items() if total + 5 < 0)
    assert failing == pytest.approx(0.0381, abs=0.00005)


@pytest.mark.parametrize(
    ("result", "band"),
    [
        (-7, "No Effect"), (3, "No Effect"), (4, "Minor"), (6, "Minor"), (7, "Major"),
        (9, "Major"), (10, "Severe"), (12, "Severe"), (13, "Critical"), (19, "Critical"),
        (20, "Destruction"), (40, "Destruction"),
    ],
)  # fmt: skip
def test_both_edges_of_each_damage_band(table, result, band):
    assert f" = {result}: {band}" in table.say(f"<Ann> !damage {result + 9} vs 10", dice=[1])


@pytest.mark.parametrize(
    ("result", "band"),
    [
        (-3, "No effect"), (4, "No effect"), (5, "Interference"), (7, "Interference"),
        (8, "Shutdown"), (9, "Shutdown"), (10, "Damage"), (12, "Damage"),
        (13, "Permanent Shutdown"), (16, "Permanent Shutdown"), (17, "Destruction"),
    ],
)  # fmt: skip
def test_both_edges_of_each_viral_band(table, result, band):
    assert f" = {result}: {band}" in table.say(f"<Ann> !viral {result} vs 10", dice=[10])


@pytest.mark.parametrize(
    ("rule", "result", "points"),
    [
        ("standard", 13, 3),
        ("standard", 14, 4),
        ("standard", 19, 6),
        ("gentle", 14, 2),
        ("gentle", 19, 5),
    ],
)
def test_a_critical_deals_more_points_as_it_rises(seated, rule, result, points):
    seated.say(f"<Mara> !rules critical {rule}")
    assert f"{points} subsystem points" in seated.say(f"<Ann> !damage {result} vs 5", dice=[5])


def test_the_damage_die_can_be_made_open_ended(seated):
    seated.say("<Mara> !rules damage_die open")
    assert " = 14: Critical" in seated.say("<Ann> !damage 4 vs 4", dice=[10, 4])
