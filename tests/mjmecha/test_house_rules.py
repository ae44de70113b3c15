"""Destiny, the riposte, heavy turning, ramming, and mooks in missions."""

import pytest

from tests.missions.arena import mission
from tests.mjmecha.arena import HIT, MISS, NEXT_ROUND


def test_destiny_keeps_the_better_attack_and_evasion_for_one_round(duel):
    duel.say("<Bo> !attack cannon")
    said = duel.say("<Ann> !destiny; attack rifle", dice=[2, 4, 9, 5, 9, 3, *NEXT_ROUND])
    assert "rifle misses Brigand, 16 v 21" in said
    assert "cannon misses Kestrel, 13 v 22" in said
    assert "14 v 21" in duel.say("<Bo> !pass", "<Ann> !attack", dice=[*MISS, *NEXT_ROUND])


def test_destiny_runs_out_and_is_back_for_the_next_fight(duel):
    for _ in range(2):
        duel.say("<Ann> !destiny")
        assert "already called on Destiny" in duel.refused("<Ann> !destiny")
        duel.restart()
        duel.say("<Bo> !pass", "<Ann> !pass", dice=NEXT_ROUND)
    assert "no Destiny left" in duel.refused("<Ann> !destiny")
    duel.say("<Mara> !end; fight Kestrel vs Brigand", dice=NEXT_ROUND)
    assert duel.unit("Kestrel").destiny == 2


@pytest.mark.parametrize(("destiny", "points"), [("none", 0), ("minor", 1), ("epic", 4)])
def test_a_pilot_has_the_destiny_with_which_they_were_made(sampled, destiny, points):
    table = sampled()
    table.say(f"<Mara> !rules destiny {destiny}", "<Ann> !new Ash: random; build Sentry")
    table.say("<Mara> !rules destiny major; fight Ash vs 1 Grunt")
    assert (table.unit("Ash").destiny, table.unit("Grunt 1").destiny) == (points, 0)


def test_odds_count_destiny(duel):
    assert "45.8% to hit" in duel.refused("<Ann> !odds attack rifle")
    assert "62.3% to hit" in duel.refused("<Ann> !odds destiny; attack rifle")


@pytest.mark.parametrize(("parry", "total"), [(2, 10), (3, 14)])
def test_a_parry_of_three_that_places_the_hit_earns_one_riposte(duel, parry, total):
    duel.say(f"<Bo> !prefer auto; defend parry {parry}; attack cannon")
    said = duel.say("<Ann> !attack rifle", dice=[*HIT, 2, 9, 2, *MISS, *NEXT_ROUND])
    assert f"cannon misses Kestrel, {total} v" in said
    assert "10 v" in duel.say("<Bo> !attack cannon", "<Ann> !pass", dice=[*MISS, *NEXT_ROUND])


@pytest.mark.parametrize(("turn", "total"), [(2, 14), (3, 13), (4, 12)])
def test_each_turn_past_two_spoils_ones_own_aim(duel, turn, total):
    said = duel.say("<Bo> !pass", f"<Ann> !defend turn {turn}; attack", dice=[*MISS, *NEXT_ROUND])
    assert f"misses Brigand, {total} v" in said


def test_only_a_machine_with_no_weapon_rams(duel):
    duel.say("<Mara> !set Kestrel range short")
    assert "can ram only with no weapon" in duel.refused("<Ann> !attack ram")
    duel.say("<Mara> !set Kestrel right arm rifle 0; set Kestrel left arm sword 0", "<Bo> !pass")
    assert "Kestrel's ram hits Brigand (Bo), 19 v 14" in duel.say(
        "<Ann> !attack", dice=[*HIT, 9, 2]
    )
    assert "legs (2)" in duel.say("<Ann> !pick legs", dice=[2, *NEXT_ROUND])
    assert "[2] + penetration 5 - durability 5 = 2" in duel.say("<Ann> !why")


def test_ram_can_be_a_fallback_while_the_machine_is_armed(duel):
    duel.say("<Bo> !pass")
    said = duel.say("<Ann> !attack sword else ram else rifle", dice=[*MISS, *NEXT_ROUND])
    assert "Kestrel's rifle misses" in said


@pytest.mark.parametrize(
    ("rule", "start", "goes_down"),
    [
        ("", "mission start Cold Harbour", True),
        ("rules mooks off; ", "mission start Cold Harbour", False),
        ("", "fight Kestrel vs 1 Brigand at medium", False),
    ],
)
def test_copies_are_mooks_in_a_mission(seated, rule, start, goes_down):
    seated.load_text(mission("mjmecha", {"side": "foes", "units": "1 Brigand"}, at="medium"))
    seated.say("<Bo> !leave", "<Mara> !auto Brigand off")
    seated.say(f"<Mara> !{rule}{start}", "<Mara> !as Brigand: pass", dice=NEXT_ROUND)
    seated.say("<Ann> !attack rifle", dice=[*HIT, 9, 2])
    assert ("Brigand 1 goes down" in seated.say("<Ann> !pick legs", dice=[7])) == goes_down
