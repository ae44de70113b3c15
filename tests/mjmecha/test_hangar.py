import pytest

from ircbot.engine import Shelf
from ircbot_plugins.mjmecha.sheets.catalogue import catalogue, check_part
from tests.support.table import GAMES

BASIC = "Medium core, Standard arm, Standard arm, Standard legs"
PATH = "Classic, Nuclear, Remade, Advanced, Civilian"
CATALOGUE = catalogue(Shelf())


@pytest.fixture
def shop(sampled):
    table = sampled()
    table.say(f"<Cy> !new Ash: {PATH}, Master Duelist")
    return table


def test_a_build_is_itemised_and_can_fight(shop):
    assert "no mecha yet" in shop.refused("<Mara> !fight Ash vs Grunt")
    said = shop.say(f"<Cy> !build Spark: {BASIC}, rifle, sword, jammer in legs")
    assert "Left: 35 of 100 MBP" in said
    assert shop.sheet("Spark")["parts"][4:] == ["Rifle in right arm", "Sword in left arm", "Jammer in legs"]  # fmt: skip
    assert "Round 1" in shop.say("<Mara> !fight Ash vs Grunt")


@pytest.mark.parametrize(
    ("parts", "why"),
    [
        (
            f"{BASIC}, Bazooka, Missile rack, Gun drones, Energy shield, Sword",
            "103 MBP, and Ash has 100 left",
        ),
        ("Standard arm", "needs a core"),
        ("Light core, Drone core", "at most 1"),
        (f"{BASIC}, Rifle, Sword, Knife", "Knife needs a free hand"),
        ("Drone core, Jammer, Firewall", "needs a free slot"),
        (f"{BASIC}, Jammer, Jammer", "second Jammer"),
        (f"{BASIC}, Jammer in tail", 'no component "tail"'),
        (f"{BASIC}, Rifel", "Did you mean Rifle?"),
        (f"{BASIC}, Phase veil", "hypertech"),
        ("Super Robot frame", "super robot"),
    ],
)
def test_an_illegal_build_names_the_limit(shop, parts, why):
    assert why in shop.refused(f"<Cy> !build Spark: {parts}")


def test_a_captains_extra_points_buy_only_a_ship(shop):
    shop.say(f"<Di> !new Helm: {PATH}, Ship Captain")
    guns = "Siege cannon, Gun drones, Missile rack"
    assert "87 of 140 MBP" in shop.say(f"<Di> !build Ark: Assault Ship hull, {guns}")
    assert "That costs" in shop.refused(f"<Di> !build Ark: {BASIC}, {guns}, Jammer")
    shop.say("<Mara> !fight Helm vs Grunt", "<Di> !attack siege")
    assert "ship gunnery aptitude 3" in shop.say("<Di> !why 1", "<Di> !why 2")


def test_a_refit_of_a_shared_design_copies_it_and_keeps_lasting_damage(shop):
    shop.say("<Mara> !award Ash 30 mbp", "<Cy> !build Foil", "<Mara> !set Ash core armour 1")
    assert "Ash's Foil" in shop.say("<Cy> !refit -whip, +Knife")
    assert "Chain whip" in str(shop.sheet("Foil")["parts"])
    assert "Chain whip" not in str(shop.sheet("Ash's Foil")["parts"])
    assert "Core armour 1/8" in shop.say("<Cy> !status Ash")
    assert "That costs" in shop.refused("<Cy> !refit -Knife, +Sniper rifle")


def test_nobody_builds_over_anothers_machine(shop):
    assert "not yours" in shop.refused(f"<Cy> !build Sentry: {BASIC}")
    assert "not yours" in shop.refused(f"<Cy> !build Spark for Wren: {BASIC}")


def test_a_gm_extends_the_catalogue_with_a_sheet(shop):
    shop.load_text("""
        game = "mjmecha"
        [[part]]
        name = "Harpoon"
        type = "weapon"
        mbp = 7
        weapon = { kind = "ranged", penetration = 5, ranges = ["short"] }
    """)
    assert "Harpoon 7" in shop.say("<Cy> !parts weapons")
    assert "44 of 100 MBP" in shop.say(f"<Cy> !build Spark: {BASIC}, harp")


def test_every_part_is_legal_and_can_be_described(shop):
    for name, part in CATALOGUE.items():
        check_part(part, Shelf((), GAMES["mjmecha"].rules({})))
        assert f"{name}, {part.mbp} MBP" in shop.say(f"<Cy> !parts {name}")


@pytest.mark.parametrize(
    ("name", "mbp", "accuracy", "penetration"),
    [("Knife", 0, 2, 1), ("Sword", 1, 0, 4), ("Viral Lance", 3, 0, 4)],
)
def test_the_games_own_weapons_keep_their_figures(name, mbp, accuracy, penetration):
    part = CATALOGUE[name]
    assert (part.mbp, part.weapon.accuracy, part.weapon.penetration) == (mbp, accuracy, penetration)


@pytest.mark.parametrize("design", ["Sentry", "Fencer", "Shepherd"])
def test_a_pilot_with_no_more_than_the_rules_mbp_can_take_a_stock_design(shop, design):
    assert f"!build {design}" in shop.say("<Cy> !shop designs")
    assert "Warning" not in shop.say(f"<Cy> !build {design}")
    assert "Round 1" in shop.say("<Mara> !fight Ash vs Grunt")


def test_mark_zero_buys_nothing(shop):
    shop.say("<Cy> !build Sentry; refit -Sword")
    assert "lowest mark" in shop.refused("<Cy> !refit Knife Mk 0")


@pytest.mark.parametrize("style", ["rifle", "whip", "drones"])
def test_a_random_machine_has_a_weapon_that_its_pilot_has_trained_in(shop, style):
    shop.say(f"<Mara> !edit Ash: aptitudes {style} 1", "<Cy> !build random")
    parts = shop.sheet(shop.sheet("Ash")["mecha"])["parts"]
    weapons = (CATALOGUE[part.partition(" in ")[0]].weapon for part in parts)
    assert style in [weapon.style for weapon in weapons if weapon]
