"""Initiative, orders and range. Kestrel's initiative is +10 and Brigand's +8."""

import pytest

from tests.support.table import DUEL

NEXT_ROUND = [7, 4]


def start(table, at, dice=(7, 4)):
    return table.say(f"<Mara> !fight Kestrel vs Brigand at {at}", dice=dice)


def test_a_fight_starts_at_long_range_unless_the_gm_says(seated):
    assert "Round 1, Long range" in seated.say("<Mara> !fight kes vs bri", dice=[7, 4])


def test_tied_initiative_goes_to_the_higher_modifier(seated):
    assert "Kestrel 14, Brigand 14. Orders? Bo first" in start(seated, "long", [4, 6])


def test_initiative_tied_in_modifier_too_is_rerolled(seated):
    seated.say("<Mara> !set Brigand reactions 9")
    assert "Orders? Ann first" in start(seated, "long", [5, 5, 2, 3])


def test_two_critical_failures_in_initiative_are_a_tie(seated):
    said = start(seated, "long", [1, 10, 1, 1, 1, 9, 1, 10, 1, 1, 3])
    assert "(critical failure)" in said
    assert "Bo first" in said


def test_nothing_resolves_until_all_have_declared(duel):
    assert duel.say("<Ann> !attack rifle") == ""
    assert "Bo: Orders?" in duel.say("<Ann> !status")


def test_an_order_can_be_changed_until_higher_initiative_declares_after_it(duel):
    duel.say("<Bo> !close", "<Bo> !hold", "<Bo> !attack cannon")
    duel.say("<Ann> !hold")
    assert duel.say("<Bo> !attack cannon aim 1") == ""
    assert duel.unit("Brigand").attack.aim == 1


def test_a_move_after_movement_is_refused(duel):
    duel.say("<Bo> !hold", "<Ann> !hold")
    assert "movement is over" in duel.refused("<Bo> !open")


def test_a_locked_move_names_who_declared_after_it(seated):
    seated.say("<Mara> !auto Brigand off; seat Brigand nobody")
    seated.say("<Mara> !fight Kestrel vs 2 Brigand", dice=[9, 5, 2])
    seated.say("<Mara> !as Brigand 1 close", "<Ann> !hold")
    assert "Kestrel has declared after it" in seated.refused("<Mara> !as Brigand 1 open")


def test_a_private_order_is_shown_before_higher_initiative_is_awaited(duel):
    said = duel.lines("<Bo> /msg !close; attack cannon aim 1")
    assert said[0].startswith("Brigand will close and attack with the cannon (aim 1). Ann: Orders?")
    assert said[1] == "-> Bo: Noted."


def test_a_private_order_stays_hidden_from_lower_initiative(duel):
    assert duel.lines("<Ann> /msg attack rifle") == ["-> Ann: Noted."]
    assert "will" not in duel.say("<Bo> !status", "<Bo> !status kestrel")


def test_the_autopilot_shows_its_move_only_to_higher_initiative(seated):
    seated.say("<Bo> !leave")
    assert "Brigand will close" in start(seated, "long")
    seated.say("<Mara> !end")
    assert "will" not in start(seated, "long", [2, 9])


@pytest.mark.parametrize(
    ("bo", "ann", "dice", "told"),
    [
        ("close", "close", [], "Kestrel and Brigand both close to Short."),
        ("close", "hold", [3, 8], "Brigand closes to Short (18 v 15)."),
        ("close", "hold", [8, 3], "Kestrel holds Brigand at Medium (20 v 13)."),
        ("close", "open", [8, 3], "Kestrel opens to Long (20 v 13)."),
        ("close", "open", [3, 5], "Kestrel and Brigand stay at Medium (15 v 15)."),
        ("hold", "hold", [], "Round 2, Medium range."),
    ],
)
def test_the_range_contest(duel, bo, ann, dice, told):
    said = duel.say(f"<Bo> !{bo}; pass", f"<Ann> !{ann}; pass", dice=dice + NEXT_ROUND)
    assert said.startswith(told)


@pytest.mark.parametrize(
    ("stealth", "sensors", "total"), [(5, 0, 15), (5, 2, 14), (1, 0, 13), (2, 9, 13)]
)
def test_stealth_less_sensors_gives_half(duel, stealth, sensors, total):
    duel.say(f"<Mara> !set Brigand stealth {stealth}; set Kestrel sensors {sensors}")
    said = duel.say("<Bo> !close; pass", "<Ann> !pass", dice=[8, 3, *NEXT_ROUND])
    assert f"(20 v {total})" in said


def test_closing_at_melee_is_holding(seated):
    start(seated, "melee")
    assert seated.say("<Bo> !close; pass", "<Ann> !pass", dice=NEXT_ROUND).startswith(
        "Round 2, Melee"
    )


