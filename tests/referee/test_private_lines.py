"""Nothing that a player does in private changes what the table relies on, unheard."""

import random

import pytest

from tests.support import lines
from tests.support.table import DUEL, GAMES


def what_the_table_relies_on(table, game):
    """All but secret orders and standing answers."""
    campaign, fight = table.state.campaign, table.fight
    seats = {name: (seat.person, seat.autopilot) for name, seat in campaign.seats.items()}
    units = [(game.narrator.condition(fight, unit), unit.boosts) for unit in fight.units]
    kept = campaign.owners, campaign.wear, campaign.rules, campaign.notes
    return table.store.sheets(), seats, kept, units, game.picture(fight)


@pytest.mark.parametrize("game", lines.SCENES)
def test_whatever_a_private_line_changes_is_heard_in_the_channel(sampled, game):
    table, chance, changes = sampled(game), random.Random(2), 0
    table.say(*lines.opening(game))
    fight, _, anns, bos, _ = lines.SCENES[game]
    for turn in range(250):
        if not table.state.fighting:
            table.say(f"<Mara> !repair all; {fight}")
        if turn % 10 == 0:
            table.say(f"<Mara> !mod {anns} -1", f"<Mara> !mod {bos} -1")
        before, line = what_the_table_relies_on(table, GAMES[game]), lines.line(game, chance, 2, 1)
        heard = [said for said in table.lines(line) if not said.startswith("-> ")]
        if what_the_table_relies_on(table, GAMES[game]) != before:
            changes += 1
            assert heard, line
    assert changes > 10


def test_a_private_check_uses_up_no_modifier_and_a_public_one_does(duel):
    duel.say("<Mara> !mod Kestrel -5 stunned")
    assert "stunned (GM) 5" in duel.say("<Ann> /msg check reactions", dice=[5])
    assert "stunned (GM) 5" in duel.say("<Ann> !check reactions", dice=[5])
    assert "stunned" not in duel.say("<Ann> !check reactions", dice=[5])


def test_a_private_refit_is_announced_without_the_rest_of_its_line(sampled):
    table = sampled()
    table.say("<Ann> !play Swift", "<Mara> !fight Swift vs Wren")
    said = table.lines("<Ann> /msg attack rifle aim 2; refit -sword")
    heard = " ".join(line for line in said if not line.startswith("-> "))
    assert 'and Swift in private: "!refit -sword".' in heard
    assert '"!attack' not in heard


def test_the_gms_mooks_cannot_be_disarmed_unseen_and_undo_arms_them_again(sampled):
    table = sampled()
    table.say("<Bo> !play Grunt")
    assert 'Grunt in private: "!refit -rifle".' in table.lines("<Bo> /msg refit -rifle")[-1]
    table.say("<Mara> !undo")
    assert "Rifle" in table.say("<Mara> !sheet Grunt")


def test_a_private_stance_is_told_once(duel):
    assert "Kestrel's stance is now parry 2, turn 0." in duel.say("<Ann> /msg defend parry 2")
    assert "stance is now" not in duel.say("<Ann> /msg defend parry 2")


def test_padding_hides_no_part_of_a_private_change_and_a_replacement_is_told(sampled):
    table = sampled("srw")
    assert table.lines("<Ann> /msg new Nova: real")[0] == "Ann makes Nova."
    assert 'changes Nova in private: "!new Nova: super"' in table.say("<Ann> /msg new Nova: super")
    assert "mobility" in table.lines(f"<Ann> /msg upgrade hp,{'_' * 250}mobility")[-1]


@pytest.mark.parametrize("leaving", ["<Ann> /msg play Kestrel", "<Ann> !leave", "<Mara> !seat Brigand nobody"])  # fmt: skip
def test_standing_answers_do_not_outlast_the_seat(table, leaving):
    table.load(DUEL)
    table.say("<Mara> !game mjmecha", "<Ann> /msg play Brigand; prefer take core", leaving)
    assert table.state.campaign.seat("Brigand").preferences is None


def test_a_slower_foe_cannot_act_on_a_secret_order_that_is_shown_to_a_faster(sampled):
    table = sampled(seed=1)
    table.say("<Ann> !play Wren", "<Bo> !play Swift", "<Cy> !play Bastion")
    table.say("<Mara> !fight Wren, Bastion vs Swift at short", "<Bo> /msg open Wren; attack Wren rifle")  # fmt: skip
    assert "Swift will open from Wren" in table.say("<Ann> /msg pass")
    assert "order stands" in table.refused("<Ann> !close Swift")
    assert "order stands" in table.refused("<Ann> !attack whip")
