"""Pilots that the table lends."""

from tests.support.table import GAMES


def held(table):
    return list(table.state.campaign.seats)


def test_each_comer_is_lent_another_pilot_even_when_the_samples_run_out(opened, game):
    nicks = [f"Player{letter}" for letter in "ABCDEFGH"]
    table = opened(*nicks, game=game)
    assert len(held(table)) == 8 and held(table)[-1].endswith(" ii")
    table.say(*(f"<{nick}> !ready" for nick in nicks))
    assert len(table.fight.units) == 9


def test_a_second_join_changes_nothing(opened):
    table = opened("Ann")
    assert "Wren" in table.refused("<Ann> !join") + table.refused("<Ann> !start")


def test_join_takes_a_named_pilot_unless_it_is_anothers(opened):
    table = opened("Ann")
    table.refused("<Bo> !join Wren")
    table.say("<Bo> !join Swift")
    assert held(table) == ["wren", "swift"]


def test_a_pilot_that_was_refitted_waits_for_its_player(opened):
    table = opened("Ann")
    table.say("<Ann> !refit -chain whip", "<Ann> !leave", "<Bo> !join")
    assert held(table) == ["halcyon"]
    table.say("<Ann> !join")
    assert held(table) == ["halcyon", "wren"]


def test_a_lent_pilot_becomes_ones_own_with_all_that_it_has_earned(opened, game):
    table, lent = opened("Ann", "Bo", "Cy", game=game), GAMES[game].starters[0]
    fresh = table.say(f"<Bo> !sheet {lent}")
    table.say(*(f"<{nick}> !auto on; ready" for nick in ("Ann", "Bo", "Cy")), "<Ann> !join as Ash")
    own = table.say("<Ann> !sheet")
    assert all(words in own for words in ("Ash", "1 fight", "Cold Harbour"))
    assert table.say(f"<Bo> !sheet {lent}") == fresh
    table.say("<Ann> !leave")
    assert "Ann" in table.refused("<Di> !join Ash")
    assert lent in table.say("<Di> !join") and "Ash" in table.say("<Ann> !join")


def test_a_new_name_takes_the_refit_and_leaves_the_librarys_machine(opened):
    table = opened("Ann", "Bo")
    table.say("<Ann> !refit -chain whip", "<Ann> !join as Ash", "<Ann> !join as Elm")
    assert "whip:" not in table.say("<Bo> !sheet Elm") and "whip:" in table.say("<Bo> !sheet Wren")
    own = sorted(one.key.id for one in table.store.sheets() if one.key.channel)
    assert own == ["elm", "elm's foil"]


def test_a_new_name_is_nobody_elses_and_gives_no_secret_away(opened):
    table = opened("Ann")
    table.refused("<Ann> !join as Swift")
    assert table.say("<Ann> !join as Scarecrow") == "Wren is now Scarecrow, and is Ann's own."
    table.say("<Ann> !ready")
    assert table.fight.units[1].is_secret
    table.refused("<Ann> !join as Ash")


def test_a_newcomer_takes_over_a_unit_that_was_left_in_mid_mission(opened):
    table = opened("Ann", "Bo")
    table.say("<Ann> !ready", "<Bo> !ready", "<Bo> !leave")
    table.refused("<Ann> !join Halcyon")
    table.say("<Cy> !join")
    assert table.state.player_of(table.unit("Halcyon"))


def test_a_gms_table_lends_pilots_too(sampled, game):
    assert GAMES[game].starters[0] in sampled(game).say("<Ann> !join")


def test_a_newcomer_can_name_their_pilot_as_they_join(opened):
    table = opened("Ann")
    table.say("<Bo> !join as Ash")
    assert held(table) == ["wren", "ash"]
