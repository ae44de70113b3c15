"""A budget binds a player. A GM or a file can pass it, and the sheet then plays on, marked."""

from tests.missions.arena import CASTS

MARK = "Ash is over budget by"


def take_over(table, player):
    return table.say(f"<Mara> !{player.verb} Ash: {player.dear}")


def test_a_gms_word_passes_a_budget_and_the_sheet_plays_on_marked(built, game, player):
    assert MARK in take_over(built, player)
    assert MARK in built.say("<Bo> !sheet Ash")
    said = built.say(f"<Mara> !fight Ash vs {CASTS[game].foe}")
    assert MARK in said
    assert "Round 1" in said


def test_its_player_can_make_any_change_that_takes_it_no_further_over(built, player):
    take_over(built, player)
    assert "over already" in built.refused(f"<Ann> !{player.further}")
    before = built.store.sheets()
    assert MARK in built.say(f"<Ann> !{player.sideways}")
    assert built.store.sheets() != before


def test_no_budget_binds_a_sheet_that_the_gm_has_freed(built, player):
    take_over(built, player)
    built.say("<Mara> !set Ash unlimited yes")
    before = built.store.sheets()
    assert MARK not in built.say(f"<Ann> !{player.further}", "<Ann> !sheet")
    assert built.store.sheets() != before


def test_a_gm_is_bound_like_any_player_in_a_pilot_that_they_play(built, player):
    take_over(built, player)
    built.say("<Mara> !gm Ann")
    assert "over already" in built.refused(f"<Ann> !{player.further}")


def test_a_file_passes_a_budget_and_is_told_so(cli, tmp_path):
    (tmp_path / "dear.toml").write_text(
        'game = "srw"\n[[unit]]\nname = "Ash"\ntype = "real"\nupgrades = { hp = 5 }'
    )
    assert f"{MARK} 5 AP." in cli("load", "dear.toml")


def test_a_unit_of_any_size_is_refused_with_its_price_and_what_is_left(sampled):
    said = sampled("mechastellar").refused("<Ann> !new Titan: 4, unarmed, beam rifle, hp 99999")
    assert "That costs 8829 points, and Titan has 135 left." in said


def test_rebuilding_a_design_leaves_it_alone_for_another_who_flies_it(sampled):
    table = sampled()
    table.say("<Ann> !new Ash: Classic, Urchin, Otaku, Advanced, Civilian, Noble; build Spark: Drone core, Gun drones")  # fmt: skip
    table.say("<Bo> !play Grunt; build Spark")
    before = table.sheet("Spark")
    table.say("<Ann> !build Spark: Medium core")
    assert table.sheet("Spark") == before
    assert table.sheet(table.sheet("Ash")["mecha"])["parts"] == ["Medium core"]
