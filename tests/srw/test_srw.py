"""Building, and the rules of a battle."""

import pytest

from ircbot_plugins.srw.sheets import profile, weapons
from ircbot_plugins.srw.sheets.tables import TABLES
from ircbot_plugins.srw.sheets.types import AttackSheet, UnitSheet


@pytest.mark.parametrize(
    ("mech", "damage", "accuracy", "ammo", "wp", "dealt"),
    [
        ("super", 1, 7, 3, 22, 66),
        ("real", 5, 5, 3, 22, 546),
        ("hybrid", 3, 5, 3, 20, 366),
        ("transposer", 5, 7, 1, 24, 576),
        ("fighter", 5, 7, 3, 26, 741),
    ],
)
def test_the_50mm_cannon_on_each_type(table, mech, damage, accuracy, ammo, wp, dealt):
    bought = {"damage": damage, "range": 1, "accuracy": accuracy, "ammo": ammo}
    sheet = AttackSheet(name="gun", kind="cannon", property="conventional", buy=bought)
    gun = weapons.build(sheet, mech)
    assert (gun.damage, gun.range, gun.accuracy, gun.ammo, "".join(gun.terrain.values())) == (
        725,
        (2, 5),
        5,
        5,
        "ACBA",
    )
    assert sum(weapons.bill(sheet).values()) == wp
    armour = TABLES.types[mech].base["armour"]
    assert table.say(f"<Ann> !game srw; damage 725 vs {armour} terrain A").endswith(f" = {dealt}")


@pytest.mark.parametrize(
    ("typed", "dealt"),
    [
        ("725 vs 600 terrain a resist B", 491),
        ("100 vs 600", 0),
        ("1000 vs 0 resist F critical", 2250),
    ],
)
def test_damage_rounds_down_once(table, typed, dealt):
    assert table.say(f"<Ann> !game srw; damage {typed}").endswith(f" = {dealt}")


@pytest.mark.parametrize(
    ("mech", "buy", "en", "morale"),
    [("real", {}, 86, 64), ("fighter", {}, 82, 64), ("real", {"en": 2, "morale": 1}, 76, 62)],
)
def test_en_and_morale_for_8000_damage_at_range_6(monkeypatch, mech, buy, en, morale):
    monkeypatch.setattr(
        TABLES, "base_damage", 8000
    )  # No number of purchases comes to exactly that.
    beam = weapons.build(AttackSheet(name="b", kind="firearm", property="beam", buy=buy), mech)
    assert (beam.en, beam.morale, beam.ammo, beam.terrain["sea"]) == (en, morale, 0, "F")


@pytest.mark.parametrize(
    ("race", "gains"),
    [
        ("human", {"hp": 3750, "sp": 21}),
        ("aero-gater", {"rt": 3, "perception": 1, "reflexes": 1}),
        ("ai", {"sensitivity": 4, "rt": 4, "perception": 1, "reflexes": 0}),
        ("cyborg", {"hp": 3800, "en": 285, "perception": 1, "reflexes": 1}),
    ],
)
def test_races(race, gains):
    score = 10 if race in ("human", "cyborg") else 11
    assert (
        profile.stats(
            UnitSheet(name="A", type="real", race=race, wisdom=score, dexterity=score)
        ).items()
        >= gains.items()
    )


@pytest.fixture
def shop(sampled):
    table = sampled("srw")
    table.say("<Cy> !new Nova: real robot, human, soldier, vit 14")
    return table


