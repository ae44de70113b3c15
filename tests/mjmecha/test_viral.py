"""The gun has viral power 10 against Psyche 5, so a result is its die plus 5."""

import pytest

from ircbot_plugins.mjmecha.rules.viral import exposed
from tests.mjmecha.arena import HIT, MISS, NEXT_ROUND, PLACED, arm, part

QUIET_ROUND = ("<Bo> !pass", "<Ann> !pass")


@pytest.fixture
def infect(seated):
    arm(seated, penetration=0, viral=10)

    def infect(name, result):
        seated.say(f"<Mara> !mod Kestrel {result - 10:+} viral")
        seated.say("<Bo> !pass", "<Ann> !attack gun", dice=HIT)
        return seated.say(f"<Ann> !pick {name}", dice=[5, *NEXT_ROUND])

    return infect


def cannon(table):
    return table.say("<Bo> !attack cannon", "<Ann> !pass", dice=[*MISS, *NEXT_ROUND])


def test_the_attacker_picks_without_a_contest_and_never_a_protected_part(seated):
    arm(seated, penetration=0, viral=10)
    said = seated.say("<Bo> !pass", "<Ann> !attack gun", dice=HIT)
    assert "Ann: Which of Brigand's systems" in said
    assert "1 right arm musculature, 2 hand, 3 cannon" in said
    assert not any(word in said for word in ("structure", "cockpit", "generator", "places"))
    assert not any(word in said for word in ("claw", "shield"))


def test_the_roll_sets_subversion_and_power_against_firewall_and_psyche(seated, infect):
    seated.say("<Mara> !set Kestrel subversion 3; set Brigand firewall 9")
    assert "No effect (4)" in infect("cannon", 10)
    assert "subversion 3 + viral power 10 - firewall 9 - psyche 5" in seated.say("<Ann> !why 1")


@pytest.mark.parametrize("name", ["cannon", "hand", "right arm musculature"])
def test_interference_lasts_through_the_next_round(seated, infect, name):
    infect(name, 5)
    assert "misses Kestrel, 9 v" in cannon(seated)
    assert "misses Kestrel, 10 v" in cannon(seated)


def test_interference_refreshes_and_does_not_stack(seated, infect):
    infect("legs musculature", 5)
    infect("legs musculature", 7)
    assert "evasion 11." in seated.say("<Bo> !status me")
    seated.say(*QUIET_ROUND, dice=NEXT_ROUND)
    assert "evasion 12." in seated.say("<Bo> !status me")


@pytest.mark.parametrize("name", ["cannon", "hand"])
def test_shutdown_lasts_through_the_next_round(seated, infect, name):
    infect(name, 8)
    assert "out of action" in seated.refused("<Bo> !attack cannon")
    seated.say(*QUIET_ROUND, dice=NEXT_ROUND)
    assert "cannon misses" in cannon(seated)


def test_a_shut_down_system_gives_no_bonus(seated, infect):
    infect("legs musculature", 9)
    assert "evasion 7." in seated.say("<Bo> !status me")


def test_damage_lands_after_a_weapons_next_use(seated, infect):
    infect("cannon", 10)
    assert "bites" not in seated.say(*QUIET_ROUND, dice=NEXT_ROUND)
    assert "10 v 22. The virus bites. Brigand's right arm: cannon destroyed." in cannon(seated)


def test_a_passive_system_is_used_at_the_rounds_end(seated, infect):
    said = infect("legs musculature", 12)
    assert "The virus bites. Brigand's legs: musculature down to 5. Round 2" in said


def test_permanent_shutdown_lasts_for_the_battle_and_no_longer(seated, infect):
    infect("cannon", 13)
    for _ in range(3):
        seated.say(*QUIET_ROUND, dice=NEXT_ROUND)
    assert "out of action" in seated.refused("<Bo> !attack cannon")
    seated.say("<Mara> !end; fight Kestrel vs Brigand at medium", dice=NEXT_ROUND)
    assert "cannon misses" in cannon(seated)


def test_destruction_takes_every_point(seated, infect):
    infect("legs musculature", 17)
    assert part(seated, "Brigand", "legs", "musculature").left == 0


def test_a_weapon_with_penetration_and_viral_power_does_both(seated):
    arm(seated, viral=10)
    seated.say("<Bo> !pass", "<Ann> !attack gun", dice=[*HIT, *PLACED])
    assert "No Effect on the core (0). Ann: Which of" in seated.say("<Ann> !pick core", dice=[1])


@pytest.mark.parametrize("name", ["cannon", "hand"])
def test_one_shutdown_cancels_one_attack(seated, name):
    arm(seated, penetration=0, viral=10)
    seated.say("<Bo> !attack cannon", "<Ann> !attack gun", dice=HIT)
    said = seated.say(f"<Ann> !pick {name}", dice=[3, *NEXT_ROUND])
    assert "Shutdown (8), it is off through this round. Brigand's cannon goes unfired." in said
    assert "cannon misses" in cannon(seated)


def test_a_virus_reaches_a_beam_sabre_and_no_whip(sampled):
    table = sampled()
    table.say("<Ann> !play Wren", "<Mara> !fight Wren vs Cipher")
    names = exposed(table.unit("Wren")).values()
    assert "beam sabre" in names
    assert not {"chain whip", "buckler"} & set(names)


@pytest.mark.parametrize("manoeuvre", ["aim 1", "call 2"])
def test_a_purely_viral_weapon_pays_for_no_manoeuvre(seated, manoeuvre):
    arm(seated, penetration=0, viral=10)
    assert "only viral" in seated.refused(f"<Ann> !attack gun {manoeuvre}")
    seated.say("<Bo> !pass", f"<Ann> !attack {manoeuvre}")
    assert "misses Brigand, 13 v" in seated.say("<Ann> !pick gun", dice=[*MISS, *NEXT_ROUND])
