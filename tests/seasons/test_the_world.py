import pytest

from ircbot.campaign.seasons.dealing import wanted_chance
from ircbot.campaign.seasons.state import LAST_JOB
from ircbot.engine.kernel.mission_rules import waiting_units
from tests.missions.arena import pass_round
from tests.seasons.flying import (
    answer,
    change,
    end,
    fly,
    mission,
    offer_of,
    season,
    start,
    until_offered,
)


def skip_the_event(table):
    change(table, lambda campaign: setattr(campaign.season, "dilemma", None))
    table.say("<Mara> !jobs")


def test_a_raid_takes_its_holding_and_makes_the_finale_likelier(run, game):
    table = run(game)
    offer = until_offered(table, "raid")
    before = season(table)
    assert offer.target in fly(table, offer, won=True)
    after = season(table)
    assert [one.name for one in after.standing] == [one.name for one in before.standing if one.name != offer.target]  # fmt: skip
    assert wanted_chance(after, "finale") > wanted_chance(before, "finale")


def test_a_lost_raid_takes_nothing_and_a_second_defeat_costs_more(run):
    table, costs = run(), []
    for _ in range(3):
        before = season(table)
        fly(table, offer_of(table, "errand"), won=False)
        left = any(one.purpose == "defence" for one in before.offers)
        costs.append(before.stake - season(table).stake - 2 * left)
        change(table, lambda campaign: setattr(campaign.season, "stake", 8))
        skip_the_event(table)
    assert costs == [1, 2, 2] and season(table).strength == 6 and not season(table).fortunes


@pytest.mark.parametrize(("taken", "won", "stake"), [("defence", True, 8), ("defence", False, 1), ("errand", True, 2)])  # fmt: skip
def test_a_defence_is_won_lost_or_left(run, taken, won, stake):
    table = run()
    until_offered(table, "defence")
    change(table, lambda campaign: setattr(campaign.season, "stake", 4))
    fly(table, offer_of(table, taken), won=won)
    assert season(table).stake == stake


def test_an_ace_who_outlasts_a_fight_comes_back_with_a_new_line(run, game):
    table = run(game)
    offer = until_offered(table, "hunt")
    (before,) = (one for one in season(table).aces if one.name == offer.target)
    said = start(table, offer) + pass_round(table)
    assert table.unit(offer.target).is_secret and before.lines[0][-12:] in said
    end(table, won=False)
    (after,) = (one for one in season(table).at_large if one.name == offer.target)
    assert (after.escapes, after.lines) == (before.escapes + 1, before.lines[1:])
    assert f"{offer.target} (has outlasted" in table.say("<Ann> !season")


def test_a_hunt_puts_its_ace_out_and_pays_a_prize_even_if_a_player_takes_the_name(run):
    table = run()
    offer = until_offered(table, "hunt")
    table.say(f"<Cy> !new {offer.target}: random", "<Cy> !leave")
    start(table, offer_of(table, "hunt"))
    pass_round(table)
    table.say(f"<Mara> !remove Secret {offer.target}")
    assert offer.target not in [one.name for one in season(table).at_large]
    assert table.state.campaign.stash.pieces[-1].prize == offer.prize


def test_a_hunt_that_is_won_before_its_ace_comes_still_does_what_it_offered(run, game):
    table = run(game)
    offer = until_offered(table, "hunt")
    assert f"{offer.target} out (not here yet)" in start(table, offer)
    assert f"{offer.target} will not fly again" in end(table, won=True)


def test_the_finale_is_made_from_what_still_stands(run, game):
    table = run(game)

    def wear_down(campaign):
        campaign.season.job, campaign.season.offers = LAST_JOB, []
        campaign.season.aces[0].is_out = campaign.season.holdings[0].is_taken = True

    change(table, wear_down)
    table.say("<Mara> !jobs")
    now = season(table)
    assert [one.purpose for one in now.offers] == ["finale", "finale"]
    start(table, now.offers[0])
    names = {unit.sheet for unit in (*table.fight.units, *waiting_units(table.fight))}
    assert {now.arc.leader, now.aces[1].name} <= names and now.aces[0].name not in names
    effects = {one.name for one in table.fight.mission_state.effects}
    assert {one.name for one in now.standing if one.effect} <= effects
    assert now.holdings[0].factor.name not in effects
    assert "season is lost" in end(table, won=False)
    table.say("<Mara> !season start")
    assert season(table).aces[0].name == now.aces[1].name


@pytest.mark.parametrize(("won", "renown"), [(True, [1, 2, 3, 4, 4]), (False, [-2, -4, -4])])
def test_a_seasons_result_makes_the_next_harder_or_easier_within_limits(run, won, renown):
    table, seen = run(), []
    at_first = wanted_chance(season(table), "raid")

    def skip_to_the_end(campaign):
        campaign.season.job, campaign.season.offers = LAST_JOB, []

    for _ in renown:
        change(table, skip_to_the_end)
        table.say("<Mara> !jobs")
        fly(table, season(table).offers[0], won=won)
        table.say("<Mara> !season start")
        seen.append(season(table).renown)
    assert seen == renown
    assert wanted_chance(season(table), "raid") - at_first == pytest.approx(
        -0.1 if won else 0.08, abs=0.01
    )


def test_a_boon_lasts_two_jobs_and_is_left_out_of_sizing(run, trials):
    table = run()
    offer = offer_of(table, "errand")
    fly(table, offer, won=True)
    for is_felt in (True, True, False):
        trials.sized.clear()
        skip_the_event(table)
        job = mission(table, offer_of(table, "defence", "raid"))
        assert any(one.unsized for one in (*job.effect, *job.force)) == is_felt
        assert not any(one.unsized for fight in trials.sized for one in fight.mission_state.effects)
        fly(table, offer_of(table, "defence", "raid"), won=True)


@pytest.mark.parametrize("name", ["Wren", "Nova"])
def test_jobs_are_sized_to_the_pilots_as_they_began_and_tried_as_they_are(run, trials, name):
    table = run()
    table.say("<Mara> !award Wren 5 reactions")
    fly(table, offer_of(table, "errand"), won=True)
    trials.sized.clear()
    if name != "Wren":
        table.say(f"<Ann> !join as {name}")
    answer(table)

    def reactions(fights):
        return {unit.pilot.reactions for one in fights for unit in one.units if unit.name == name}

    assert reactions(trials.sized) == {13} and reactions(trials.tried[-1:]) == {18}


def test_a_job_that_nobody_wins_is_offered_again(run):
    table = run()
    start(table, season(table).offers[0])
    before = season(table)
    table.say("<Mara> !end")
    assert season(table) == before
    table.say("<Mara> !mission start")
    assert table.state.fighting
