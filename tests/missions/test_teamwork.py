"""Spotting and guarding, and what `!odds` makes of them, in every game."""

import re

import pytest

from tests.missions.arena import GUNS, close_quarters, log_of, pass_round, wait_for

#: What spotting adds to hit.
SPOTTED = {"mjmecha": 4, "mechastellar": 3, "pilz": 3, "srw": 6}


@pytest.fixture
def pair(sampled, game, cast):
    """Ann's hero and Bo's ward face two foes, whom the GM runs. It is the hero's turn."""
    table = sampled(game)
    table.say(f"<Ann> !play {cast.hero}; prefer auto", f"<Bo> !play {cast.ward}; prefer auto")
    sides = f"{cast.hero}, {cast.ward} vs 2 {cast.foe} at {close_quarters(table, game)}"
    table.say(f"<Mara> !auto {cast.foe} off; fight {sides}")
    if game != "mjmecha":
        wait_for(table, cast.hero)
    return table


def shoot(table, game, cast, foe=1):
    """The ward attacks, and the round is played to its end."""
    if game != "mjmecha":
        wait_for(table, cast.ward)
    table.say(f"<Bo> !attack {cast.foe} {foe} {GUNS[game]}")
    pass_round(table)


def spotting_bonuses(table):
    rolls = (roll for one in table.store.history("#mecha", 1) for roll in one.rolls)
    return [int(n) for roll in rolls for n in re.findall(r"spotted (\d)", roll.explain())]


@pytest.mark.parametrize("foe", [1, 2])
def test_spotting_helps_an_ally_against_that_foe_alone(pair, game, cast, foe):
    pair.say(f"<Ann> !spot {cast.foe} 1")
    pair.restart()
    shoot(pair, game, cast, foe)
    assert f"{cast.hero} spots {cast.foe} 1." in log_of(pair)
    assert spotting_bonuses(pair) == [SPOTTED[game]] * (foe == 1)


def test_spotting_wears_off(pair, game, cast):
    pair.say(f"<Ann> !spot {cast.foe} 1")
    pass_round(pair)
    if game != "mjmecha":
        wait_for(pair, cast.hero)
    pair.say("<Ann> !pass")
    shoot(pair, game, cast)
    assert spotting_bonuses(pair) == []


def test_spotting_is_undone_and_survives_an_amendment(pair, game, cast):
    pair.say(f"<Ann> !spot {cast.foe} 2", "<Mara> !undo", f"<Ann> !spot {cast.foe} 1")
    shoot(pair, game, cast)
    assert "amends the fight" in pair.say(f"<Mara> !amend 1: mod {cast.ward} +1 attack")
    assert f"spotted {SPOTTED[game]}" in pair.say("<Bo> !why 1")


def test_spotting_needs_one_foe_and_an_ally(pair, cast):
    assert f"Which foe: {cast.foe} 1 or {cast.foe} 2?" in pair.refused("<Ann> !spot")
    assert "There is no foe" in pair.refused(f"<Ann> !spot {cast.ward}")
    pair.say("<Bo> !yield")
    assert "has no ally to spot for" in pair.refused(f"<Ann> !spot {cast.foe} 1")


@pytest.mark.parametrize("spots", [False, True])
def test_nobody_steps_in_for_a_foe_that_is_spotted(pair, game, cast, spots):
    pair.say(f"<Mara> !as {cast.foe} 2: guard {cast.foe} 1")
    pair.say(f"<Ann> !spot {cast.foe} 1" if spots else "<Ann> !pass")
    shoot(pair, game, cast)
    assert (f"{cast.foe} 2 steps in" in log_of(pair)) != spots


def test_odds_are_against_the_guard_who_would_step_in(pair, game, cast):
    def odds():
        return pair.refused(f"<Bo> !odds attack {cast.foe} 1 {GUNS[game]}")

    pair.say(f"<Mara> !mod {cast.foe} 2 +3 evasion lasting")
    alone = odds()
    pair.say(f"<Mara> !as {cast.foe} 2: guard {cast.foe} 1")
    assert f"{cast.foe} 2 (who steps in for {cast.foe} 1)" in odds()
    guarded, unguarded = (float(re.search(r"([\d.]+)% to hit", one)[1]) for one in (odds(), alone))
    assert guarded < unguarded


def test_two_cannot_guard_each_other(pair, cast):
    pair.say(f"<Ann> !guard {cast.ward}")
    assert "who already guards" in pair.refused(f"<Bo> !guard {cast.hero}")
    pair.say("<Ann> !guard off")
    assert f"{cast.ward} guards {cast.hero}" in pair.say(f"<Bo> !guard {cast.hero}")


def test_a_guard_who_is_out_of_place_is_told_where_to_be(sampled, game, cast):
    table, guard = sampled(game), f"<Ann> !guard {cast.ward}"
    table.say(f"<Ann> !play {cast.hero}", f"<Bo> !play {cast.ward}")
    table.say(f"<Mara> !auto {cast.foe} off; fight {cast.hero}, {cast.ward} vs {cast.foe}")
    assert "To step in" not in table.say(guard, "<Ann> !guard off")
    table.say(f"<Mara> !set {cast.hero} {cast.place_figure} {cast.far.partition('-')[0]}")
    assert f"To step in, {cast.hero} must first be " in table.say(guard)


def test_odds_name_a_guard_whose_figures_are_secret(sampled, game, cast):
    table, gun = sampled(game), GUNS[game]
    table.say(f"<Bo> !play {cast.ward}", f"<Mara> /msg hide {cast.hero}")
    sides = f"{cast.ward} vs {cast.foe}, {cast.hero} at {close_quarters(table, game)}"
    table.say(f"<Mara> !auto {cast.foe} off; auto {cast.hero} off; fight {sides}")
    table.say(f"<Mara> !as {cast.hero}: guard {cast.foe}")
    said = table.refused(f"<Bo> !odds attack {cast.foe} {gun}")
    assert said.endswith(f"{cast.hero} may step in for {cast.foe}.")
