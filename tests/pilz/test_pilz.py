"""Dice, weapons, Engages and building."""

import pytest

from ircbot.engine import Refusal, pool_odds
from ircbot.engine.kernel.dice import RandomDice
from tests.pilz.arena import ARM, HEAD, HIT, LEGS, MISS, TORSO, pool, taken


def test_ten_dice_at_seven_have_the_known_odds():
    odds = pool_odds(10, 0.4)
    assert [odds[n] for n in (0, 4, 6, 10)] == pytest.approx(
        [0.006046618, 0.250822656, 0.111476736, 0.000104858], abs=1e-9
    )
    dice = RandomDice(1)
    assert sum(dice.pool(10, 10, 7).value for _ in range(4000)) / 4000 == pytest.approx(4, abs=0.08)


def test_a_bonus_is_successes_or_by_the_switch_dice(table):
    assert " 4 + 3 = 7" in table.say("<Mara> !game pilz; check 3", dice=pool(4))
    assert " = 5, which fails" in table.say(
        "<Mara> !rules bonus dice; check 3", dice=[*pool(4), 1, 1, 9]
    )


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize(
    ("kind", "damage", "energy", "shots"),
    [
        ("railgun", (30, 50, 50), (0, 0, 0), (2, 2, 3)),
        ("beam cannon", (40, 60, 80), (4, 6, 8), None),
        ("pulsed", (20, 20, 20), (4, 2, 1), None),
        ("payload", (60, 60, 60), (0, 0, 0), (1, 2, 4)),
        ("homing", (30, 30, 30), (0, 0, 0), (3, 3, 3)),
        ("melee", (20, 30, 40), (0, 0, 0), None),
    ],
)
def test_single_shot_types(arena, kind, damage, energy, shots, level):
    table = arena(type=kind, level=level)
    said = table.say("<Ann> !attack", dice=[*HIT, TORSO])
    assert f"({8 + level * (kind == 'homing')} v 7)" in said
    assert taken(table) == {"torso": damage[level - 1]}
    gun = table.unit("Gun")
    assert (gun.energy, gun.guns[0].shots_left) == (
        10 - energy[level - 1],
        shots and shots[level - 1] - 1,
    )


@pytest.mark.parametrize(("level", "attacks", "damage"), [(1, 2, 2), (2, 3, 4), (3, 4, 6)])
def test_a_machine_guns_attacks_roll_alone_and_read_in_one_line(arena, level, attacks, damage):
    table = arena(type="machine gun", level=level)
    [said] = table.lines("<Ann> !attack", dice=MISS + HIT * (attacks - 1) + [TORSO] * (attacks - 1))
    assert f"{attacks - 1} of {attacks} times" in said
    assert taken(table) == {"torso": damage * (attacks - 1)}


