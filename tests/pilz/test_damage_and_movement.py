"""Retreat, lost gear and lost parts."""

from tests.pilz.arena import ARM, HEAD, HIT, LEGS, MISS, TORSO, pool, taken

SCREEN = {"name": "screen", "part": "torso", "type": "shield"}
FLAK = {"name": "flak", "part": "torso", "type": "point defence"}


def test_one_who_breaks_out_of_an_engage_can_leave_the_zone(arena):
    table = arena(zones="Field - Road", type="melee")
    table.say("<Ann> !move Road; attack", dice=MISS)
    assert "move on the next line" in table.refused("<Bo> !disengage; move Field")
    table.say("<Bo> !disengage", dice=HIT)
    table.say("<Bo> !move Field; pass")
    assert "beyond the gun" in table.refused("<Ann> !attack")


def test_one_who_fails_to_break_out_has_used_the_move(arena):
    table = arena(type="melee")
    table.say("<Ann> !attack", dice=MISS)
    table.say("<Bo> !disengage", dice=MISS)
    assert "has used this turn's move" in table.refused("<Bo> !disengage")


def test_gear_takes_the_first_slots_one_to_a_slot_whatever_the_sheet_asks(arena):
    table = arena([SCREEN | {"slot": 6}, FLAK | {"slot": 6}], type="melee")
    table.say("<Mara> !set Dummy torso armour 0")
    said = table.say("<Ann> !attack", dice=[*HIT, TORSO, *pool(2)])
    assert "takes 20 on the torso; screen offline." in said
    table.say("<Bo> !pass")
    assert "flak kept running" in table.say("<Ann> !attack", dice=[*HIT, TORSO, *pool(3)])


def test_a_weapon_may_share_the_name_of_the_part_that_it_has_to_itself(sampled):
    table = sampled("pilz")
    table.say(
        "<Ann> !new Moth: head 3, torso 5, railgun 2", "<Ann> !mount railgun in railgun: railgun 2"
    )
    table.say("<Mara> !fight Moth vs Adder; set Moth railgun offline; set Moth railgun armour 5")
    assert "railgun 5 armour over 40 HP" in table.say("<Ann> !status me")
    assert not table.unit("Moth").works(table.unit("Moth").guns[0])


def test_a_mecha_with_no_head_shoots_badly(arena):
    table = arena(type="pulsed")
    table.say("<Mara> !set Gun head slots 0")
    assert "misses Dummy (6 v 7)" in table.say("<Ann> !attack", dice=HIT)


def test_a_mecha_with_no_legs_is_easy_to_hit_and_crawls(arena):
    table = arena(zones="Field - Road", type="payload")
    table.say("<Mara> !set Dummy legs slots 0")
    assert "misses Dummy (4 v 5)" in table.say("<Ann> !attack", dice=pool(1) + pool(4))
    assert "spends its turn crawling to Field. Round 2" in table.say("<Bo> !move Field")


def test_losing_an_arm_slows_nobody(arena):
    table = arena(type="pulsed")
    table.say("<Mara> !set Dummy arm slots 0")
    assert "misses Dummy (7 v 7)" in table.say("<Ann> !attack", dice=MISS)


def test_why_shows_the_location_die_and_its_rerolls(arena):
    table = arena(type="pulsed")
    table.say("<Mara> !set Dummy arm slots 0")
    table.say("<Ann> !attack", dice=[*HIT, ARM, LEGS])
    assert "#1 Gun, location (legs): [8,9] counts as 9 = 9." in table.say("<Ann> !why 1")


def test_point_defence_meets_a_pulsed_miss(arena):
    table = arena([FLAK], type="pulsed", subtype="pulsed")
    table.say("<Ann> !pass", "<Bo> !defend; pass")
    said = table.say("<Ann> !attack", dice=[*pool(1), *pool(4), HEAD, *pool(4)])
    assert "point defence stopped 7" in said
    assert taken(table) == {"head": 3}


def test_the_odds_of_a_swarm_count_every_part(arena):
    table = arena(type="swarm", level=3)
    assert "to hit, for 115," in table.say("<Ann> !odds attack")
    table.say("<Ann> !attack", dice=[*HIT, TORSO])
    assert sum(taken(table).values()) == 115


def test_a_heavy_hit_knocks_down_a_mecha_that_is_not_stable_enough(arena):
    table = arena([{"name": "gun", "part": "arm", "type": "pulsed"}], type="beam cannon", level=3)
    said = table.say("<Ann> !attack", dice=[*HIT, TORSO])
    assert "takes 80 on the torso; knocked down. Dummy spends its move getting up." in said
    assert "has used this turn's move" in table.refused("<Bo> !disengage")
    assert "misses Gun (6 v 7)" in table.say("<Bo> !attack", dice=MISS)
    table.say("<Mara> !set Gun energy 10; set Dummy stability 3; set Dummy torso armour 99")
    assert "knocked" not in table.say("<Ann> !attack", dice=[*HIT, TORSO])
    assert "misses Gun (7 v 7)" in table.say("<Bo> !attack", dice=MISS)