def test_the_ledger_itemises_and_prices_the_next_step(shop):
    said = shop.say("<Cy> !upgrade hp 3, flight, resist beam, swap beam for melee; ledger")
    assert "31 of 50 AP, 0 of 55 WP, 2 of 9 PP" in said
    assert "hp x3 18, flight 3, resist beam x1 10" in said
    assert "next step costs: hp 16, en 1" in said
    assert "beam A, melee D" in shop.say("<Cy> !sheet")


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("upgrade hp 5", "55 AP, and Nova has 50"),
        ("upgrade mobility 6", "at most 5 steps"),
        ("new Zed: real, ace, dex 18, wis 18", "PP"),
        ("upgrade swap beam for melee, swap beam for special", "at most one grade"),
        ("upgrade flight, flight", "already has flight"),
        ("upgrade hp -1", "0 of hp to take back"),
        ("weapon x: cannon, beam, ammo", "use EN, not ammunition"),
        ("weapon x: melee, beam, en 2", "the least, 1 EN"),
        ("weapon x: map, special, shape @X, range", "from its shape"),
        ("new Zed: aero gater", "fighter, hybrid, real, super or transposer"),
        ("upgrade ap", "5000 credits"),
        ("weapon x: melee, melee, damage 55", "56 WP, and Nova has 55"),
        ("weapon x: melee, melee, range", "range goes up to 1"),
        ("weapon x: melee, melee, accuracy 7", "up to +10"),
        ("weapon x: melee, melee, critical 6", "widen to 15"),
        ("weapon x: melee, melee, ammo", "at most 0 ammunition"),
        ("weapon x: projectile, concussive, ammo 6", "at most 10 ammunition"),
        ("weapon x: firearm, beam, air", "cannot buy terrain"),
        ("weapon x: cannon, special, land 2", "stop at S"),
        ("weapon x: cannon, conventional, en", "cost EN"),
        ("weapon x: cannon, beam, morale", "need morale"),
        ("weapon x: cannon, beam, ranged grapple", "for melee"),
        ("weapon x: cannon, beam, pierce shield", "pierce a shield"),
        ("weapon x: cannon, special, pierce coat", "pierce a coat"),
        ("weapon x: cannon, special, torpedo", "Only a projectile"),
        ("weapon x: cannon, special, finisher", "Only the GM"),
        ("weapon x: map, special, shape XX", "one @"),
    ],
)
def test_a_build_is_told_which_limit_it_breaks(shop, line, limit):
    assert limit in shop.refused(f"<Cy> !{line}")


def test_a_one_hit_build_is_allowed_with_a_warning_unless_capped(shop):
    assert "punch disables" in shop.say("<Mara> !weapon punch for Nova: melee, melee, damage 39")
    shop.say("<Cy> !scrap punch", "<Mara> !rules attack_wp_cap 20")
    assert "at most 20 WP" in shop.refused("<Cy> !weapon punch: melee, melee, damage 24")


def test_a_level_and_credits_bring_points(shop):
    said = shop.say("<Mara> !levelup Nova; ledger Nova", dice=[4, 9])
    assert "level 2: HP 18 [4], SP 31 [9]." in said
    assert "0 of 65 AP, 0 of 70 WP" in said
    assert "Left: 70 AP" in shop.say("<Mara> !set Nova credits 6000", "<Cy> !upgrade ap")
    assert "Only the GM" in shop.refused("<Cy> !upgrade beam coat")
    assert "40 of 70 AP" in shop.say("<Mara> !upgrade Nova: beam coat")


@pytest.mark.parametrize(
    ("at", "before", "die", "told"),
    [
        ("2", "status", 5, "hits Red (Bo), 12 v 12: 546 damage, 3204 HP left"),
        ("2", "status", 4, "misses Red, 11 v 12"),
        ("5", "status", 7, "misses Red, 11 v 12"),
        ("2", "rules falloff attacker", 6, "misses Red, 11 v 12"),
        ("2", "mod Blue +30", 1, "a natural 1"),
        ("2", "mod Red +30 evasion", 20, "a critical: 999 damage"),
    ],
)
def test_the_roll_to_hit(battle, at, before, die, told):
    table = battle(at)
    assert told in table.say(f"<Mara> !{before}", "<Ann> !attack", dice=[die])
    assert table.unit("Blue").weapons[0].fired == 1