@pytest.mark.parametrize(("level", "damage"), [(1, 10), (2, 20), (3, 40)])
def test_flak_splashes_a_part_that_the_defender_picks(arena, level, damage):
    table = arena(type="flak", level=level)
    assert "Bo: Your torso is hit" in table.say("<Ann> !attack", dice=[*HIT, TORSO])
    table.say("<Bo> !pick legs")
    assert taken(table) == {"torso": damage, "legs": damage // 2}


@pytest.mark.parametrize("rule", ["all", "struck"])
@pytest.mark.parametrize(("level", "damage", "each"), [(1, 5, 5), (2, 10, 5), (3, 15, 10)])
def test_a_swarm_adds_damage_by_the_slot(arena, level, damage, each, rule):
    table = arena(type="swarm", level=level)
    table.say(f"<Mara> !rules swarm {rule}", "<Ann> !attack", dice=[*HIT, TORSO])
    others = {"head": each, "arm": each, "legs": 2 * each} if rule == "all" else {}
    assert taken(table) == {"torso": damage + 6 * each} | others


def with_subtype(arena, subtype, level, kind="pulsed", **more):
    return arena(type=kind, level=3, subtype=subtype, subtype_level=level, **more)


@pytest.mark.parametrize("level", [1, 2, 3])
class TestSubtypes:
    def test_machine_gun(self, arena, level):
        table = with_subtype(arena, "machine gun", level, "melee")
        assert "at most" in table.refused(f"<Ann> !attack extra {level + 1}")
        table.say(f"<Ann> !attack extra {level}", dice=MISS * (level + 1))
        assert table.unit("Gun").energy == 10 - 3 * level

    def test_flak(self, arena, level):
        table = with_subtype(arena, "flak", level)
        table.say("<Bo> !prefer auto", "<Ann> !attack", dice=[*HIT, TORSO])
        assert sorted(taken(table).values()) == [10] * level + [20]

    def test_railgun(self, arena, level):
        table, most = with_subtype(arena, "railgun", level), (1, 3, 5)[level - 1]
        assert "at most" in table.refused(f"<Ann> !attack boost {most + 1}")
        table.say(f"<Ann> !attack boost {most}", dice=[*HIT, TORSO])
        assert (taken(table), table.unit("Gun").energy) == ({"torso": 20 + 2 * most}, 9 - most)

    def test_beam_cannon(self, arena, level):
        table = with_subtype(arena, "beam cannon", level, "beam cannon")
        assert "once a turn" in table.refused("<Ann> !charge; charge")
        for _ in range((2, 3, 3)[level - 1]):
            table.say("<Ann> !charge; pass", "<Bo> !pass")
        assert "no more charge" in table.refused("<Ann> !charge")
        table.say("<Ann> !attack", dice=[*HIT, TORSO])
        assert taken(table) == {"torso": (90, 95, 110)[level - 1]}

    def test_pulsed(self, arena, level):
        table = with_subtype(arena, "pulsed", level)
        table.say("<Ann> !attack", dice=MISS + [HEAD] * level)
        assert taken(table) == {"head": min(20, 10 * level)}

    def test_payload(self, arena, level):
        table = with_subtype(arena, "payload", level)
        table.say("<Bo> !prefer auto", "<Ann> !attack", dice=[*HIT, TORSO])
        assert (
            sorted(taken(table).values())
            == ([10, 10, 20], [10, 10, 10, 20], [10, 10, 10, 30])[level - 1]
        )

    def test_homing(self, arena, level):
        table = with_subtype(arena, "homing", level)
        table.say("<Ann> !attack", dice=HIT + [HEAD] * (level < 3))
        answers = ["<Ann> !pick reroll"] * level if level < 3 else ["<Ann> !pick legs"]
        table.say(*answers, dice=[LEGS] * level * (level < 3))
        assert taken(table) == {"legs": 20}

    def test_swarm_against_point_defence(self, arena, level):
        table = with_subtype(
            arena,
            "swarm",
            level,
            dummy_gear=[{"name": "pd", "part": "legs", "type": "point defence"}],
        )
        table.say("<Ann> !pass", "<Bo> !defend; pass")
        assert "(8 v 6)" in table.say("<Ann> !attack", dice=[*HIT, *pool(2), TORSO])
        assert taken(table) == {"torso": 20 - (5 - level)}

    def test_area(self, arena, level):
        table = with_subtype(arena, "area", level, "homing")
        table.say("<Ann> !attack area", dice=[*HIT, TORSO])
        assert taken(table) == {"torso": 30 + (0, 5, 10)[level - 1]}

    def test_shaped(self, arena, level):
        table = with_subtype(arena, "shaped", level, "homing")
        table.say("<Mara> !set Dummy torso armour 30", "<Ann> !attack", dice=[*HIT, TORSO])
        assert table.unit("Dummy").locations[1].damage == 10 * level

    def test_imbued(self, arena, level):
        table = with_subtype(arena, "imbued", level, "melee")
        table.say(f"<Ann> !attack boost {level}", dice=[*HIT, TORSO])
        assert (taken(table), table.unit("Gun").energy) == (
            {"torso": 40 + 10 * level},
            10 - 2 * level,
        )


def test_a_deployable_weapon_needs_no_mount(arena):
    assert with_subtype(arena, "deployable", 1, "melee").unit("Gun").locations[1].armour == 120


@pytest.mark.parametrize(
    ("kind", "subtype"),
    [("melee", "swarm"), ("flak", "area"), ("flak", "imbued"), ("payload", "area")],
)
def test_a_subtype_that_could_do_nothing_is_refused(arena, kind, subtype):
    with pytest.raises(Refusal, match="would do nothing"):
        with_subtype(arena, subtype, 1, kind)


def test_a_railgun_takes_an_extra_slot_from_a_stripped_part_and_then_reloads(arena):
    table = arena(type="railgun", level=1)
    table.say("<Mara> !set Dummy torso armour 0", "<Ann> !attack", "<Bo> !pass", dice=[*HIT, TORSO])
    assert table.unit("Dummy").locations[1].damage == 50
    table.say("<Ann> !attack", dice=MISS)
    for _ in range(3):
        table.say("<Bo> !pass")
        assert "reloading" in table.refused("<Ann> !attack")
        table.say("<Ann> !pass")
    assert "misses" in table.say("<Bo> !pass", "<Ann> !attack", dice=MISS)


def test_gear_in_a_lost_slot_goes_offline_and_can_be_fixed(arena):
    table = arena(
        [{"name": "screen", "part": "legs", "slot": 1, "type": "shield"}], type="beam cannon"
    )
    assert "screen offline" in table.say("<Ann> !attack", dice=[*HIT, LEGS, *pool(2)])
    assert "back online" in table.say("<Bo> !fix", dice=pool(3))
    table.say("<Ann> !pass", "<Bo> !shield laser; pass", dice=pool(3))
    assert "shield stops it" in table.say("<Ann> !attack", dice=HIT)


def test_a_destroyed_part_is_rerolled_and_the_torso_ends_the_fight(arena):
    table = arena(type="melee", level=3)
    table.say("<Mara> !set Dummy head slots 0; set Dummy torso armour 0; set Dummy torso slots 5")
    said = table.say("<Ann> !attack", dice=[*HIT, HEAD, TORSO])
    assert "Dummy (Bo) is wrecked" in said and said.endswith("Gun wins.")


def test_melee_spoils_the_targets_next_shot(arena):
    table = arena([{"name": "laser", "part": "legs", "type": "pulsed"}], type="melee")
    assert "(6 v 7)" in table.say("<Ann> !attack", "<Bo> !attack", dice=MISS * 2)


def test_an_engage_forms_is_controlled_moves_and_is_left(arena):
    table = arena(zones="Hill - Vale", type="melee")
    assert "beyond the gun" in table.refused("<Ann> !attack")
    assert "now in an Engage" in table.say("<Ann> !close; attack", dice=MISS)
    assert "in an Engage" in table.refused("<Bo> !move Hill")
    assert "Bo: You control the Engage (5 v 2)" in table.say("<Bo> !pass", dice=pool(2) + pool(5))
    table.say("<Bo> !pick Hill")
    assert {unit.zone for unit in table.fight.units} == {"Hill"}
    assert "breaks out" in table.say("<Ann> !disengage", dice=HIT)
    assert not table.fight.engage_of(table.unit("Dummy"))


def test_nobody_fires_out_and_an_area_weapon_rolls_once_for_all_inside(arena):
    table = arena(foes="Dummy, 1 Dummy", type="swarm")
    table.say("<Mara> !seat Dummy 1 Cy", "<Ann> !attack Dummy", "<Bo> !pass", dice=MISS)
    table.say("<Cy> !pass")
    assert "Nobody fires out" in table.refused("<Ann> !attack Dummy 1")
    assert "enters" in table.say(
        "<Ann> !pass", "<Bo> !pass", "<Cy> !engage Gun; pass", dice=pool(2)
    )
    [said] = table.lines("<Ann> !attack Dummy", dice=[*HIT, *pool(9), TORSO])
    assert "hits Dummy (8 v 7) and misses Dummy 1 (8 v 12)" in said


def test_building_in_chat_shows_the_cost_and_names_the_limit(sampled):
    table = sampled("pilz")
    table.say("<Cy> !new Moth: weapons 4, piloting 2, serpent")
    said = table.say("<Cy> !mount shredder in tail: machine gun 3, flak 3, tracer", "<Cy> !sheet")
    assert "machine gun 3 for 60, flak 3 for 30, tracer for 10; 100 points" in said
    assert "60 weapon points, and Moth has 50" in table.refused("<Cy> !mount b in head: railgun 3")
    assert "come from finesse or weight" in table.refused("<Cy> !tune delta v +1, storage -1")
    assert "must have 10" in table.refused("<Cy> !new Gnat: head 2, torso 2")
    assert "called head" in table.refused("<Cy> !new Gnat: torso 10")
    assert "has 12 left" in table.refused(
        "<Cy> !new Gnat: weapons 4, piloting 3, operating 4, engineering 2"
    )


def test_a_specialty_works_once_and_hurts_when_its_part_is_gone(sampled):
    table = sampled("pilz")
    table.say(
        "<Ann> !play Warden",
        "<Mara> !auto Adder off; fight Warden vs Adder at Quarry; allow Warden ground",
    )
    assert "spent" in table.refused("<Mara> !allow Warden ground")
    table.say("<Mara> !set Warden legs slots 0")
    assert table.unit("Warden").terms("attack")["lost ground anchors"] == -1


def test_a_zone_attack_does_not_fire_out_of_an_engage(arena):
    table = arena(type="payload", level=3)
    table.say("<Ann> !attack", dice=MISS)
    table.say("<Bo> !pass")
    assert "Nobody fires out" in table.refused("<Ann> !attack zone")


def test_why_shows_whom_a_shot_into_an_engage_found(arena):
    fist = {"name": "fist", "part": "arm", "type": "melee"}
    table = arena([fist], foes="Dummy vs 1 Dummy", type="railgun")
    table.say("<Mara> !auto Dummy 1 off", "<Ann> !pass")
    table.say("<Bo> !attack Dummy 1", dice=MISS)
    table.say("<Mara> !pass")
    assert "misses Dummy 1" in table.say("<Ann> !attack Dummy", dice=[2, *MISS])
    assert "blind fire at Dummy or Dummy 1: 0 + d2 2 = 2" in table.say("<Ann> !why 2")


def test_point_defence_comes_after_the_bonuses(arena):
    pd = {"name": "pd", "part": "legs", "type": "point defence"}
    table = arena([pd], type="machine gun", subtype="railgun", subtype_level=3)
    table.say("<Ann> !pass", "<Bo> !defend; pass")
    table.say("<Ann> !attack boost 5", dice=[*HIT, *pool(1), *pool(9), *pool(3), TORSO])
    assert taken(table) == {"torso": 2 + 10 - 6}


def test_a_volley_asks_once_where_a_parts_splash_goes(arena):
    table = arena(type="machine gun", level=3, subtype="flak")
    table.say("<Ann> !attack", dice=[*HIT * 4, TORSO])
    table.say("<Bo> !pick legs", dice=[TORSO] * 3)
    assert taken(table) == {"torso": 24, "legs": 12}


def test_a_volley_that_asks_twice_is_stored_in_between(arena):
    table = arena(type="machine gun", subtype="flak")
    table.say("<Ann> !attack", dice=[*HIT * 2, TORSO])
    table.say("<Mara> !set Dummy arm armour 0; set Dummy arm slots 1")
    assert "splash" in table.say("<Bo> !pick arm", dice=[TORSO])
    table.restart()
    assert "arm destroyed" in table.say("<Bo> !pick legs")


def test_a_lost_shield_stops_nothing(arena):
    table = arena([{"name": "screen", "part": "arm", "type": "shield"}], type="pulsed")
    table.say("<Ann> !pass", "<Bo> !shield laser; pass", dice=pool(9))
    table.say("<Mara> !set Dummy arm slots 0", "<Ann> !attack", dice=[*HIT, TORSO])
    assert taken(table)["torso"] == 20


def test_a_hit_moves_on_from_a_part_that_the_gm_has_destroyed(arena):
    table = arena(type="pulsed", subtype="homing")
    table.say("<Ann> !attack", "<Mara> !set Dummy arm slots 0", dice=[*HIT, ARM])
    table.say("<Ann> !pick arm", dice=[TORSO])
    assert taken(table)["torso"] == 20


def test_the_gm_can_set_ammunition(arena):
    table = arena(type="railgun")
    table.say("<Mara> !set Gun gun ammo 0")
    assert "reloading" in table.refused("<Ann> !attack")


@pytest.mark.parametrize(
    ("items", "cause"),
    [
        ("flak 1, homming", "Did you mean homing"),
        ("flak 1, homing 2, shaped 1", "one subtype"),
        ("flak 1, tracer, scope", "one mod"),
        ("beam 3, mg 1", "fire it twice"),
    ],
)
def test_a_slip_in_a_mount_buys_nothing(table, items, cause):
    table.say("<Mara> !game pilz", "<Cy> !new Moth: serpent")
    assert cause in table.refused(f"<Cy> !mount g in tail: {items}")


def test_a_mount_takes_short_names_and_a_slot(table):
    table.say("<Mara> !game pilz", "<Cy> !new Moth: serpent; mount g in tail: mg3, beam 1, slot 2")
    gear = {"type": "machine gun", "level": 3, "subtype": "beam cannon", "slot": 2}
    assert table.sheet("Moth")["gear"] == [{"name": "g", "part": "tail"} | gear]
