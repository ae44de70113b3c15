"""Seats, the GM's chair, questions, undo and overrides."""

import pytest

from ircbot.config import Config
from tests.mjmecha.arena import HIT, MISS, NEXT_ROUND, PLACED, part, section
from tests.support.table import DUEL


@pytest.mark.parametrize(
    "line",
    [
        "game mjmecha", "fight Kestrel vs Brigand", "undo", "end", "rules mooks on", "clock off",
        "set Kestrel body 9", "mod Kestrel +1", "repair all", "seat Brigand Ann", "add 1 Brigand",
        "remove Brigand", "auto Brigand on", "gm Ann", "gm add Ann", "terrain icy", "join #x",
    ],
)  # fmt: skip
def test_a_player_cannot_do_what_is_the_gms(duel, line):
    assert "Only " in duel.refused(f"<Ann> !{line}")


def test_the_game_cannot_change_during_a_fight(duel):
    assert "A fight is on" in duel.refused("<Mara> !game mjmecha")


def test_a_held_pilot_needs_the_gms_word(seated):
    assert "Ann plays Kestrel. The GM can hand it over" in seated.refused("<Cy> !play Kestrel")
    assert "Cy plays Kestrel" in seated.say("<Mara> !seat Kestrel to Cy")


def test_a_pilot_in_a_fight_needs_the_gms_word(duel):
    duel.say("<Bo> !leave")
    assert "in the fight" in duel.refused("<Cy> !play Brigand")


def test_taking_a_pilot_frees_the_last_one(seated):
    assert "Ann leaves Kestrel" in seated.say("<Bo> !leave", "<Ann> !play Brigand")
    assert "Bo plays Kestrel" in seated.say("<Bo> !play Kestrel")


def test_a_sheets_player_says_who_may_first_claim_it(table):
    table.load_text(
        DUEL.read_text().replace('mecha = "Lancer"', 'mecha = "Lancer", player = "ann"')
    )
    table.say("<Mara> !game mjmecha")
    assert "kept for ann" in table.refused("<Bo> !play Kestrel")
    table.say("<ANN> !play Kestrel; leave")
    assert "belongs to ANN" in table.refused("<Bo> !play Kestrel")


def test_a_question_is_for_the_one_asked_or_the_gm(asked):
    assert "for Kestrel" in asked.refused("<Bo> !pick core")
    assert asked.say("<Bo> 1", "<Mara> 1") == ""
    assert "from 1 to 4" in asked.refused("<Ann> 5")
    assert "Which choice" in asked.refused("<Ann> !pick arm")
    assert "being resolved" in asked.refused("<Bo> !close")
    assert "Mara answers for Kestrel" in asked.say("<Mara> !pick core", dice=[1, *NEXT_ROUND])


def test_standing_answers_are_used_in_order(duel):
    duel.say("<Ann> !prefer hit right arm, hand")
    said = duel.say("<Bo> !pass", "<Ann> !attack rifle", dice=[*HIT, *PLACED, 6, *NEXT_ROUND])
    assert "Hand destroyed" in said
    assert "Did you mean right arm" in duel.refused("<Ann> !prefer hit rigth arm")


def test_preferring_auto_answers_the_open_question_and_ask_clears_it(asked):
    assert "Round 2" in asked.say("<Ann> !prefer auto", dice=[1, *NEXT_ROUND])
    said = asked.say("<Ann> !prefer ask", "<Bo> !pass", "<Ann> !attack", dice=[*HIT, *PLACED])
    assert "Where does it land?" in said


def test_undo_brings_back_the_hand_the_weapon_and_the_armour(asked):
    asked.say("<Ann> !pick right arm", "<Ann> 3", dice=[6, *NEXT_ROUND])
    assert 'Mara takes back Ann\'s "3". Ann: What in' in asked.say("<Mara> !undo")
    assert section(asked, "Brigand", "right arm").armour == 5
    assert part(asked, "Brigand", "right arm", "hand").left == 1
    assert len(asked.unit("Brigand").machine.condition.mounts) == 2


def test_undo_goes_further_back_skips_what_changed_nothing_and_rolls_afresh(asked):
    asked.say("<Ann> !pick core", "<Bo> !roll d6", "<Bo> !status", dice=[1, *NEXT_ROUND, 3])
    asked.say("<Mara> !undo", "<Mara> !undo")
    assert "misses" in asked.say("<Ann> !attack rifle", dice=[*MISS, *NEXT_ROUND])
    assert "allocation" not in asked.say("<Ann> !why 1")


def test_undo_reopens_a_finished_fight(asked):
    asked.say("<Bo> !yield", "<Mara> !undo")
    assert asked.question.kind == "component"


def test_undo_never_shows_a_private_order(duel):
    duel.say("<Ann> /msg !attack rifle aim 2")
    assert "aim" not in duel.say("<Mara> !undo")


def test_undo_needs_a_line_of_its_own(duel):
    assert "line of its own" in duel.refused("<Mara> !undo; undo")


def test_a_fight_keeps_its_own_copies_of_the_sheets(duel):
    duel.load_text(DUEL.read_text().replace("perception = 8", "perception = 1"))
    assert "14 v 21" in duel.say("<Bo> !pass", "<Ann> !attack rifle", dice=[*MISS, *NEXT_ROUND])