@pytest.mark.parametrize(
    ("guard", "gun", "die", "dealt"),
    [
        ("force shield", {}, 10, 273),
        ("beam coat", {}, 10, 546),
        ("beam coat", {"property": "beam", "buy": {"damage": 5}}, 15, 273),
        ("force shield", {"options": ["pierce shield"]}, 10, 546),
        ("force shield", {"options": ["pierce shield on critical"]}, 10, 273),
        ("force shield", {"options": ["pierce shield on critical"]}, 20, 999),
    ],
)
def test_coats_and_shields(battle, guard, gun, die, dealt):
    assert f": {dealt} damage" in battle(red={"functions": [guard]}, **gun).say(
        "<Ann> !attack", dice=[die]
    )


@pytest.mark.parametrize(
    ("ann", "bo", "die", "told"),
    [
        ("bullseye", "accelerate", 1, "546 damage"),
        ("bullseye", "flash", 19, "who had Flash"),
        ("focus", "accelerate", 2, "12 v 12"),
        ("yell", "focus", 7, "14 v 15"),
        ("accelerate", "wall", 10, "136 damage"),
    ],
)
def test_seishin(battle, ann, bo, die, told):
    assert told in battle(dice=(5, 15)).say(
        f"<Bo> !cast {bo}; pass", f"<Ann> !cast {ann}; attack", dice=[die]
    )


def test_moving_rules_out_an_attack_without_move_and_attack(battle):
    table = battle("8")
    assert "reaches 2 to 5" in table.refused("<Ann> !attack")
    assert "after moving" in table.refused("<Ann> !close to 3; attack")


def test_flight_costs_en_counts_as_air_and_ends_when_it_cannot_pay(battle):
    table = battle(
        "8",
        blue={"functions": ["flight"]},
        red={"attack": [{"name": "axe", "kind": "ranged melee", "property": "melee"}]},
    )
    assert "(air), Move 6, EN 255" in table.say("<Ann> !fly; close to 3")
    assert "needs flight or Ranged Grapple" in table.say("<Ann> !pass", "<Bo> !attack")
    assert "Blue lands" in table.say("<Bo> !pass", "<Mara> !set Blue en 1", "<Ann> !open")


def test_a_transposer_that_becomes_a_plane_has_free_flight(battle):
    table = battle(blue={"type": "transposer", "functions": ["flight"]})
    assert "flight 0" in table.say("<Ann> !ledger")
    assert "G6, Move 5" in table.say("<Ann> !fly; land")
    assert "(air), Move 6" in table.say("<Ann> !transform")
    assert "once a turn" in table.refused("<Ann> !transform")


def test_a_torpedo_is_for_the_sea(battle):
    table = battle("Bay", kind="projectile", torpedo=True)
    assert "437 damage" in table.say("<Ann> !attack", "<Bo> !pass", dice=[10])
    table.say("<Mara> !set Red square B1")
    assert "targets at sea" in table.refused("<Ann> !attack")


def test_a_finisher_waits_for_morale_which_hits_raise(battle):
    table = battle(finisher=True, buy={"damage": 25}, blue={"functions": ["adrenalin"]})
    table.say("<Mara> !set Blue morale 21")
    assert "needs morale 26" in table.refused("<Ann> !attack")
    assert "misses" in table.say("<Ann> !pass", "<Bo> !attack", "<Ann> !attack", dice=[10, 2])


def test_a_disabled_mech_is_still_a_target_and_is_destroyed_at_minus_its_hp(battle):
    table = battle(foes="Red, 1 Red", dice=(15, 5, 2), red={"race": "aero-gater"})
    table.say("<Mara> !set Red hp to -2954")
    assert "546 damage. Red (Bo) is destroyed" in table.say("<Ann> !attack Red", dice=[10])


def test_a_feat_hurts_the_pilot(battle):
    table = battle(blue={"feats": ["lethal force"]})
    said = table.say("<Mara> !set Red pilot hp 1", "<Ann> !attack", dice=[10])
    assert said.endswith(
        "1 lethal to the pilot. Red (Bo) loses its pilot. Won-lost: Blue 1-0, Red 0-1. Blue wins."
    )


