"""The autopilot uses the whole of each game."""

import re

import pytest
import tomli_w

from ircbot.engine import intent_of
from ircbot_plugins.srw.tactics import appraisal, situation
from ircbot_plugins.srw.tactics.style import STYLES


def story(table, fight, times=1):
    """All that happens in a fight with no person in it."""
    for _ in range(times):
        table.say(f"<Mara> !repair all; fight {fight}")
    revisions = (r for n in range(times) for r in table.store.history("#mecha", n + 1))
    return " ".join(entry.text for revision in revisions for entry in revision.entries)


@pytest.mark.parametrize(
    ("game", "fight", "deeds"),
    [
        (
            "pilz",
            "2 Lantern vs Quiver, Warden",
            ["tunes the shield", "jams", "locks radar", "charges"],
        ),
        ("srw", "Merlin, Colossus, Tern vs 2 Colossus", ["plane form", "casts Flash"]),
    ],
)
def test_the_samples_use_what_they_have(sampled, game, fight, deeds):
    told = story(sampled(game), fight, times=4)
    assert [deed for deed in deeds if deed not in told] == []


def test_point_defence_is_turned_on_against_light_hits(sampled):
    table = sampled("pilz")
    table.say(
        "<Ann> !new Gnat: humanoid", "<Ann> !mount gun in torso: machine gun 3", "<Ann> !leave"
    )
    assert "Quiver turns point defence on" in story(table, "Quiver vs Gnat")


def test_area_fire_takes_a_zone_full_of_foes(sampled):
    told = story(sampled("pilz"), "Quiver vs 3 Adder", times=4)
    assert re.search(r"\w+ Adder \d with missiles \(\d+ v \d+\)(,| and) \w+ Adder", told)


def srw_unit(name, attack, **fields):
    unit = {"name": name, "type": "super", "class": "psychic", "wisdom": 18, "level": 4} | fields
    return unit | {"attack": [{"name": "gun", "property": "special"} | attack]}


GUN = {"kind": "firearm", "options": ["move and attack"], "buy": {"damage": 10}}
LOCKED = {"kind": "firearm", "finisher": True, "buy": {"damage": 26, "accuracy": 8}}


@pytest.mark.parametrize(
    ("seishin", "ours", "foes"),
    [
        ("Bullseye", srw_unit("Ace", GUN, wisdom=10, level=9), "Dart"),
        ("Valor", srw_unit("Ace", GUN | {"buy": {"damage": 20, "accuracy": 8}}), "Colossus"),
        ("Wall", srw_unit("Ace", GUN, type="fighter", level=9), "3 Tern"),
        ("Vigor", srw_unit("Ace", GUN, level=9, upgrades={"hp": 10}), "2 Paladin"),
    ],
)
def test_each_seishin_has_its_moment(sampled, seishin, ours, foes):
    table = sampled("srw")
    table.load_text(tomli_w.dumps({"game": "srw", "unit": [ours]}))
    assert f"Ace casts {seishin}" in story(table, f"Ace vs {foes}", times=5)


def test_accelerate_buys_a_shot_that_is_just_out_of_reach(sampled):
    told = sampled("srw").say("<Bo> !play Tern", "<Mara> !fight Dart vs Tern at 15", dice=(20, 1))
    assert "Dart casts Accelerate" in told


def test_yell_unlocks_a_finisher(sampled):
    table, ours = sampled("srw"), srw_unit("Ace", LOCKED)
    table.load_text(tomli_w.dumps({"game": "srw", "unit": [ours]}))
    assert "Ace's gun" in story(table, "Ace vs Ace")


def test_a_foe_with_only_a_map_attack_lines_it_up(sampled):
    bomb = {"kind": "map", "shape": ["@XXX"], "buy": {"damage": 15, "accuracy": 8}}
    table = sampled("srw")
    table.load_text(tomli_w.dumps({"game": "srw", "unit": [srw_unit("Ace", bomb)]}))
    assert story(table, "Ace vs Ace", times=10).count("wins") >= 9


def test_a_pilot_who_has_not_learned_flash_uses_focus(sampled):
    table = sampled("srw")
    table.say("<Mara> !rules seishin learned")
    assert "Merlin casts Focus" in story(table, "Tern vs Merlin")


def test_a_mech_takes_off_where_its_foe_does_less_harm(sampled):
    table = sampled("srw")
    foe = srw_unit("Ace", {"kind": "melee", "property": "melee", "buy": {"damage": 20}})
    table.load_text(tomli_w.dumps({"game": "srw", "unit": [foe]}))
    assert "Tern takes off" in story(table, "Tern vs Ace")


