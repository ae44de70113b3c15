"""The rules that we added to Pilz."""

import pytest

from tests.pilz.arena import ARM, HIT, MISS, TORSO, pool, taken

#: The Gun's tuning costs it 1 Operating.
WON = pool(6) + pool(4)
PULSER = {"name": "pulser", "part": "arm", "type": "pulsed"}


def engaged(table):
    """Gun's turn in round 2, in an Engage."""
    table.say("<Ann> !attack", "<Bo> !pass", dice=pool(0) + pool(9))
    return table


@pytest.mark.parametrize(("contest", "totals"), [(WON, "(6 v 7)"), (MISS, "(4 v 7)")])
def test_a_radar_lock_helps_this_turns_attack_alone(arena, contest, totals):
    table, wide = arena(type="pulsed"), pool(1) + pool(4)
    assert totals in table.say("<Ann> !lock; attack", dice=contest + wide)
    assert table.unit("Gun").energy == 5
    assert "(4 v 7)" in table.say("<Bo> !pass", "<Ann> !attack", dice=wide)


def test_jamming_spoils_one_turn_and_is_tried_once_a_turn(arena):
    table = arena([PULSER], type="pulsed")
    assert "24.7% to jam Dummy" in table.say("<Ann> !odds jam")
    table.say("<Ann> !jam", dice=WON)
    assert "only once a turn" in table.refused("<Ann> !lock")
    assert "(5 v 7)" in table.say("<Ann> !pass", "<Bo> !attack", dice=MISS)
    assert "(7 v 7)" in table.say("<Ann> !pass", "<Bo> !attack", dice=MISS)


def test_a_signal_reaches_only_the_next_zone(arena):
    table = arena(zones="A - B - C", type="pulsed")
    assert "only the next zone" in table.refused("<Ann> !jam")


@pytest.mark.parametrize(
    ("zone", "kind", "totals"),
    [
        ("Woods (cover)", "pulsed", "(4 v 8)"),
        ("Woods (cover)", "melee", "(4 v 7)"),
        ("Ridge (High)", "pulsed", "(5 v 7)"),
        ("Cover", "pulsed", "(4 v 7)"),
    ],
)
def test_a_zones_terrain_bears_on_shots(arena, zone, kind, totals):
    assert totals in arena(zones=zone, type=kind).say("<Ann> !attack", dice=pool(1) + pool(4))


def test_rough_ground_slows_a_fast_mecha(arena):
    table = arena(zones="Bog (rough) - Road - Pit", type="pulsed")
    table.say("<Mara> !set Gun max speed 2")
    assert "can reach: Road." in table.refused("<Ann> !move Pit")


def test_athletics_is_piloting_with_nothing_of_the_mecha(arena):
    table = arena(type="pulsed")
    table.say("<Mara> !set Gun legs slots 0")
    assert "as 4 + piloting 3 = 7" in table.say("<Ann> !check athletics", dice=pool(4))
    assert "2 = 5" in table.say("<Ann> !check piloting", dice=pool(4))


@pytest.fixture
def moth(table):
    table.say("<Mara> !game pilz; map Field", "<Ann> !new Moth: head 2, torso 5, legs 3")
    return table


def test_power_is_bought_with_the_points_for_weapons(moth):
    assert "120 weapon points" in moth.say("<Ann> !reactor 8")
    assert "3 and 8" in moth.refused("<Ann> !reactor 9")
    moth.say("<Bo> !new Foe: humanoid")
    moth.say("<Mara> !fight Moth vs Foe", dice=pool(1) + pool(9))
    moth.say("<Mara> !set Moth energy 0", "<Bo> !pass")
    assert moth.unit("Moth").energy == 8


@pytest.mark.parametrize(
    "written",
    [
        "3 Machine Gun, 3(Flak); Tracer",
        "machine gun 3, 3(Flak), tracer",
        "Machine Gun (3), flak3; Tracer; status",
    ],
)
def test_a_weapon_may_be_written_as_the_rulebook_does(moth, written):
    said = moth.say(f"<Ann> !mount shredder in torso: {written}", "<Ann> !sheet")
    assert "machine gun 3 for 60, flak 3 for 30, tracer for 10; 100 points" in said


