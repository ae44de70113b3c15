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
