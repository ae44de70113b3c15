"""`!count`."""

import pytest

from tests.missions.arena import CASTS


def test_a_counter_works_with_no_game_and_is_kept(table):
    assert table.say("<Ann> !count heat +1") == "Ann counts heat 1. That is a new counter."
    assert table.say("<Bo> !count Heat 3/6") == "Bo counts heat 3/6 (it was 1)."
    assert table.say("<Bo> !count heat +9") == "Bo counts heat 6/6, which is full (it was 3)."
    table.say("<Ann> !count spare fuel = -2", "<Ann> !count heat-1")
    table.restart()
    assert table.say("<Cy> !count") == "heat 5/6. spare fuel -2."
    table.say("<Cy> !count heat delete")
    assert "no counter" in table.refused("<Cy> !count heat")


def test_at_a_table_each_counter_has_its_keeper(seated):
    seated.say("<Mara> !count doom 1/4", "<Ann> !count Kestrel heat +2", "<Bo> !count loot 5")
    assert seated.say("<Cy> !count") == "doom 1/4. loot 5. Kestrel's heat 2."
    assert "Only the GM" in seated.refused("<Ann> !count doom -1")
    assert "Only the GM" in seated.refused("<Bo> !count Kestrel heat +9")
    assert "!join" in seated.refused("<Cy> !count loot 0")
    assert seated.say("<Ann> /msg !count loot +9") == "Ann counts loot 14 (it was 5)."
    seated.say("<Mara> !undo")
    assert seated.say("<Ann> !count loot") == "loot 5."


@pytest.mark.parametrize(
    "typed",
    ["Kestrel ammo - 1", "Kestrel's ammo -1", "ammo -1", "Ammo -= 1", "ammo--", "ammo=4", "ammo 4 / 6", "ammo minus 1", "ammo to 4", "ammo set to 4", "ammo 4 of 6"],
)  # fmt: skip
def test_each_way_of_typing_a_change_reaches_her_counter(seated, typed):
    seated.say("<Ann> !count Kestrel ammo 5/6", "<Bo> !count Brigand ammo 9")
    assert seated.say(f"<Ann> !count {typed}") == "Ann counts Kestrel's ammo 4/6 (it was 5)."
    assert seated.say("<Ann> !count") == "Brigand's ammo 9. Kestrel's ammo 4/6."


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("<Ann> !count Kestrel amo -1", "Kestrel ammo"),
        ("<Ann> !count Kestrl ammo -1", "Kestrel ammo"),
        ("<Ann> !count dooom +1", "doom"),
        ("<Mara> !count ammo -1", "Brigand ammo or Kestrel ammo"),
    ],
)
def test_a_slip_is_asked_about_and_can_be_insisted_on(seated, line, meant):
    seated.say("<Ann> !count Kestrel ammo 5", "<Bo> !count Brigand ammo 9; count doom 1")
    question = seated.refused(line)
    assert f"Did you mean {meant}?" in question
    assert "a new counter" in seated.say(f"{line.split()[0]} {question[question.rindex('!') :]}")


@pytest.mark.parametrize("game", CASTS)
def test_status_shows_a_units_counters_and_a_fresh_copy_has_none(sampled, game):
    table, hero, foe = sampled(game), CASTS[game].hero, CASTS[game].foe
    table.say(f"<Ann> !play {hero}; count {hero} ammo 3/6", f"<Mara> /msg count {hero} curse 1")
    assert "Counters: ammo 3/6." in table.say(f"<Bo> !status {hero}")
    table.say(f"<Mara> !fight {hero} vs 2 {foe}; auto {foe} off; count {foe} 1 stun 2")
    assert "Counters: ammo 3/6." in table.say(f"<Ann> /msg status {hero}")
    assert "ammo 3/6, curse 1." in table.say(f"<Mara> /msg status {hero}")
    assert "Counters: stun 2." in table.say(f"<Bo> !status {foe} 1")
    table.say("<Mara> !end", f"<Mara> !repair all; fight {hero} vs 2 {foe}")
    assert table.say("<Bo> !count") == f"{hero}'s ammo 3/6."
    table.say("<Mara> !undo")
    assert "stun 2" in table.say("<Bo> !count")


def test_a_name_alone_is_ones_own_units_before_it_is_the_tables(seated):
    seated.say(
        "<Ann> !count Kestrel ammo 6", "<Bo> !count ammo 3", "<Mara> !count ammo 9; count fuel 1"
    )
    seated.say("<Ann> !count ammo -1; count Kestrel fuel 5", "<Bo> !count ammo add 1")
    assert seated.say("<Cy> !count").startswith(
        "ammo 9. fuel 1. Brigand's ammo 4. Kestrel's ammo 5."
    )
    assert seated.say("<Bo> !count fuel", "<Ann> !count table fuel") == "fuel 1.\nfuel 1."


@pytest.mark.parametrize("units", ["Kestrel, Brigand", "Brigand2", "Brigands 1-2"])
def test_several_units_make_no_counter_with_an_odd_name(seated, units):
    seated.say("<Mara> !fight Kestrel vs 2 Brigand; auto Brigand off", dice=[7, 4, 2])
    assert "one unit" in seated.refused(f"<Mara> !count {units} stun +1")


def test_a_channel_has_forty_counters(table):
    table.say(*(f"<Ann> !count c{n}x 1" for n in range(40)))
    assert "at most 40" in table.refused("<Ann> !count more 1")


@pytest.mark.parametrize("amount", ["-1d4", "d6", "2.5", "= 1,000"])
def test_an_amount_that_is_no_whole_number_is_named(table, amount):
    assert "a whole number" in table.refused(f"<Ann> !count fuel {amount}")
    table.say("<Ann> !count sector d4 2")
    assert table.say("<Ann> !count sector d4") == "sector d4 2."


@pytest.mark.parametrize("typed", ["count ammo -1 +2", "count ammo - 1 2", "fire +2"])
def test_a_change_never_becomes_part_of_a_name(new_table, typed):
    table = new_table(seed=1)
    table.say("<Ann> !count ammo 3/6", "<Ann> !macro fire roll d6; count ammo -1")
    assert "one change at a time" in table.refused(f"<Ann> !{typed}")
    assert table.say("<Ann> !count") == "ammo 3/6."