def test_nothing_reaches_at_disengaging_and_opening_again_escapes(seated):
    start(seated, "extreme")
    said = seated.say("<Bo> !open", "<Ann> !hold", dice=[2, 9, *NEXT_ROUND])
    assert "opens to Disengaging" in said
    assert "Round 2" in said
    said = seated.say("<Bo> !open", "<Ann> !close", dice=[2, 9])
    assert said.endswith("Brigand (Bo) escapes. Won-lost: Kestrel 1-0, Brigand 0-1. Kestrel wins.")


def test_both_escaping_is_a_draw(seated):
    start(seated, "disengaging")
    assert seated.say("<Bo> !open", "<Ann> !open").endswith("The fight is a draw.")


def test_yielding_ends_a_duel_even_in_mid_question(asked):
    assert (
        asked.say("<Bo> !yield")
        == "Brigand (Bo) yields. Won-lost: Kestrel 1-0, Brigand 0-1. Kestrel wins."
    )


def test_range_is_checked_after_movement(seated):
    start(seated, "short")
    said = seated.say("<Bo> !close; pass", "<Ann> !close; attack sword", dice=[2, 9, *NEXT_ROUND])
    assert "Kestrel's sword misses Brigand, 14 v 21" in said


@pytest.mark.parametrize("answer", ["1", "!pick rifle", "!attack rifle", "!attack"])
def test_a_weapon_left_out_of_range_gets_a_new_question(seated, answer):
    start(seated, "short")
    seated.say("<Ann> !prefer auto")
    said = seated.say("<Bo> !pass", "<Ann> !close; attack sword", dice=[2, 9])
    assert "Ann: Your sword cannot reach at Short. What instead? 1 rifle, 2 pass." in said
    assert "out of range" in seated.refused("<Ann> !attack sword")
    assert "Kestrel's rifle misses" in seated.say(f"<Ann> {answer}", dice=[2, 9, *NEXT_ROUND])


def test_one_with_nothing_in_reach_is_told_and_not_asked(seated):
    start(seated, "long")
    said = seated.say("<Bo> !hold; attack cannon", "<Ann> !pass", dice=NEXT_ROUND)
    warning, result = said.splitlines()
    assert warning.startswith("Brigand's cannon does not reach Kestrel at Long")
    assert result.startswith("Brigand has no foe in reach. Round 2")


def test_a_bad_weapon_costs_no_turn(duel):
    assert "Did you mean cannon?" in duel.refused("<Bo> !close; attack canon")
    assert duel.unit("Brigand").move is None


def test_the_bot_never_ends_a_fight_that_people_are_playing(duel):
    for _ in range(55):
        duel.say("<Bo> !pass", "<Ann> !pass", dice=NEXT_ROUND)
    assert (duel.fight.round, duel.fight.over) == (56, False)


def test_a_round_with_standing_preferences_takes_two_lines_and_at_most_three_replies(new_table):
    for seed in range(12):
        table = new_table(seed=seed)
        table.load(DUEL)
        table.say("<Mara> !game mj", "<Ann> !play Kes; prefer auto", "<Bo> !play Bri; prefer auto")
        table.say("<Mara> !fight Kestrel vs Brigand at short")
        while not table.fight.over and all(
            len(u.machine.condition.mounts) == 2 for u in table.fight.units
        ):
            before = table.fight.round
            assert len(table.lines("<Bo> !attack cannon", "<Ann> !attack rifle")) <= 3
            assert table.fight.over or table.fight.round == before + 1


def test_a_stance_that_is_set_while_attacks_resolve_waits_for_the_next_round(asked):
    assert "will be parry 0, turn 3 from the next" in asked.say("<Bo> !defend turn 3")
    assert asked.unit("Brigand").turn == 0
    asked.say("<Ann> !pick legs", dice=[1, 7, 4])
    assert (asked.fight.round, asked.unit("Brigand").turn) == (2, 3)


def test_a_stance_stands_once_a_faster_foe_has_declared(sampled):
    table = sampled()
    table.say("<Ann> !play Wren", "<Bo> !play Grunt", "<Cy> !play Picket")
    table.say("<Mara> !fight Wren vs Grunt, Picket at short", dice=[9, 5, 2])
    table.say("<Bo> !pass; defend parry 1", "<Ann> !attack Grunt whip")
    assert "too late" in table.say("<Bo> !defend parry 2")
    assert table.unit("Grunt").parry == 1


def test_units_that_can_only_fail_critically_still_get_an_order(sampled):
    table = sampled()
    table.say("<Ann> !play Bastion; prefer auto", "<Mara> !fight Bastion vs 4 Grunt at extreme")
    table.say("<Mara> !mod Grunt -50 initiative lasting", "<Ann> !pass")
    assert table.fight.round == 2
    assert table.fight.initiative[0] == table.unit("Bastion").id


def test_an_attack_that_a_move_brings_into_reach_gets_no_warning(seated):
    start(seated, "long")
    assert seated.say("<Bo> !close; attack cannon") == ""


def test_an_attack_out_of_reach_is_warned_of_at_once_and_can_be_changed(seated):
    start(seated, "long")
    assert seated.say("<Bo> !hold; attack cannon").endswith("likely be lost. Try !close; attack.")
    assert seated.say("<Bo> !close; attack cannon") == ""
