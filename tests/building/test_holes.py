"""Ways in which a player could get more than they paid for."""

import pytest

from ircbot_plugins.mechastellar.sheets import prices
from ircbot_plugins.mechastellar.sheets.types import Suit, Weapon
from ircbot_plugins.mjmecha.rules import modifiers
from tests.building.players import budget_of


def test_a_weapons_name_and_its_style_do_not_stack(sampled):
    table = sampled()
    table.say("<Mara> !edit Wren: aptitudes whip 2, aptitudes chain whip 3; play Wren; fight Wren vs Swift")  # fmt: skip
    unit = table.unit("Wren")
    whip = next(m for m in unit.machine.condition.mounts.values() if m.weapon.style == "whip")
    terms = modifiers.attack(table.fight, unit, whip)
    assert [bonus for name, bonus in terms.items() if "aptitude" in name] == [3]


def test_performance_comes_only_by_the_tables_rule_and_by_awards(sampled):
    table = sampled("mechastellar")
    assert "may have Performance 4" in table.refused("<Ann> !new Ash: 5")
    table.refused("<Ann> !new Ash: 5, earned performance 1")
    table.say("<Mara> !rules performance 5", "<Ann> !new Ash: 5, evade 5")
    assert "over budget" not in table.say("<Mara> !award Ash 3 performance; sheet Ash")
    assert (table.sheet("Ash")["performance"], table.sheet("Ash")["evade"]) == (8, 7)


def points(**fields):
    return prices.cost(Suit(name="Ash", performance=4, melee_damage=0, **fields))


def test_shooting_that_makes_up_for_a_guns_accuracy_is_no_cheaper_than_the_accuracy():
    true, wild = (Weapon(name="ray", damage=900, accuracy=one, range=8) for one in (0, -5))
    assert points(weapon=[wild], shooting=16) > points(weapon=[true])


def test_a_gun_is_not_free_for_having_the_name_of_a_salvaged_one():
    gun = Weapon(name="ray", damage=9000, range=8)
    assert points(weapon=[gun], salvaged={"ray": 70}) == points(weapon=[gun]) - 70


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("new Ash: head 1, torso 6, legs 3", "at most 5 slots"),
        ("new Ash: head 5, torso 5", "must be in limbs"),
        ("mount gun in torso: railgun 2, machine gun 2", "combat point"),
        ("mount hail in torso: swarm 3, machine gun 1", "combat points"),
        ("mount hail in torso: flak 3, machine gun 3", "combat points"),
    ],
)
def test_a_pilz_mecha_has_no_huge_part_and_pays_for_a_fierce_weapon(sampled, line, why):
    table = sampled("pilz")
    table.say("<Ann> !new Ash: weapons 4, piloting 3, operating 2")
    assert why in table.refused(f"<Ann> !{line}")


@pytest.mark.parametrize(
    ("game", "new", "worth", "cheap", "field"),
    [
        ("pilz", "humanoid", 70, "mount prize in torso: flak 1", "weapon points"),
        ("srw", "real", 26, "weapon prize: melee, melee", "WP"),
    ],
)
def test_a_cheap_weapon_with_a_salvaged_ones_name_frees_no_points(sampled, game, new, worth, cheap, field):  # fmt: skip
    table = sampled(game)
    table.say(f"<Ann> !new Ash: {new}")
    before = budget_of(table, field).left
    table.say(f"<Mara> !edit Ash: salvaged prize {worth}", f"<Ann> !{cheap}")
    assert budget_of(table, field).left == before


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("real, brawler, dex 24", "PP"),
        ("real, aero-gater, ace, dex 17, wis 13", "PP"),
        ("real, vit 30", "talent points"),
        ("real, cha 30", "talent points"),
    ],
)
def test_an_srw_pilots_scores_are_paid_for_with_what_their_race_adds(sampled, line, points):
    assert f" {points}, and Ash has" in sampled("srw").refused(f"<Ann> !new Ash: {line}")


def test_a_new_srw_pilot_can_spend_pp(sampled):
    table = sampled("srw")
    table.say("<Ann> !new Ash: real; upgrade lethal force")
    assert table.sheet("Ash")["feats"] == ["lethal force"]


def test_an_approved_map_attack_cannot_grow_without_limit(sampled):
    table = sampled("srw")
    table.say("<Ann> !new Ash: real; weapon bomb: map, special, shape @XX", "<Mara> !weapon bomb for Ash: approve")  # fmt: skip
    assert "at most" in table.refused("<Ann> !weapon bomb: damage 45")
