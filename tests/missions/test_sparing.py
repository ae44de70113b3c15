"""A fight can be lost by putting out a foe, and the autopilot knows it."""

import re

import pytest

from ircbot.engine import intent_of
from tests.missions.arena import CASTS, close_quarters, log_of, mission


def start(table):
    return table.say("<Mara> !mission start Cold Harbour written")


def attackers_in(told):
    return set(re.findall(r"#\d+ (\w+)", told))


def play_out(table, game, *forces, **goals):
    """With the autopilot in every seat, and everyone in reach."""
    table.load_text(mission(game, *forces, at=close_quarters(table, game), **goals))
    table.say(f"<Ann> !play {CASTS[game].hero}", "<Ann> !auto on")
    start(table)
    assert table.fight.over
    return log_of(table)


@pytest.mark.parametrize("state", ["out", "hurt"])
def test_the_autopilot_leaves_a_foe_alone_who_must_be_spared(sampled, game, cast, state):
    table, foes = sampled(game), {"side": "foes", "units": cast.foe}
    told = play_out(table, game, foes, win=["round 4"], lose=[f"{cast.foe} {state}"])
    assert attackers_in(told) == {cast.foe}


def test_it_still_fights_the_others(sampled, game, cast):
    foes = {"side": "foes", "units": f"{cast.foe}, {cast.ward}"}
    allies = {"side": "allies", "units": f"5 {cast.hero}"}
    goals = {"win": [f"{cast.ward} out"], "lose": [f"{cast.foe} hurt"]}
    assert f"is met: {cast.ward} out" in play_out(sampled(game), game, foes, allies, **goals)


def test_it_attacks_a_foe_who_must_be_hurt_and_not_put_out(sampled, game, cast):
    foes = {"side": "foes", "units": cast.foe}
    told = play_out(sampled(game), game, foes, win=[f"{cast.foe} hurt"], lose=[f"{cast.foe} out"])
    assert cast.hero in attackers_in(told)


def test_only_the_one_that_would_lose_the_fight_is_spared(briefed, cast):
    foes = {"side": "foes", "units": f"3 {cast.foe}"}
    start(table := briefed(foes, win=["round 5"], lose=[f"2 {cast.foe} out"]))
    assert not intent_of(table.fight, table.fight.units[0]).spared
    table.say(f"<Mara> !as {cast.foe} 1: yield")
    assert intent_of(table.fight, table.fight.units[0]).spared >= {2, 3}


def test_srw_does_not_counter_one_who_must_be_spared(sampled):
    table = sampled("srw")
    table.say("<Mara> !rules counterattacks on")
    foes = {"side": "foes", "units": "Merlin"}
    told = play_out(table, "srw", foes, win=["round 4"], lose=["Merlin out"])
    assert attackers_in(told) == {"Merlin"}
