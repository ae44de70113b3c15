"""Kestrel's rifle is +12 against an evasion of +12, and places at +10 against +12."""

import re

import pytest

from tests.mjmecha.arena import HIT, MISS, NEXT_ROUND, PLACED, arm, part, section


def fire(duel, order, dice):
    return duel.say("<Bo> !pass", f"<Ann> !attack {order}", dice=dice)


def test_the_defender_takes_a_tie_unless_the_rule_is_switched(duel):
    assert "misses Brigand, 17 v 17" in fire(duel, "rifle", [5, 5, *NEXT_ROUND])
    duel.say("<Mara> !rules ties attacker")
    assert "hits Brigand (Bo), 17 v 17" in fire(duel, "rifle", [5, 5, *PLACED])


def test_a_critical_failure_never_hits(duel):
    duel.say("<Mara> !mod Kestrel -10 attack; mod Brigand -12 evasion; rules ties attacker")
    said = fire(duel, "rifle", [1, 4, 1, 9, *NEXT_ROUND])
    assert "misses Brigand, -1 v -8, a critical failure by Kestrel and Brigand" in said


def test_the_defender_takes_a_tied_allocation_and_both_choices(duel):
    assert "Brigand picks where (15 v 15). Bo: Where" in fire(duel, "rifle", [*HIT, 5, 3])
    assert "Bo: What in your legs" in duel.say("<Bo> !pick legs", dice=[6])


@pytest.mark.parametrize(("kind", "total"), [("close", 14), ("ranged", 13), ("ai", 10)])
def test_each_kind_of_weapon_has_its_own_stat_and_attribute(seated, kind, total):
    arm(seated, kind=kind)
    assert f"misses Brigand, {total} v" in fire(seated, "gun", [*MISS, *NEXT_ROUND])


def test_aim_and_call_combine(duel):
    assert "17 v 14, and Kestrel picks where (21 v 14)" in fire(
        duel, "aim 1 call 2", [*HIT, *PLACED]
    )
    assert "core (2)" in duel.say("<Ann> 1", dice=[2, *NEXT_ROUND])
    assert "[2] + penetration 6 + aim 1 - durability 7 = 2" in duel.say("<Ann> !why")


def test_parry_and_turn_combine_and_stand_until_changed(duel):
    duel.say("<Bo> !defend parry 2 turn 1")
    assert "21 v 9, and Kestrel picks where (19 v 16)" in fire(duel, "rifle", [*HIT, *PLACED])
    assert "core (0)" in duel.say("<Ann> 1", dice=[2, *NEXT_ROUND])
    assert "[2] + penetration 6 - durability 7 - turn 1 = 0" in duel.say("<Ann> !why")
    assert "14 v 16" in fire(duel, "rifle", [*MISS, *NEXT_ROUND])
    duel.say("<Bo> !defend")
    assert "14 v 21" in fire(duel, "rifle", [*MISS, *NEXT_ROUND])


@pytest.mark.parametrize("order", ["attack rifle aim 6 call 1", "defend turn 4 parry 2"])
def test_manoeuvres_cannot_cost_more_than_the_modifier(duel, order):
    assert "modifier is only" in duel.refused(f"<Ann> !{order}")


def test_a_stance_is_cut_back_to_what_can_still_be_paid(duel):
    duel.say("<Bo> !defend turn 2 parry 6", "<Mara> !set Brigand reactions 2")
    assert "21 v 2, and Kestrel picks where (19 v 15)" in fire(duel, "rifle", [*HIT, *PLACED])


def test_no_effect_changes_nothing(asked):
    assert "No Effect on the core (3). Round 2" in asked.say(
        "<Ann> !pick core", dice=[4, *NEXT_ROUND]
    )
    assert section(asked, "Brigand", "core").armour == 7


def test_minor_damage_stacks_and_stops_at_nothing(asked):
    asked.say("<Mara> !set Brigand legs armour 1; mod Kestrel -9 damage")
    assert "Armour 0" in asked.say("<Ann> !pick legs", dice=[9, *NEXT_ROUND])
    asked.say("<Mara> !mod Kestrel -9 damage")
    fire(asked, "rifle", [*HIT, *PLACED])
    assert "legs (5). Round 3" in asked.say("<Ann> !pick legs", dice=[8, *NEXT_ROUND])
    assert section(asked, "Brigand", "legs").armour == 0


