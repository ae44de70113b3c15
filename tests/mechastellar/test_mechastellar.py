import pytest

from ircbot_plugins.mechastellar.sheets.prices import gun_price
from ircbot_plugins.mechastellar.sheets.tables import figures
from ircbot_plugins.mechastellar.sheets.types import Suit, Weapon

UNITS = """
game = "mechastellar"
[[unit]]
name = "Gunner"
shooting = 7
evade = 2
melee = 3
move = 4
sensors = 3
hp = 2000
weapon = [{ name = "rifle", damage = 400, range = 12 }, { name = "burst", damage = 100, shots = 5, accuracy = -1, range = 5 }]
[[unit]]
name = "Blade"
evade = 2
melee = 6
move = 4
hp = 1000
"""
FIRST = [9, 2]


@pytest.fixture
def battle(table):
    table.load_text(UNITS)
    table.say("<Mara> !game mechastellar", "<Ann> !play Gunner", "<Bo> !play Blade")

    def start(at, dice=FIRST, foes="Blade"):
        table.say(f"<Mara> !fight Gunner vs {foes} at {at}", dice=dice)
        return table

    return start


@pytest.mark.parametrize(
    ("typed", "dice", "shown"),
    [
        ("7 vs 2", [5], "5+: [5], 0 hits"),
        ("7 vs 2", [4], "5+: [4], 1 hit"),
        ("7 vs 2 acc -1", [4], "4+: [4], 0 hits"),
        ("9 vs 3 shots 5", [2, 3, 7, 7, 10], "6+: [2,3,7,7,10], 2 hits"),
        ("20 vs 0 shots 2", [9, 10], "10+: [9,10], 1 hit"),
        ("1 vs 20 shots 2", [1, 2], "2+: [1,2], 1 hit"),
    ],
)
def test_evading(table, typed, dice, shown):
    assert table.say(f"<Ann> !evade {typed}", dice=dice).endswith(shown)


@pytest.mark.parametrize(
    ("typed", "dice", "shown"),
    [
        (
            "6@6 vs 3@6",
            [1, 4, 4, 6, 7, 9, 2, 7, 7, 6, 7, 8],
            "5 hits against [6,7,8] 3 blocks, 1000 damage",
        ),
        (
            "0@5 vs 5@5",
            [1, 2, 3, 5, 9],
            "2 blocks, 1000 damage to the attacker, who is overpowered",
        ),
        ("1@6 vs 1@6", [6, 6], "swords lock, 0 damage"),
    ],
)
def test_clashing(table, typed, dice, shown):
    assert table.say(f"<Ann> !clash {typed}", dice=dice).endswith(shown)


def test_growth():
    grown = [figures(Suit(name="A", performance=level)) for level in range(1, 17)]
    assert [f.shooting - 7 for f in grown[:15]] == [1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10]
    assert [f.evade for f in grown[:15]] == [1, 2, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9]
    for name, levels in (
        ("move", [3, 6, 9, 12, 15]),
        ("melee", [6, 11, 16]),
        ("sensors", [6, 11, 16]),
    ):
        assert [
            n + 1 for n in range(1, 16) if getattr(grown[n], name) > getattr(grown[n - 1], name)
        ] == levels


def test_a_quick_build(sampled):
    table = sampled("mechastellar")
    said = table.say(
        "<Mara> !rules performance 7", "<Cy> !new Comet: 7, light, bazooka, ace, evade 1"
    )
    assert "Shooting 13, Evade 1" in said
    assert "rerolls 3" in said
    assert "Did you mean bazooka" in table.refused("<Cy> !new Comet: 7, bazoka")


def test_a_burst_has_a_die_for_each_shot_and_why_shows_the_number(battle):
    table = battle(5)
    said = table.say("<Ann> !attack burst", dice=[1, 3, 4, 9, 10])
    assert "hits Blade (Bo), 2 of 5 times (evade 4+): 200 damage, 800 HP left. Bo:" in said
    assert "on 4+ (shooting 7, accuracy -1, evade -2) = 3" in table.say("<Ann> !why 1")


def test_the_worked_melee_destroys_a_unit_and_ends_the_battle(battle):
    table = battle(5, [2, 9])
    table.say("<Mara> !set Gunner hp 1000")
    said = table.say("<Bo> !close; attack", dice=[1, 4, 4, 6, 7, 9, 2, 7, 7, 6, 7, 8])
    assert said.endswith("Blade wins.") and "5 v 3: 1000 damage. Gunner (Ann) is destroyed" in said
    assert "!repair" in table.refused("<Mara> !fight Gunner vs Blade")


@pytest.mark.parametrize(
    ("setting", "result"),
    [
        ("rules overpower on", "Gunner (Ann) is overpowered: 500 damage"),
        ("rules overpower off", "is blocked by Blade, 3 v 4."),
        ("set Blade melee damage 0", "is blocked by Blade, 3 v 4."),
    ],
)
def test_overpowering(battle, setting, result):
    table = battle(1)
    table.say(f"<Mara> !{setting}")
    assert result in table.say("<Ann> !attack sabre", dice=[6, 6, 6, 6, 6, 6, 6, 1, 1])


