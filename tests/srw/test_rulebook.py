"""Where a player could slip past the rulebook, or the bot fell short of it."""

import pytest
import tomli_w

from ircbot.engine import Refusal

HEAVY = {"buy": {"damage": 20, "accuracy": 5}}


@pytest.fixture
def nova(table):
    table.say("<Mara> !game srw", "<Ann> !new Nova: real, wis 14, dex 8", "<Bo> !new Foe: real")
    return table


def test_only_the_gm_can_take_a_finisher_apart(nova):
    nova.say("<Ann> !weapon fist: melee, melee, damage 9", "<Mara> !weapon fist for Nova: finisher")
    assert "Only the GM" in nova.refused("<Ann> !scrap fist")
    assert "Only the GM" in nova.refused("<Ann> !weapon fist: damage -9")
    assert "morale 11" in nova.say("<Ann> !weapon fist: damage 1")
    assert ", 55 WP" in nova.say("<Mara> !scrap fist for Nova")


def test_a_players_map_attack_waits_for_the_gm_each_time_it_is_drawn(nova):
    said = nova.say("<Ann> !weapon bomb: map attack, special, shape @XX, damage 9")
    assert "!weapon bomb for Nova: approve" in said
    assert "Only the GM" in nova.refused("<Ann> !weapon bomb: approve")
    nova.say("<Mara> !fight Nova vs Foe at 2", dice=[15, 5])
    assert "awaits the GM's word" in nova.refused("<Ann> !attack bomb")
    nova.say("<Mara> !end; weapon bomb for Nova: approve")
    nova.say("<Mara> !fight Nova vs Foe at 2", dice=[15, 5])
    assert "bomb misses" in nova.say("<Ann> !attack bomb", dice=[1])
    nova.say("<Mara> !end")
    assert "awaits" in nova.say("<Ann> !weapon bomb: shape @XXX")


def test_a_far_square_pays_for_its_reach(nova):
    line = "<Ann> !weapon spot: map, special, shape @..........X, damage 40"
    assert "That costs 62 WP" in nova.refused(line)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("throwing weapon, melee", "WP: throwing 2."),
        ("melee attack, energy melee", "WP: melee 1."),
        ("concussive projectile, concussive", "WP: projectile 2."),
        ("firearm, beam, Ignore Seishin - Flash", "ignore flash 20."),
        ("firearm, beam, pierce beam coat on critical hit", "pierce coat on critical 5."),
    ],
)
def test_the_rulebooks_own_names_are_understood(nova, written, shown):
    assert shown in nova.say(f"<Ann> !weapon x: {written}; ledger").replace(" for x", "")


def load(table, **fields):
    unit = {"name": "Nova", "type": "real"} | fields
    table.load_text(tomli_w.dumps({"game": "srw", "unit": [unit]}))


def test_a_file_may_use_those_names_too(table):
    attack = {"kind": "Throwing Weapon", "options": ["Ignore Seishin - Flash"]}
    load(table, attack=[{"name": "axe", "property": "melee"} | attack])
    assert table.sheet("Nova")["attack"][0]["options"] == ["ignore flash"]


@pytest.mark.parametrize("rolls", [{"hp_rolls": [11]}, {"sp_rolls": [21]}, {"hp_rolls": [0]}])
def test_a_level_die_shows_only_its_own_faces(table, rolls):
    with pytest.raises(Refusal, match="cannot show"):
        load(table, level=2, **rolls)


def test_perception_and_reflexes_are_skill_checks(nova):
    said = nova.say("<Ann> !check perception vs 12 for tracks", dice=[10])
    assert said == "Nova checks (for tracks) vs 12: [10] + perception 2 = 12, success"
    assert "[10] - reaction 1 = 9, failure" in nova.say("<Ann> !check reaction vs 12", dice=[10])
    assert "reaction 1 = 9" in nova.say("<Ann> !why")


def test_by_the_switch_seishin_are_learned_with_levels(nova):
    nova.say("<Mara> !rules seishin learned")
    assert "Seishin: bullseye, vigor." in nova.say("<Ann> !sheet")
    nova.say("<Mara> !levelup Nova", dice=[5, 5])
    nova.say("<Mara> !fight Nova vs Foe", dice=[15, 5])
    assert "has learned only Bullseye, Vigor and Wall" in nova.refused("<Ann> !cast flash")


def test_energy_transfer_forbids_moving_and_not_attacking(battle):
    table = battle(blue={"functions": ["energy transfer"]})
    table.say("<Mara> !end")
    table.say("<Mara> !fight Blue, 1 Blue vs Red at 2", dice=[15, 2, 9])
    table.say("<Ann> !transfer Blue 1")
    assert "has used this turn's move" in table.refused("<Ann> !move away")
    assert "gun misses" in table.say("<Ann> !attack", dice=[1])


@pytest.mark.parametrize(
    ("feat", "ending", "lasts"),
    [
        ("lethal force", "Red (Bo) loses its pilot", True),
        ("concussive force", "Red (Bo) has its pilot knocked out", False),
    ],
)
def test_only_lethal_force_outlasts_the_fight(battle, feat, ending, lasts):
    table = battle(blue={"feats": [feat]}, red={"vitality": 8}, **HEAVY)
    assert ending in table.say("<Ann> !attack", dice=[15])
    assert ("pilot 0/5" in table.say("<Bo> !status Red")) == lasts


def test_why_explains_the_damage(battle):
    red = {"functions": ["force shield"], "resist": {"conventional": 1}}
    table = battle(red=red, **HEAVY)
    assert "2031 damage" in table.say("<Ann> !attack", dice=[20])
    assert table.say("<Ann> !why").endswith(
        "damage to Red: 0 + base 2600 + terrain 650 + critical 1625 - armour 360 "
        "- resistance 452 - force shield 2032 = 2031."
    )


@pytest.mark.parametrize(
    ("line", "is_bought"),
    [
        ("weapon gun: firearm, beam, damage 24", True),
        ("weapon gun: firearm, beam, damage 25", False),
        ("weapon gun: firearm, conventional, damage 24, ammo 5", True),
        ("new Nova: real, ace, dex 16, wis 14", True),
        ("new Nova: real, psychic, dex 16, wis 14", False),
    ],
)
def test_the_house_budgets_bind(nova, line, is_bought):
    before = nova.sheet("Nova")
    nova.say(f"<Ann> !{line}")
    assert (nova.sheet("Nova") != before) == is_bought
