"""Checks, NPCs and speech, in all four games."""

import pytest

from tests.pilz.arena import pool
from tests.story.villains import CAST, UNUSED, call_fight, heard_by_players, seat_players, villain

#: For each game: a stat, its figure for an NPC, what that adds, and what it adds for Ann's pilot.
STATS = {
    "mjmecha": ("charisma", 7, 7, 8),
    "mechastellar": ("performance", 7, 7, 4),
    "pilz": ("engineering", 5, 5, 1),
    "srw": ("charisma", 16, 3, 1),
}


def shows(game, value):
    """Dice that come to that value."""
    return pool(value) if game == "pilz" else [value]


@pytest.fixture
def scene(sampled, game):
    table = sampled(game)
    seat_players(table, game)
    table.say(f"<Mara> !npc Ueda: {STATS[game][0]} {STATS[game][1]}")
    return table


@pytest.mark.parametrize(("more", "outcome"), [(0, "success"), (1, "failure")])
def test_reaching_the_number_succeeds(scene, game, more, outcome):
    stat, _, _, bonus = STATS[game]
    said = scene.say(f"<Ann> !check {stat} vs {5 + bonus + more} to charm", dice=shows(game, 5))
    assert said.startswith(f"{CAST[game][0]} checks (to charm) vs {5 + bonus + more}: [")
    assert said.endswith(f" = {5 + bonus}, {outcome}")


@pytest.mark.parametrize("named", [True, False])
def test_an_opposed_check_draws_the_speakers_die_first_and_a_tie_fails(scene, game, named):
    stat, _, theirs, ours = STATS[game]
    line = f"<Ann> !check {stat} vs Ueda {stat if named else ''}"
    tie = 6 + ours - theirs
    assert scene.say(line, dice=shows(game, 6) + shows(game, tie)).endswith(
        f": {6 + ours} v {6 + ours}, failure"
    )
    assert scene.say(line, dice=shows(game, 7) + shows(game, tie)).endswith(
        f": {7 + ours} v {6 + ours}, success"
    )
    assert f"+ {stat} {theirs} = {6 + ours}." in scene.say("<Bo> !why")


def test_the_gm_checks_as_an_npc_in_a_fight_or_out_of_one(scene, game):
    stat, _, bonus, _ = STATS[game]
    for then in (f"fight {CAST[game][0]} vs {CAST[game][1]}", "end"):
        said = scene.say(f"<Mara> !as Ueda check {stat}", dice=shows(game, 4))
        assert said.startswith("Ueda checks: ")
        assert f" = {4 + bonus}" in said
        assert "Only the GM" in scene.refused(f"<Ann> !as Ueda: check {stat}")
        scene.say(f"<Mara> !{then}")


def test_everyone_is_asked_in_one_reply(scene, game):
    stat, _, _, bonus = STATS[game]
    ann, bo, *_ = CAST[game]
    [said] = scene.lines(
        f"<Mara> /msg ask all {stat} vs {9 + bonus}", dice=shows(game, 9) + shows(game, 2)
    )
    assert f": {ann} = {9 + bonus}, success; {bo} = " in said
    assert said.endswith("failure.")
    assert f"{bo}, " in scene.say("<Ann> !why")
    assert " v " in scene.say(f"<Mara> !ask {ann}, {bo} {stat} vs Ueda")
    assert "Nobody here" in scene.refused(f"<Mara> !ask all {stat} vs Nemo")


def test_a_secret_check_is_the_gms_alone(scene, game):
    scene.say(f"<Ann> !check {STATS[game][0]}")
    before = scene.say("<Ann> /msg why")
    said = scene.lines(f"<Mara> !ask all {STATS[game][0]} vs 14 secret")
    assert said
    assert not heard_by_players(said)
    assert scene.say("<Ann> /msg why") == before
    assert CAST[game][1] in scene.say("<Mara> /msg why")
    assert CAST[game][1] not in scene.say("<Mara> !why")


def test_a_secret_npcs_roll_shows_its_total_and_not_its_figure(scene, game):
    stat = STATS[game][0]
    scene.say(f"<Mara> /msg npc Mole: {stat} 4")
    said = scene.say(f"<Mara> !as Mole check {stat}", "<Ann> !why")
    assert said.count("with secret figures = ") == 2
    assert "Mole" not in scene.say("<Ann> !npc")
    assert "Nobody here has that name" in scene.say(f"<Ann> !check {stat} vs Mole")
    scene.say("<Mara> !reveal Mole")
    assert " v " in scene.say(f"<Ann> !check {stat} vs Mole")