def test_damage_carries_over_until_it_is_repaired(asked):
    asked.say("<Ann> !pick right arm", "<Ann> 3", "<Mara> !end", dice=[6, *NEXT_ROUND])
    asked.restart()
    said = asked.say("<Mara> !fight Kestrel vs Brigand, 1 Brigand", dice=[7, 4, 2])
    assert "Still damaged, until a !repair: Brigand." in said
    assert [len(unit.machine.condition.mounts) for unit in asked.fight.units] == [2, 1, 2]
    asked.say("<Mara> !end; repair Brigand right arm hand")
    assert "Right arm armour 4/5. " in asked.say("<Bo> !status Brigand")
    asked.say("<Mara> !repair Brigand")
    assert asked.state.campaign.wear == {}


def test_a_machine_that_is_loaded_again_keeps_its_damage_even_if_it_has_changed(seated):
    seated.say("<Mara> !set Brigand core armour 1")
    seated.load_text(DUEL.read_text().replace("body = 5", "body = 6"))
    assert "Core armour 1/7" in seated.say("<Bo> !status Brigand")
    seated.load_text(DUEL.read_text().replace("penetration = 8", "penetration = 9"))
    assert "Core armour 1/7" in seated.say("<Bo> !status Brigand")


def test_a_wreck_cannot_enter_a_fight(duel):
    assert duel.say("<Mara> !set Brigand core cockpit 0").endswith(
        "Brigand (Bo) ejects. Won-lost: Kestrel 1-0, Brigand 0-1. Kestrel wins."
    )
    assert "!repair Brigand" in duel.refused("<Mara> !fight Kestrel vs Brigand")


def test_the_gm_sets_a_range_in_a_fight_and_a_stat_on_the_sheet_between_them(duel):
    assert "range to melee (it was medium)" in duel.say("<Mara> !set Kestrel range to melee")
    assert "limits" in duel.refused("<Mara> !set Kestrel core cockpit 5")
    duel.say("<Mara> !set Kestrel body 2; end")
    assert "Body 7" in duel.say("<Ann> !sheet")
    assert "only in a fight" in duel.refused("<Mara> !set Kestrel agility 4")
    duel.say("<Mara> !set Kestrel bod 3")
    assert "Body 3" in duel.say("<Ann> !sheet")
    duel.say("<Mara> !undo")
    assert "Body 7" in duel.say("<Ann> !sheet")


@pytest.mark.parametrize(("span", "second"), [("", 14), (" lasting", 16)])
def test_a_modifier_is_for_one_roll_or_the_fight(duel, span, second):
    duel.say(f"<Mara> !mod Kestrel +2 to hit{span} high ground")
    orders = ("<Bo> !pass", "<Ann> !attack rifle")
    assert "16 v 21" in duel.say(*orders, dice=[*MISS, *NEXT_ROUND])
    assert "high ground (GM) 2" in duel.say("<Ann> !why 1")
    assert f"{second} v 21" in duel.say(*orders, dice=[*MISS, *NEXT_ROUND])


def test_rules_lists_the_switches_and_marks_the_house_rulings(seated):
    said = seated.say("<Ann> !rules")
    assert "ties defender;" in said
    assert "mooks missions (house);" in said
    assert "Choose from off, on" in seated.refused("<Mara> !rules mooks maybe")


def test_a_co_gm_has_the_gms_powers_until_removed(seated):
    assert "Mara is the GM, with Cy." in seated.say("<Mara> !gm add Cy")
    assert "sets the rule" in seated.say("<Cy> !rules mooks on")
    seated.say("<Mara> !gm remove Cy")
    assert "Only the GM" in seated.refused("<Cy> !rules mooks off")


def test_an_operator_replaces_only_an_absent_gm(seated):
    assert "is here" in seated.refused("<@Op> !gm Op")
    assert seated.say("<Mara> /quit", "<@Op> !gm Ann") == "Ann is the GM."


def test_an_admin_replaces_a_gm(new_table):
    table = new_table(config=Config(admins=("root!*@console",)))
    assert table.say("<Mara> !game mj", "<Root> !gm Root").endswith("Root is the GM.")


def test_a_fight_with_only_the_autopilot_is_reported_in_brief(sampled):
    [said] = sampled().lines("<Mara> !fight Wren vs Grunt")
    assert said.startswith("The autopilot plays it out")
    assert said.endswith("Wren wins.")


def test_such_a_fight_is_a_draw_after_ten_rounds_without_damage(new_table):
    table = new_table(seed=1)
    table.load_text(DUEL.read_text().replace("electronics = ", "ecm = 90\nelectronics = "))
    said = table.say("<Mara> !game mjmecha; fight Kestrel vs Brigand")
    assert said.endswith("10 rounds in all. The fight is a draw.")


def test_a_player_has_a_share_of_the_sheets_and_the_gm_keeps_room(sampled, monkeypatch):
    monkeypatch.setattr("ircbot.table.sheets.MAX_CHANNEL_SHEETS", 133)
    table = sampled("srw")
    table.say(*(f"<Eve> !new Junk{number}: real" for number in range(29)))
    assert "at most 30 sheets" in table.refused("<Eve> !new One: real; new Two: real")
    table.say("<Eve> !new One: real")
    assert "Eve makes One" in table.say("<Eve> !new One: super")
    table.say(*(f"<Eve{number}> !new More{number}: real" for number in range(3)))
    assert "kept for the GM" in table.refused("<Ann> !new Nova: real")
    monkeypatch.setattr("ircbot.table.sheets.MAX_CHANNEL_SHEETS", 34)
    assert "at most 34 sheets" in table.refused("<Mara> !new Boss: super; new Aide: real")
    assert "Mara makes Boss" in table.say("<Mara> !new Boss: super")