def test_a_map_attack_rolls_for_everyone_under_it(battle):
    table = battle(
        foes="Red, 1 Red", dice=(15, 5, 2), kind="map", shape=[".XX", "@XX"], buy={"damage": 5}
    )
    table.say("<Mara> !set Red 1 square H5")
    assert "to the west" in table.refused("<Ann> !attack west")
    said = table.say("<Ann> !attack east", dice=[15, 2])
    assert "hits Red (Bo), 16 v 12: 365 damage" in said
    assert "misses Red 1" in said


def test_nano_sew_stress_response_and_energy_transfer(battle):
    table = battle(
        foes="Red, 1 Red",
        dice=(15, 5, 2),
        red={"functions": ["nano-sew", "stress response", "energy transfer"]},
    )
    table.say("<Mara> !set Red hp 900; set Red 1 en 100")
    assert "11 v 14" in table.say("<Ann> !attack Red", dice=[4])
    assert table.unit("Red").hp == 975
    assert "gives 50 EN to Red 1" in table.say("<Bo> !transfer Red 1")


def test_counterattacks_when_switched_on(battle):
    table = battle()
    assert "Counterattack Blue" in table.say(
        "<Mara> !rules counterattacks on", "<Ann> !attack", dice=[2]
    )
    assert "Red counters: the gun hits Blue" in table.say("<Bo> 1", dice=[10])


def test_the_books_longer_terms_are_understood(shop):
    said = shop.say(
        "<Cy> !upgrade armor, reaction time",
        "<Cy> !weapon x: cannon, conventional ammo, crit range, pierce force shield, move & attack",
        "<Cy> !ledger",
    )
    assert "armour x1 1, rt x1 1" in said
    assert "critical x1 5, pierce shield 7, move and attack 3" in said


def test_a_purchase_can_be_taken_back_at_the_first_level(shop):
    assert "49 of 50 AP" in shop.say("<Cy> !upgrade hp 2, flight; upgrade hp -1, flight -1")


def test_an_attack_over_the_cap_marks_its_unit_and_can_be_scrapped(sampled):
    table = sampled("srw")
    table.say("<Ann> !play Tern", "<Mara> !rules attack_wp_cap 21")
    assert "WP in its beam rifle" in table.say("<Ann> !sheet")
    assert "WP in its beam rifle" not in table.say("<Ann> !scrap beam rifle")


def test_credits_a_level_and_a_class_repair_nothing(sampled):
    table = sampled("srw")
    table.say("<Mara> !set Tern hp 0; set Tern credits 5000; levelup Tern; set Tern class psychic")
    assert table.sheet("Tern")["class"] == "psychic"
    assert "still a wreck" in table.refused("<Mara> !fight Tern vs Dart")


def test_a_wreck_is_shown_blocks_the_way_and_can_be_removed(battle):
    table = battle("Bay", foes="Red, 1 Red", dice=(15, 5, 2))
    assert "Disabled: Red 1 on B1" in table.say("<Mara> !set Red 1 hp 0; status")
    assert "the way is blocked" in table.refused("<Ann> !move toward Red")
    assert "moves to B1" in table.say("<Mara> !remove Red 1", "<Ann> !move toward Red")


def test_a_map_attack_shows_its_shape_and_warns_of_allies(battle):
    bomb = {"kind": "map", "property": "special", "shape": ["@XX"], "buy": {}, "map_ammo": 1}
    table = battle(**bomb)
    table.say("<Mara> !add 1 Red with Blue at H6")
    assert "gun which also hits Red 1" in table.say("<Ann> !look")
    assert "shape @XX" in table.say("<Ann> !sheet")
    assert table.unit("Blue").weapons[0].ammo == 1


def test_a_compass_word_may_end_a_name(battle):
    assert "hits Red" in battle(name="far north").say("<Ann> !attack far north", dice=[10])


@pytest.mark.parametrize("line", ["<Ann> !yield; close", "<Mara> !remove Red; as Blue close"])
def test_nobody_moves_once_the_line_has_ended_their_fight(battle, line):
    assert "no turn to take" in battle().refused(line)