def test_a_unit_aims_to_finish_a_foe_behind_a_screen(sampled):
    table = sampled("mechastellar")
    table.say("<Ann> !play Shrike")
    table.say("<Mara> !fight Shrike, Heron vs Anvil at 6", dice=[9, 1])
    table.say("<Mara> !set Heron hp 100; set Heron square D7")
    said = table.say("<Ann> !pass")
    assert re.search(r"Anvil takes aim.* Anvil's cannon hits Heron", said)


@pytest.mark.parametrize("weakened", [1, 2])
@pytest.mark.parametrize(
    ("game", "ours", "foe", "place", "damage"),
    [
        ("mjmecha", "Drover", "Bastion", "at short", "core armour 0"),
        ("mechastellar", "Heron", "Levy", "at 4", "hp 1"),
        ("pilz", "Adder", "Warden", "", "torso armour 0"),
        ("srw", "Tern", "Colossus", "at 3", "hp 1"),
    ],
)
def test_a_unit_fires_on_the_foe_that_its_side_has_weakened(
    sampled, game, ours, foe, place, damage, weakened
):
    table = sampled(game)
    table.say(f"<Mara> !auto {ours} off; auto {foe} off; fight {ours} vs 2 {foe} {place}")
    table.say(f"<Mara> !set {foe} {weakened} {damage}; auto {ours} on; auto {foe} on")
    told = " ".join(entry.text for r in table.store.history("#mecha", 1) for entry in r.entries)
    assert re.search(rf"#\d+ {ours}\b.*?{foe} (\d)", told)[1] == str(weakened)


def ace_against(sampled, foe_orders):
    """It is the turn of Ace, and Bo has given his first orders for a like unit."""
    table = sampled("srw")
    gun = GUN | {"buy": {"damage": 20, "accuracy": 8}}
    units = [srw_unit(name, gun, level=1, en=900) for name in ("Ace", "Foe")]
    table.load_text(tomli_w.dumps({"game": "srw", "unit": units}))
    table.say("<Bo> !play Foe", "<Mara> !auto Ace off")
    table.say("<Mara> !fight Ace vs Foe at 2", dice=(1, 20))
    table.say(f"<Bo> !{foe_orders}")
    return table


@pytest.mark.parametrize(("sp", "stance"), [(0, "defend"), (10, "counter")])
def test_it_counters_when_flash_will_spare_it_anyway(sampled, sp, stance):
    table = ace_against(sampled, "pass")
    said = table.say(f"<Mara> !set Ace sp {sp}; auto Ace on")
    assert f"will {stance}" in said
    assert ("Ace casts Flash" in said) == bool(sp)


@pytest.mark.parametrize("stance", ["evade", "counter"])
def test_it_does_not_waste_flash_on_a_counter(sampled, stance):
    table = ace_against(sampled, f"defend {stance}; pass")
    said = table.say("<Mara> !set Ace sp 10; auto Ace on")
    assert ("Ace casts Flash" in said) == (stance != "counter")


def test_it_takes_one_stance_in_a_turn(sampled):
    told = story(sampled("srw"), "Paladin vs Colossus", times=3)
    assert "casts Yell" in told
    assert not re.search(r"(\w+) will \w+\. (\1 casts [^.]*\. )*\1 will", told)


@pytest.mark.parametrize(("orders", "is_covered"), [("pass", True), ("fly; pass", False)])
def test_it_knows_what_a_step_back_from_a_foe_in_cover_costs(sampled, orders, is_covered):
    table = sampled("srw")
    table.say("<Mara> !map Yard: 9x1, cover A1, start 1 B1, start 2 C1", "<Ann> !play Tern")
    table.say("<Mara> !auto Colossus off; fight Tern vs Colossus at Yard", dice=(20, 1))
    table.say("<Mara> !set Tern square A1", f"<Ann> !{orders}")
    battle, colossus = table.fight, table.fight.units[1]
    (tern,) = situation.pairings(battle, colossus, intent_of(battle, colossus), STYLES[""])
    in_the_open = appraisal.firepower(battle, colossus, tern.foe, battle.terrain(tern.foe))
    assert tern.ours.staying[1] == in_the_open.staying[1]
    assert (tern.ours.staying[2].expected < in_the_open.staying[2].expected) == is_covered


def test_it_does_not_step_back_from_a_foe_that_it_can_finish(sampled):
    table = ace_against(sampled, "close to 1; pass")
    said = table.say("<Mara> !set Foe hp 1; auto Ace on")
    assert ("Ace's gun" in said, "Ace moves" in said) == (True, False)