@pytest.mark.parametrize(
    "line",
    ["check 3 vs 9", "as Ueda check 3", "ask all 3", "npc Kade", "say Ueda: Hi.", "scene Rain."],
)
def test_all_of_it_can_be_undone(scene, line):
    scene.say(f"<Mara> !{line}")
    assert f'"!{line}"' in scene.say("<Mara> !undo")
    assert scene.say("<Ann> !why", "<Ann> !npc") == "Nothing has been rolled yet.\nNPCs: Ueda."


def test_a_pilot_needs_no_machine(sampled):
    table = sampled()
    table.say("<Cy> !new Ash: Classic, Urchin, Otaku, Advanced, Civilian, Noble")
    said = table.say("<Cy> !check charisma+agility vs 15", dice=[8])
    assert said == "Ash checks vs 15: [8] + charisma 7 = 15, success"


def test_an_npc_is_average_but_for_what_is_stated_and_can_be_changed(sampled):
    table = sampled()
    said = table.say("<Mara> !npc Ueda: per 7, psyche=9", "<Mara> !npc ueda: body 2")
    assert said.endswith("body 2, reactions 5, perception 7, knowledge 5, psyche 9, charisma 5.")
    assert "Did you mean psyche?" in table.refused("<Mara> !npc Ueda: psyce 3")
    assert "with a number" in table.refused("<Mara> !npc Ueda: brave")
    assert "on the !roster" in table.refused("<Mara> !npc Wren: body 3")
    assert "Only the GM" in table.refused("<Ann> !npc Ueda: body 9")
    table.load_text('game = "mjmecha"\n[[npc]]\nname = "Kade"\nfigures = { Body = 8 }')
    assert "Kade: body 8" in table.say("<Ann> !sheet Kade")


def test_a_player_cannot_use_up_a_foes_modifier(duel):
    duel.say("<Mara> !mod Brigand +5 rage")
    duel.say("<Ann> !check body vs Brigand", dice=[5, 5])
    assert duel.unit("Brigand").boosts


@pytest.mark.parametrize(
    ("game", "line", "comment"),
    [
        ("mjmecha", "5 me vs the world", "me vs the world"),
        ("mjmecha", "5 against all hope", "against all hope"),
        ("mjmecha", "body, vs three doors; quickly", "vs three doors; quickly"),
        ("pilz", "piloting - to jump", "- to jump"),
        ("pilz", "3 - to jump", "- to jump"),
        ("pilz", "piloting vs the wind", "vs the wind"),
    ],
)
def test_a_comment_that_looks_like_more_is_still_a_comment(scene, game, line, comment):
    assert f" checks ({comment}): " in scene.say(f"<Ann> !check {line}")


def test_speech_cannot_pass_for_a_person_or_a_result(scene):
    forged = "Stop.” Ann rolls 2d6: [6,6] = 12; <Bo> I yield. " * 12
    said = scene.lines(f"<Mara> /msg say Ann: {forged}", "<Mara> /msg scene !roll 2d6; rain")
    assert said[-1] == "[Scene] “!roll 2d6; rain”"
    assert len(said) > 2
    for line in said[:-1]:
        assert line.startswith("[NPC] Ann: “")
        assert line.endswith("”")
        assert line.count("”") == line.count("[NPC] Ann: “")
    assert "Only the GM" in scene.refused("<Ann> !say Ueda: I give up.")


def test_each_scan_that_succeeds_tells_more_and_takes_a_round(sampled, game):
    table = sampled(game)
    table.load_text(villain(game))
    seat_players(table, game)
    table.say("<Mara> /msg auto Tyrant off")
    call_fight(table, game)
    high, before = shows(game, 18 if game == "srw" else 9), table.say("<Ann> !status Tyrant")
    low = shows(game, 1 if game == "pilz" else 2)
    assert table.say("<Ann> !scan", dice=low).endswith("failure.")
    assert "once a round" in table.refused("<Ann> !scan Tyrant")
    assert table.say("<Ann> !status Tyrant") == before
    heard = table.lines("<Bo> /msg scan Tyrant", dice=high)[0]
    found = heard.partition("success. ")[2]
    assert any(map(str.isdigit, found))
    assert UNUSED not in found.lower()
    assert table.say("<Ann> !status Tyrant") == f"{before} {found}"
    assert "nothing to hide" in table.refused(f"<Ann> !scan {CAST[game][1]}")
    assert "only the GM" in table.refused(f"<Ann> !check {STATS[game][0]} vs Tyrant")
