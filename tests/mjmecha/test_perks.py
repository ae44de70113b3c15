"""Each perk and military specialty has an effect, which `!why` names."""

import pytest

from tests.mjmecha.arena import HIT, MISS, NEXT_ROUND, PLACED, arm


def why_kestrel_hit(table):
    table.say("<Bo> !pass", "<Ann> !attack gun", dice=[*HIT, *PLACED])
    table.say("<Ann> !pick core", dice=[1, *NEXT_ROUND])
    return table.say("<Ann> !why 1")


@pytest.mark.parametrize(
    ("pilot", "shown"),
    [
        ({"perks": ["clout"]}, "charisma 7 + clout 2 + targeting 3 ="),
        ({"aptitudes": {"tactics": 3}}, "targeting 3 + tactics 3 ="),
        ({"aptitudes": {"demolitions": 3}}, "durability 7 + demolitions 1 = 1"),
    ],
)
def test_what_helps_a_hit(seated, pilot, shown):
    arm(seated, pilot)
    assert shown in why_kestrel_hit(seated)


def test_an_heirloom_is_quicker(seated):
    arm(seated, {"perks": ["heirloom"]})
    assert "electronics 2 + heirloom 2 = 19" in seated.say("<Ann> !why")


@pytest.mark.parametrize(
    ("pilot", "wings", "shown"),
    [
        ({"aptitudes": {"recon": 2}}, 0, "agility 4 + recon 2 + initiative 1"),
        ({"perks": ["angeloid"]}, 3, "agility 4 + flight 1 + initiative 1"),
        ({"aptitudes": {"logistics": 1}}, 2, "agility 4 - strain 1 + initiative 1"),
    ],
)
def test_what_helps_with_range(seated, pilot, wings, shown):
    arm(seated, pilot, wings=wings)
    seated.say("<Bo> !pass", "<Ann> !close; pass", dice=[5, 5, *NEXT_ROUND])
    assert shown in seated.say("<Ann> !why")


def test_glowing_lines_wake_when_the_cockpit_is_hit(seated):
    arm(seated, {"perks": ["glowing lines"]})
    assert "evasion 13." in seated.say("<Ann> !status me")
    seated.say("<Mara> !set Kestrel core cockpit 3")
    assert "evasion 14." in seated.say("<Ann> !status me")


def test_a_super_robot_is_harder_to_damage(seated):
    arm(seated, {"perks": ["super robot"]})
    seated.say("<Mara> !mod Brigand +20 attack", "<Bo> !attack cannon")
    seated.say("<Ann> !pass", dice=[*HIT, *MISS])
    seated.say("<Ann> !pick core", dice=[1, *NEXT_ROUND])
    assert "durability 6 - super robot 1 = 2" in seated.say("<Ann> !why 1")