def test_severe_is_major_and_then_a_roll_against_the_new_armour(asked):
    assert "Severe damage to the legs (10)" in asked.say("<Ann> !pick legs", dice=[9])
    assert "armour 4. Severe damage to the legs (10)" in asked.say("<Ann> !pick musc", dice=[8])
    assert "armour 3. Minor damage to the legs (4)" in asked.say(
        "<Ann> !pick musc", dice=[1, *NEXT_ROUND]
    )
    working = asked.say("<Ann> !why 1")
    assert "[8] + penetration 6 - durability 4 = 10" in working
    assert "[1] + penetration 6 - durability 3 = 4" in working
    assert section(asked, "Brigand", "legs").armour == 2
    assert part(asked, "Brigand", "legs", "musculature").left == 4


def test_a_criticals_points_are_split_freely_and_may_come_in_parts(asked):
    asked.say("<Mara> !mod Kestrel +3 damage")
    assert "takes 4 points" in asked.say("<Ann> !pick left arm", dice=[10])
    assert "only 1 time" in asked.refused("<Ann> !pick claw, claw")
    assert "takes 4 choices" in asked.refused("<Ann> 1 1 2 2 3")
    assert "takes 1 point" in asked.say("<Ann> !pick musc, 2, shield")
    said = asked.say("<Ann> !pick claw", dice=NEXT_ROUND)
    assert "it is disabled; armour 4" in said


def test_surplus_damage_is_lost_and_asks_nothing(asked):
    asked.say("<Mara> !mod Kestrel +8 damage")
    said = asked.say("<Ann> !pick right arm", dice=[10, *NEXT_ROUND])
    assert "Critical damage to the right arm (19)" in said
    assert "Brigand's right arm is destroyed. Round 2" in said


def test_destruction_takes_the_contents_and_the_component_is_no_longer_offered(asked):
    asked.say("<Mara> !mod Kestrel +9 damage")
    assert "Destruction of the left arm (20)" in asked.say(
        "<Ann> !pick left arm", dice=[10, *NEXT_ROUND]
    )
    assert "claw is out of action" in asked.refused("<Bo> !attack claw")
    said = fire(asked, "rifle", [*HIT, *PLACED])
    assert "(19 v 12). Ann: Where does it land? 1 core (7), 2 right arm (5), 3 legs (5)." in said


def test_a_disabled_component_can_still_be_hit(duel):
    duel.say("<Mara> !set Brigand legs musculature 0")
    assert "4 legs" in fire(duel, "rifle", [*HIT, *PLACED])
    assert "Structure down to 1" in duel.say("<Ann> 4", dice=[6, *NEXT_ROUND])


def test_a_weapon_lost_before_its_turn_does_not_fire(duel):
    duel.say("<Bo> !attack cannon", "<Ann> !attack rifle", dice=[*HIT, *PLACED])
    said = duel.say("<Ann> !pick right", "<Ann> !pick cannon", dice=[6, *NEXT_ROUND])
    assert "Brigand's cannon goes unfired" in said


@pytest.mark.parametrize(
    ("damage", "evasion"),
    [
        ("core cockpit 3", 11),
        ("legs musculature 5", 12),
        ("legs musculature 4", 11),
        ("legs musculature 0", 7),
    ],
)
def test_cockpit_and_leg_hits_lower_agility(duel, damage, evasion):
    duel.say(f"<Mara> !set Brigand {damage}")
    assert f"evasion {evasion}." in duel.say("<Bo> !status brigand")


def test_cockpit_hits_leave_body_alone_in_the_range_contest(duel):
    duel.say("<Mara> !set Brigand core cockpit 2")
    duel.say("<Bo> !close; pass", "<Ann> !pass", dice=[8, 3, *NEXT_ROUND])
    assert "Brigand, range: [3] + body 5 + agility 3" in duel.say("<Bo> !why")


@pytest.mark.parametrize(("component", "total"), [("right arm", 11), ("legs", 12)])
def test_a_musculature_hit_lowers_the_accuracy_of_its_limbs_weapons(seated, component, total):
    arm(seated, component=component)
    left = 1 if component == "right arm" else 3
    seated.say(f"<Mara> !set Kestrel {component} musculature {left}")
    assert f"misses Brigand, {total} v" in fire(seated, "gun", [*MISS, *NEXT_ROUND])


