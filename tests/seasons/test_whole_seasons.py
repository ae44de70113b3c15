import re

import pytest

from ircbot.campaign.seasons.state import FIRST_FINALE, LAST_JOB
from tests.seasons.flying import answer, fly, offer_of, season
from tests.support.table import GAMES


def play(table, nicks, orders="auto on", purposes=("finale", "defence", "raid", "errand")):
    """To the season's end, on `!vote` and `!ready`."""
    said = []
    while not season(table).result:
        assert len(said) < 200
        number = 1 if season(table).dilemma else season(table).offers.index(offer_of(table, *purposes)) + 1  # fmt: skip
        was_an_event = season(table).dilemma
        said += (table.say(f"<{nick}> !vote {number}") for nick in nicks)
        if not was_an_event:
            said += (table.say(f"<{nick}> !{orders}; ready") for nick in nicks)
    return " ".join(said)


def test_a_party_wins_a_season_with_no_gm_and_goes_on_to_another(alone, trials, game):
    trials.edge = -99
    table = alone("Ann", "Bo", game=game)
    said, first = play(table, ["Ann", "Bo"]), season(table)
    assert first.result == "won" and FIRST_FINALE <= first.job <= LAST_JOB
    assert said.count("season is won") == 1 and "season is won" in table.say("<Ann> !season")
    assert not re.search(r"\bGM\b", said) and not table.state.campaign.wear
    seats = table.state.campaign.seats
    table.say("<Ann> !ready", "<Bo> !ready")
    second = season(table)
    assert (second.number, second.job, second.result) == (2, 1, "") and second.offers
    assert second.arc.faction != first.arc.faction and table.state.campaign.seats == seats
    assert {one.name for one in second.standing}.isdisjoint(one.factor.name for one in first.holdings)  # fmt: skip


def test_defeats_lose_it_and_another_follows(alone, game):
    table = alone("Ann", game=game)
    while not season(table).result:
        if season(table).dilemma:
            table.say("<Ann> !vote 1")
        said = table.say("<Ann> !vote 1", "<Ann> !ready")
        while table.state.fighting:
            said = table.say("<Ann> !yield")
    assert season(table).stake == 0 and season(table).job < FIRST_FINALE
    assert "season is lost" in said and "season is lost" in table.say("<Ann> !season")
    assert re.search(r"\bwins\.$", said)
    table.say("<Ann> !ready")
    assert season(table).number == 2 and season(table).stake == 8


def test_the_real_simulator_deals_offers_with_chances(new_table, game):
    table = new_table(seed=3)
    table.load(GAMES[game].samples)
    offers = re.findall(
        r"^([123])\. .+?, ([0-9]+)%\.", table.say(f"<Ann> !start {game} season"), re.M
    )
    assert [number for number, _ in offers] in (["1", "2"], ["1", "2", "3"])
    for (_, told), offer in zip(offers, season(table).offers, strict=True):
        assert offer.appraisal.fights >= 80
        assert abs(int(told) - 100 * offer.appraisal.wins / offer.appraisal.fights) <= 1


def test_one_follows_the_missions(opened_with_missions, trials):
    table = opened_with_missions
    assert "for a new season" in table.say("<Ann> !auto on; ready")
    table.say("<Ann> !ready")
    assert season(table).offers and not table.state.fighting


@pytest.fixture
def opened_with_missions(new_table):
    table = new_table(seed=1)
    table.load(GAMES["mjmecha"].samples)
    table.load_text('game = "mjmecha"\n[[mission]]\nname = "Only"\n[[mission.force]]\nside = "foes"\nunits = "1 Grunt"')  # fmt: skip
    table.say("<Ann> !start")
    return table


@pytest.mark.parametrize("purposes", [("raid", "hunt"), ("errand",), ("defence",)])
def test_no_story_is_told_twice_in_a_season_and_offers_differ(run, game, purposes):
    table = run(game)
    said = table.heard
    while not season(table).result:
        offers = season(table).offers
        assert 2 <= len(offers) <= 3 and len({one.aim for one in offers}) == len(offers)
        assert (season(table).job >= FIRST_FINALE) == bool(offer_of(table, "finale"))
        said += fly(
            table, offer_of(table, *purposes, "defence", "raid", "hunt", "finale"), won=True
        )
        said += answer(table) if season(table).dilemma else ""
    scenes = re.findall(r"\[Scene\] “(.*?)”", said)
    assert len(scenes) > 12 and len(set(scenes)) == len(scenes)
    assert "{" not in said
