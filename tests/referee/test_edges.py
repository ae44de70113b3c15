"""Small rules of the core that no story happens to touch."""

import gc

import pytest

from ircbot.engine import Boost, GridFight, GridUnit, Unit
from ircbot.engine.kernel import muster
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.log.reading import public_exchange
from ircbot.table.transaction import Transaction
from tests.mjmecha.arena import NEXT_ROUND


def test_a_second_new_pilot_does_not_take_a_players_seat_from_the_first(sampled):
    table = sampled("mechastellar")
    table.say("<Ann> !new Comet: 4", "<Ann> !new Spare: 3")
    assert "Ann plays Comet." in table.say("<Mara> !status")
    assert "Spare (Ann)" not in table.say("<Mara> !roster")


def test_the_gm_may_replace_a_players_sheet(sampled):
    table = sampled("mechastellar")
    table.say("<Ann> !new Comet: 4", "<Mara> !new Comet: 2")
    assert table.sheet("Comet")["performance"] == 2


def test_undo_does_not_send_a_player_who_is_back_away_again(duel):
    duel.say("<Mara> !clock 60s", "<Ann> !pass")
    duel.say("/wait 61s", dice=[2, 9, *NEXT_ROUND])
    assert duel.state.away
    duel.say("<Mara> !mod Kestrel +1 attack")
    duel.say("<Bo> back now", "<Mara> !undo")
    assert not duel.state.away


def test_what_a_private_line_made_public_is_logged_without_the_line(duel):
    duel.say("<Bo> !pass")
    duel.say("<Ann> /msg attack rifle", dice=[2, 9, *NEXT_ROUND])
    last = duel.store.history("#mecha", 1)[-1]
    last.entries = [entry for entry in last.entries if entry.reader is None]
    actor, typed, passages, _ = public_exchange(last)
    assert (actor, typed) == ("", "")
    assert "rifle misses" in passages[0].text


def test_a_lasting_modifier_for_any_roll_outlasts_an_earlier_roll():
    unit = Unit(boosts=[Boost("dug in", 2, lasting=True), Boost("luck", 5)])
    assert unit.boost_after("damage", "attack") == 2


@pytest.mark.parametrize("square", [(3, 0), (-1, 0), (0, 2), (0, -1)])
def test_a_grid_ends_on_every_side(square):
    assert not GridFight[GridUnit](rows=["...", "..."], gap=1).holds(square)


def test_a_fight_takes_its_last_newcomer_and_no_more(duel, monkeypatch):
    monkeypatch.setattr(muster, "MAX_EVER", 3)
    duel.say("<Mara> !add 1 Brigand")
    assert "At most 3 units" in duel.refused("<Mara> !add 1 Brigand")


def test_one_who_is_in_the_fight_cannot_join_it_again(duel):
    assert "already in the fight" in duel.refused("<Mara> !add Brigand")


def test_odds_weigh_no_order_after_the_turn_would_be_over(sampled):
    table = sampled("srw")
    table.say("<Ann> !play Tern", "<Mara> !auto Dart off; fight Tern vs Dart at 3")
    assert "turn is over" in table.refused("<Ann> !odds attack pistol; attack pistol")


def test_a_line_leaves_its_table_to_no_slow_collection(sampled):
    table = sampled()

    def open_tables():
        return sum(type(one) in (OpenTable, Transaction) for one in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = open_tables()
        table.say("<Mara> !fight Wren vs 2 Grunt")
        assert open_tables() == before
    finally:
        gc.enable()