def test_a_damaged_system_gives_its_share_rounded_up(seated):
    arm(seated, system={"name": "veil", "points": 3, "energy_shield": 4})
    shown = []
    for points in (3, 2, 1, 0):
        seated.say(f"<Mara> !set Kestrel core veil {points}")
        shown.append(seated.unit("Kestrel").machine.condition.attributes["energy_shield"])
    assert shown == [4, 3, 2, 0]


@pytest.mark.parametrize(
    ("name", "ending"),
    [("cockpit", "ejects"), ("structure", "is shot down"), ("generator", "loses all power")],
)
def test_the_last_point_of_a_vital_part_ends_the_fight(asked, name, ending):
    asked.say(f"<Mara> !set Brigand core {name} 1")
    said = asked.say("<Ann> !pick core", f"<Ann> !pick {name}", dice=[8])
    assert f"Brigand (Bo) {ending}" in said and said.endswith("Kestrel wins.")


def test_several_hits_share_one_attack_and_one_allocation(seated):
    arm(seated, hits=3)
    assert "Give up to 3" in fire(seated, "gun", [*HIT, *PLACED])
    assert seated.say("<Ann> !pick core, core", dice=[2, 5]).count("the core (") == 2
    assert "the legs (" in seated.say("<Ann> !pick legs", dice=[1, *NEXT_ROUND])


def test_a_hit_planned_for_a_component_that_is_gone_is_asked_again(seated):
    arm(seated, hits=2, penetration=20)
    fire(seated, "gun", [*HIT, *PLACED])
    said = seated.say("<Ann> !pick legs, legs", dice=[9])
    assert "Where does it land? 1 core (7), 2 right arm (5), 3 left arm (5)." in said


def test_scatter_spreads_hits_evenly(seated):
    arm(seated, hits=2, scatter=True)
    fire(seated, "gun", [*HIT, *PLACED])
    assert "only 1 time" in seated.refused("<Ann> !pick core, core")
    assert "1 right arm" in seated.say("<Ann> !pick core", dice=[1])


def test_devastating_applies_the_result_again(seated):
    arm(seated, devastating=2)
    fire(seated, "gun", [*HIT, *PLACED])
    assert "Major damage x2" in seated.say("<Ann> !pick legs", dice=[6])
    assert "down to 4; armour 3" in seated.say("<Ann> 2, 2", dice=NEXT_ROUND)


def test_precision_adds_to_the_attackers_allocation(seated):
    arm(seated, precision=3)
    assert "picks where (22 v 14)" in fire(seated, "gun", [*HIT, *PLACED])


@pytest.mark.parametrize(("electronics", "evasion"), [(5, 24), (0, 21)])
def test_against_guided_the_defender_adds_any_lead_in_electronics(seated, electronics, evasion):
    arm(seated, guided=True)
    seated.say(f"<Mara> !set Brigand electronics {electronics}")
    assert f"13 v {evasion}" in fire(seated, "gun", [*MISS, *NEXT_ROUND])


@pytest.mark.parametrize(
    ("weapon", "defended"), [("Gun drones", 1), ("Missile rack", 1), ("Rifle", 0)]
)
def test_point_defense_meets_one_guided_or_ai_attack_in_a_round(sampled, weapon, defended):
    table = sampled()
    table.say(f"<Mara> !build Rig for Grunt: Drone core, Light arm, {weapon}; auto Grunt off")
    table.say("<Ann> !play Wren", "<Mara> !fight Wren vs 2 Grunt at medium")
    table.say("<Mara> !mod Wren +50 evasion lasting; as Grunt attack", "<Ann> !pass")
    assert table.say("<Ann> !why 1", "<Ann> !why 2").count("point defense") == defended


@pytest.mark.parametrize(
    ("pilot", "before", "order", "shown"),
    [
        ({"habitat": "belter"}, "terrain empty", "", "habitat 1"),
        ({"aptitudes": {"Sniper": 3}}, "", "aim 1", "- aim 2 + sniper 2 ="),
        ({"aptitudes": {"gun": 2}}, "", "", "gun aptitude 2"),
        ({"perks": ["plucky"]}, "", "", "charisma 7 + plucky 7"),
    ],
)
def test_what_the_pilot_brings_shows_in_why(seated, pilot, before, order, shown):
    arm(seated, pilot=pilot)
    seated.say(f"<Mara> !{before or 'terrain flat'}")
    fire(seated, f"gun {order}", [*HIT, *PLACED])
    assert shown in seated.say("<Ann> !why 1")