def test_an_ace_is_asked_before_a_hit_and_the_question_survives_a_restart(battle):
    table = battle(5)
    table.say("<Mara> !set Blade rerolls 2")
    assert "3 hits of 100 to come" in table.say("<Ann> !attack burst", dice=[1, 2, 3, 9, 9])
    table.restart()
    assert "2 of 5 times" in table.say("<Bo> 2", dice=[1, 9])
    assert table.unit("Blade").figures.rerolls == 0


@pytest.mark.parametrize(
    ("before", "order"),
    [("set Gunner sensors 9", ""), ("status", "aim; "), ("set Blade 1 square A7", "")],
    ids=["sensors", "aim", "tie"],
)
def test_only_the_nearest_foe_can_be_shot_but_for_the_exceptions(battle, before, order):
    table = battle(6, foes="Blade, 1 Blade")
    table.say("<Mara> !set Blade 1 square E7")
    said = table.refused("<Ann> !attack Blade rifle")
    assert "Only the nearest foe" in said
    assert "You can attack Blade 1 (rifle, burst)" in said
    table.say(f"<Mara> !{before}")
    assert "misses Blade" in table.say(f"<Ann> !{order}attack Blade rifle", dice=[9])


def test_a_sniper_picks_any_foe_in_range(sampled):
    table = sampled("mechastellar")
    table.say("<Ann> !play Heron", "<Mara> !auto Levy off; fight Heron vs 2 Levy at 8")
    assert table.say("<Ann> !look").count("(long rifle)") == 2


def test_moving_without_a_map(battle):
    table = battle(6)
    assert "the burst has range 5" in table.refused("<Ann> !attack burst")
    assert "out of reach" in table.refused("<Ann> !move A1")
    assert "Blade is on M7" in table.refused("<Ann> !move m7")
    assert "Not now" in table.refused("<Bo> !close")
    said = table.say("<Ann> !move toward Blade to 4")
    assert said.startswith(
        "Gunner moves to I7 (4 from Blade). Ann: Gunner on I7, Move 4, 2000 HP: "
        "Blade 4 away (rifle, burst) on M7, 1000 HP."
    )
    assert "used this turn's move" in table.refused("<Ann> !aim")
    assert "8 from Gunner" in table.say("<Ann> !pass", "<Bo> !move away")


def test_sides_take_turns_with_one_unit_each(sampled):
    table = sampled("mechastellar")
    said = table.say("<Mara> !auto Levy off; fight Lark, Anvil vs 3 Levy", dice=[5, 5, 2, 9])
    assert "Order: Levy 1, Lark, Levy 2, Anvil, Levy 3." in said


def test_the_tables_clock_and_undo_serve_this_game_too(battle):
    table = battle(12)
    assert "stands in" in table.say("/wait 10m", dice=[2])
    table.say("<Mara> !undo")
    assert table.unit("Blade").hp == 1000


def test_a_standing_wish_to_reroll_rerolls_all_that_would_help(sampled):
    table = sampled("mechastellar")
    table.say("<Ann> !play Anvil", "<Bo> !play Lark; prefer luck reroll")
    table.say("<Mara> !fight Anvil vs Lark at 6", dice=FIRST)
    table.say("<Ann> !attack cannon", dice=[1, 1, 1, 10, 10, 10])
    assert table.unit("Lark").figures.rerolls == 0


def test_the_design_notes_first_example_works_with_the_stock_weapons(table):
    table.say("<Mara> !game mechastellar", "<Ann> !new Gunner: 1, shooting 7, beam rifle, cannon")
    table.say("<Bo> !new Target: 2")
    table.say("<Mara> !fight Gunner vs Target at 5", dice=FIRST)
    assert "evade 5+" in table.say("<Ann> !attack beam", dice=[9, 9])
    table.say("<Bo> !pass", dice=FIRST)
    assert "evade 4+" in table.say("<Ann> !attack cannon", dice=[9, 9, 9])


def test_new_makes_a_gun_and_names_a_blade(table):
    line = "!new Comet: 4, gun hand grenade 2x250 acc -1 range 3, blade heat hawk 600"
    said = table.say("<Mara> !game mechastellar", f"<Ann> {line}")
    assert "Hand grenade: 2 x 250, ACC -1, range 3. Heat hawk: 600 a hit." in said
    assert "beam rifle" not in said.lower()
    assert "A gun is written as" in table.refused("<Ann> !new Comet: 4, gun grenade")


@pytest.mark.parametrize(("order", "needed"), [("attack rifle", 5), ("aim; attack rifle", 6)])
def test_an_aim_is_one_more_accuracy(battle, order, needed):
    assert f"evade {needed}+" in battle(6).say(f"<Ann> !{order}", dice=[9])


def test_only_a_unit_with_no_weapon_at_all_rams(battle, table):
    table.say("<Mara> !edit Blade: melee damage 0")
    battle(1)
    assert "can ram only with no weapon" in table.refused("<Ann> !attack ram")
    said = table.say("<Ann> !pass", "<Bo> !attack", dice=[*[9] * 6, 9, 2, 2, *FIRST])
    assert "Blade's ram" in said
    assert table.unit("Gunner").hp == 2000 - 5 * 200


@pytest.mark.parametrize(
    ("gun", "price"),
    [({"range": 12}, 44), ({"range": 13}, 54), ({"damage": 50, "shots": 8, "range": 5}, 60)],
)
def test_a_far_gun_and_a_hail_of_small_shots_are_dear(gun, price):
    assert gun_price(Weapon(**{"name": "gun", "damage": 400} | gun)) == price
