"""A report says who played each unit at the time."""

import re

import pytest

from ircbot.store import pruning
from ircbot.web.report import render_report
from tests.missions.arena import CASTS, WEAPONS, close_quarters, pass_round
from tests.support.table import GAMES


def credit(table, unit):
    """The number of dice under each name, and whom each round's card names."""
    report = render_report(table.store, GAMES, table.store.history("#mecha", 1))
    dice = re.findall(rf"<h3>(\w+) \({unit}\)</h3>\s*<p>(\d+) d", report)
    cards = re.findall(rf'<h3>{unit} <span class="player">(.*?)</h3>', report)
    return {who: int(count) for who, count in dice}, [re.sub("<.*?>", "", one) for one in cards]


def prune(table, monkeypatch):
    monkeypatch.setattr(pruning, "KEPT_STEPS", 1)
    cast = CASTS[table.state.game]
    table.say("<Mara> !repair", f"<Mara> !fight {cast.ward} vs {cast.hero}", "<Mara> !note on")
    table.say("<Mara> !end", f"<Mara> !fight {cast.ward} vs {cast.hero}")
    assert pruning.prune(table.store)


@pytest.fixture(params=CASTS)
def begun(request, sampled):
    table, cast = sampled(request.param), CASTS[request.param]
    table.say("<Cy> hello", f"<Ann> !play {cast.hero}", f"<Bo> !play {cast.foe}")
    place = close_quarters(table, request.param)
    table.say(f"<Mara> !fight {cast.hero} vs {cast.foe} at {place}")
    return table, cast


@pytest.mark.parametrize("late", ["<Mara> !seat {} Cy", "<Mara> !auto {} on"])
@pytest.mark.parametrize("side", ["hero", "foe"])
def test_the_first_dice_stay_with_the_first_player(begun, side, late, monkeypatch):
    table, cast = begun
    unit, first = getattr(cast, side), {"hero": "Ann", "foe": "Bo"}[side]
    before = credit(table, unit)[0]
    table.say(f"{late.format(unit)}; end")
    dice, cards = told = credit(table, unit)
    assert dice[first] == before[first] > 0
    assert cards[0] == f"{first}, then {'Cy' if 'seat' in late else 'autopilot'}"
    prune(table, monkeypatch)
    assert credit(table, unit) == told


def test_each_rounds_card_names_its_own_players(begun, monkeypatch):
    table, cast = begun
    pass_round(table)
    table.say(f"<Mara> !seat {cast.foe} Cy")
    pass_round(table)
    table.say("<Mara> !end")
    assert credit(table, cast.foe)[1] == ["Bo", "Bo, then Cy", "Cy"]
    prune(table, monkeypatch)
    assert credit(table, cast.foe)[1] == ["Bo", "Bo, then Cy", "Cy"]


def test_an_amendment_moves_no_credit(begun, monkeypatch):
    table, cast = begun
    table.say(
        f"<Mara> !mod {cast.hero} -20 attack lasting", "<Bo> !prefer auto", "<Ann> !prefer auto"
    )
    for _ in range(4):
        is_ann = table.question.unit == 0
        table.say(f"<Ann> !attack {WEAPONS[table.state.game]}" if is_ann else "<Bo> !pass")
    table.say(f"<Mara> !seat {cast.hero} Cy")
    before = credit(table, cast.hero)
    assert "amends" in table.say(f"<Mara> !amend 1: mod {cast.foe} +1 evasion")
    table.say("<Mara> !end")
    assert credit(table, cast.hero) == before
    prune(table, monkeypatch)
    assert credit(table, cast.hero) == before
