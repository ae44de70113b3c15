"""Retreat, lost gear and lost parts."""

from tests.pilz.arena import HIT, MISS, pool

TIED_TACTICS = pool(4) * 2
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
    assert "takes torso 20; screen offline." in said
    table.say("<Bo> !pass")
    assert "flak kept running" in table.say("<Ann> !attack", dice=[*HIT, TORSO, *pool(3)])


def test_a_weapon_may_share_the_name_of_the_part_that_it_has_to_itself(sampled):
    table = sampled("pilz")
    table.say(
        "<Ann> !new Moth: head 1, torso 7, railgun 2", "<Ann> !mount railgun in railgun: railgun 2"
    )
    table.say("<Mara> !fight Moth vs Adder; set Moth railgun offline; set Moth railgun armour 5")
    assert "railgun 5+40" in table.say("<Ann> !status me")
    assert not table.unit("Moth").works(table.unit("Moth").guns[0])