def test_hard_to_kill_offsets_turning_and_command_adds_to_initiative(seated):
    arm(seated, pilot={"aptitudes": {"hard_to_kill": 5, "command": 2}})
    assert "command 2" in seated.say("<Ann> !why")
    seated.say("<Ann> !defend turn 1; pass", "<Bo> !attack cannon", dice=[*MISS, *NEXT_ROUND])
    assert "- turn 3 + hard to kill 3" in seated.say("<Ann> !why 1")


@pytest.mark.parametrize(("perks", "penalty"), [([], 6), (["plucky"], 3), (["angeloid"], 0)])
def test_strain_above_psyche_lowers_open_ended_rolls(seated, perks, penalty):
    arm(seated, pilot={"perks": perks}, wings=3)
    assert seated.say("<Ann> !check psyche", dice=[5]).endswith(f" = {11 - penalty}")


@pytest.mark.parametrize(("knowledge", "penalty"), [(20, 0), (10, 0), (9, 1), (1, 9)])
def test_electronics_beyond_knowledge_are_strain(seated, knowledge, penalty):
    arm(seated, {"knowledge": knowledge}, system={"name": "jammer", "ecm": 10})
    assert seated.say("<Ann> !check psyche", dice=[5]).endswith(f" = {11 - penalty}")


def test_no_more_picks_are_asked_for_once_the_cockpit_is_gone(asked):
    asked.say("<Mara> !set Brigand core cockpit 1; set Brigand core armour 0")
    assert "Critical" in asked.say("<Ann> !pick core", dice=[10])
    assert "Kestrel wins" in asked.say("<Ann> !pick cockpit")


def test_a_dropped_weapon_is_picked_up_in_place_of_an_attack(duel):
    assert "dropped no weapon" in duel.refused("<Ann> !pickup")
    duel.say("<Mara> !set Kestrel right arm hand 0", "<Bo> !pass")
    said = duel.say("<Ann> !pickup", dice=NEXT_ROUND)
    assert "Kestrel picks up the rifle, and lets the sword fall." in said
    duel.restart()
    duel.say("<Mara> !set Kestrel left arm musculature 1", "<Bo> !pass")
    assert "rifle misses Brigand, 12 v" in duel.say("<Ann> !attack", dice=[*MISS, *NEXT_ROUND])
    assert "sword dropped" in duel.say("<Ann> !status me")


def test_picking_up_takes_a_hand(duel):
    duel.say("<Mara> !set Brigand right arm hand 0")
    assert "no working hand" in duel.refused("<Bo> !pickup cannon")


def test_the_autopilot_picks_up_a_much_better_weapon_in_its_empty_hand(sampled):
    table = sampled()
    table.say("<Ann> !play Halcyon; refit -shotgun, -flak turret", "<Bo> !play Wren")
    table.say("<Mara> !fight Halcyon vs Wren; set Halcyon right arm hand 0", "<Ann> !auto on")
    assert "Halcyon picks up the sniper rifle." in table.say("<Bo> !prefer auto; pass")
    assert [m.section.name for m in table.unit("Halcyon").machine.condition.mounts.values()] == [
        "left arm"
    ]


def test_the_first_option_is_never_ones_own_cockpit_or_weakest_gun(sampled):
    table = sampled()
    table.say("<Ann> !join Wren", "<Mara> !auto Swift off; fight Wren vs Swift at short")
    table.say(
        "<Mara> !mod Swift +40 attack; mod Swift -40 allocation; mod Swift +4 damage; mod Wren -40 attack"
    )
    said = table.say("<Mara> !as Swift: attack rifle", "<Ann> !attack")
    assert "1 chain whip, 2 flak turret, 3 pass" in said
    said = table.say("<Ann> 1")
    assert "Where do you take it? 1 head (4), " in said and "5 core (8)" in said
    table.say("<Mara> !set Wren core cockpit 1")
    assert re.search(r"\d cockpit \(1\)\.", table.say("<Ann> core"))