def test_a_specialty_in_stability_negates_one_recoil(moth):
    moth.say("<Ann> !mount gun in torso: railgun 3", "<Bo> !new Foe: humanoid")
    assert "Pitons: Stability, in the legs" in moth.say(
        "<Ann> !specialty pitons in legs: stability; sheet"
    )
    moth.say("<Mara> !fight Moth vs Foe", dice=pool(9) + pool(1))
    moth.say("<Mara> !allow Moth pitons")
    assert "(7 v 7)" in moth.say("<Ann> !attack", dice=MISS)
    assert "(6 v 7)" in moth.say("<Bo> !pass", "<Ann> !attack", dice=MISS)
    moth.say("<Mara> !set Moth legs slots 0")
    assert moth.unit("Moth").stability == 1


def test_too_much_in_the_traits_that_win_fights_is_refused(table):
    table.say("<Mara> !game pilz")
    assert "over budget" not in table.say("<Ann> !new Moth: weapons 4, piloting 3, operating 2")
    assert "4 combat points" in table.refused("<Ann> !tune delta v +2, weight -2")


def test_a_melee_weapon_that_fires_again_is_refused(table):
    table.say("<Mara> !game pilz", "<Ann> !new Moth: weapons 3")
    assert "cannot take" in table.refused("<Ann> !mount saw in torso: melee 3, machine gun 1")


def test_each_push_is_one_more_to_hit_for_four_energy(arena):
    table = arena(type="melee")
    assert "0 and 2" in table.refused("<Ann> !attack push 3")
    assert "(6 v 7)" in table.say("<Ann> !attack push 2", dice=pool(1) + pool(4))
    assert table.unit("Gun").energy == 2


@pytest.mark.parametrize(("kind", "totals"), [("pulsed", "(6 v 7)"), ("melee", "(4 v 7)")])
def test_breaking_away_helps_a_shot_and_not_a_blade(arena, kind, totals):
    table = engaged(arena(type=kind))
    table.say("<Ann> !disengage", dice=pool(9) + pool(1))
    assert totals in table.say("<Ann> !attack", dice=pool(1) + pool(4))


def test_failing_to_break_away_lowers_evasion_until_the_next_turn(arena):
    table = engaged(arena([PULSER], type="pulsed"))
    table.say("<Ann> !disengage", "<Ann> !pass", dice=pool(1) + pool(9))
    assert "(4 v 6)" in table.say("<Bo> !attack", dice=pool(1) + pool(4))
    assert "(4 v 7)" in table.say("<Ann> !pass", "<Bo> !attack", dice=pool(1) + pool(4))


@pytest.mark.parametrize(("kind", "dealt"), [("homing", 30 - 3 * 5), ("railgun", 30 - 5)])
def test_point_defence_does_most_against_a_missile(arena, kind, dealt):
    table = arena([{"name": "screen", "part": "arm", "type": "point defence"}], type=kind)
    table.say("<Ann> !pass", "<Bo> !defend on; pass")
    table.say("<Ann> !attack", dice=[*HIT, *pool(2), TORSO])
    assert taken(table) == {"torso": dealt}


def test_a_mecha_with_no_weapon_punches(arena):
    table = arena(type="melee")
    assert "can punch only with no weapon" in table.refused("<Ann> !attack punch")
    table.say("<Ann> !pass", "<Bo> !attack", dice=[*HIT, TORSO])
    assert taken(table, "Gun") == {"torso": 20}


@pytest.mark.parametrize("mook", ["yes", "no"])
def test_a_mook_is_out_with_the_first_part_that_it_loses(arena, mook):
    table = arena(type="melee", level=3)
    table.say(f"<Mara> !end; set Dummy mook {mook}; fight Gun vs Dummy", dice=pool(9) + pool(1))
    table.say("<Ann> !attack", dice=[*HIT, ARM])
    assert table.fight.over == (mook == "yes")


def test_evasion_past_four_is_dear(table):
    table.say("<Mara> !game pilz", "<Ann> !new Moth: weapons 1, piloting 4, serpent")
    assert "3 combat points, and Moth has 2" in table.refused("<Ann> !refit piloting 5")
