import pytest

from ircbot.campaign.seasons import dealing
from ircbot.campaign.seasons.content import Result
from ircbot.campaign.seasons.events import Caster, deal_event
from ircbot.campaign.seasons.loading import library_of
from ircbot.campaign.seasons.state import Dilemma, Option, Saga
from ircbot.chat.wording import words_for
from ircbot.engine import Shelf, by_name
from ircbot.table.seasons import news
from tests.seasons.flying import change, season, shelf, start
from tests.support.table import GAMES, samples_of

MJMECHA = GAMES["mjmecha"]


def asked(table, *options):
    def ask(campaign):
        campaign.season.offers, campaign.season.stake = [], 4
        campaign.season.dilemma = Dilemma("Well?", list(options))

    change(table, ask)
    return table


def cast(name, *pilots, scrap=20):
    content, samples = library_of(MJMECHA).content, Shelf(samples_of(MJMECHA))
    party = [samples.get(MJMECHA.fighter.type, one) for one in pilots]
    caster = Caster(MJMECHA, content, dealing.begin(content, Saga(), 1), party, scrap)
    return caster.cast(by_name(content.event)[name])


def test_an_event_is_cast_by_the_pilots_pasts():
    assert cast("Ice Sense", "Wren") is None
    assert cast("Ice Sense", "Wren", "Halcyon").text.startswith("Halcyon wakes")
    assert len(cast("The Door in the Plate", "Wren").options) == 3
    assert len(cast("The Door in the Plate", "Halcyon").options) == 2


def test_a_choice_says_what_its_bane_would_do():
    content = library_of(MJMECHA).content
    march = words_for(news.choices(cast("The Parade", "Wren"))[0], "")
    assert march.endswith(f"Seen Coming: {by_name(content.bane)['Seen Coming'].in_words}.")


def test_the_best_pilot_makes_a_check_and_nobody_is_offered_what_they_cannot_pay():
    assert cast("The Informer", "Wren", "Halcyon").options[0].pilot == "Halcyon"
    assert [len(cast("The Pedlar", "Wren", "Halcyon", scrap=n).options) for n in (5, 6)] == [2, 3]


def test_a_sequel_comes_only_after_its_mark_and_uses_it_up():
    content, wren = library_of(MJMECHA).content, Shelf(samples_of(MJMECHA)).get(MJMECHA.fighter.type, "Wren")  # fmt: skip

    def dealt(marks):
        for seed in range(8):
            now, saga = dealing.begin(content, Saga(), seed), Saga(marks=list(marks))
            deal_event(MJMECHA, now, saga, [wren], 20)
            yield now.told[-1], saga.marks

    assert not any(by_name(content.event)[name].after for name, _ in dealt([]))
    assert ("Eight Forks", []) in list(dealt(["forks"]))


@pytest.mark.parametrize(("against", "stake"), [(-99, 6), (999, 1)])
def test_a_check_is_rolled_by_the_games_rules_and_never_takes_the_last_of_the_stake(alone, game, against, stake):  # fmt: skip
    stat, pilot = library_of(GAMES[game]).content.skills["knowledge"].stat, GAMES[game].starters[0]
    good, bad = Result(say="Good.", stake=2), Result(say="Bad.", stake=-9)
    check = Option(label="Try", pilot=pilot, stat=stat, against=against, then=good, otherwise=bad)
    table = asked(alone("Ann", game=game), check, Option(label="Go", then=good))
    assert f"{pilot} checks {stat}" in table.say("<Ann> !vote try")
    assert season(table).stake == stake and season(table).offers
    assert pilot in table.say("<Ann> !why")


def test_all_that_a_choice_can_give(alone, game):
    result = Result(say="So.", scrap=3, brings="No Sleep", grows="refit", prize=True, mark="x")
    table = asked(alone("Ann", "Bo", game=game), Option(label="Take", then=result))
    scrap, pilot = table.state.campaign.stash.scrap, GAMES[game].starters[1]
    before = shelf(table).get(GAMES[game].fighter.type, pilot)
    table.say("<Ann> !vote 1", "<Bo> 1")
    campaign = table.state.campaign
    assert campaign.stash.scrap == scrap + 6 and campaign.stash.pieces[0].prize
    assert [one.factor.name for one in season(table).fortunes] == ["No Sleep"]
    assert campaign.saga.marks == ["x"] and shelf(table).get(type(before), pilot) != before


def test_a_vote_waits_for_its_first_ballot_and_then_not_for_the_silent(alone):
    table = alone("Ann", "Bo")
    assert not table.state.lobby.due
    assert "!vote" in table.refused("<Ann> !ready")
    table.say("<Ann> !vote 2")
    assert season(table).chosen is None
    table.say("/wait 601")
    assert season(table).chosen == 1 and len(table.state.away) == 1
    table.say("<Ann> !ready")
    assert table.fight.units[0].name == "Wren"
    assert "Halcyon" not in by_name(table.fight.units)


def test_the_party_can_change_its_mind_and_those_who_were_ready_are_asked_again(alone):
    table = alone("Ann", "Bo", "Cy")
    table.say("<Ann> !vote 1", "<Bo> !vote 1", "<Ann> !ready", "<Bo> !vote 2", "<Cy> !vote 2")
    assert season(table).chosen == 1 and not table.state.lobby.ready
    assert "seat" in table.refused("<Zed> !vote 1") and "1 to" in table.refused("<Ann> !vote 4")


@pytest.mark.parametrize(
    "lines", [("<Bo> !ready", "<Ann> !vote 1; ready"), ("<Ann> !vote 1; ready", "<Bo> !ready")]
)
def test_one_of_two_cannot_change_the_job_that_the_other_is_ready_for(alone, lines):
    table = alone("Ann", "Bo")
    table.say("<Ann> !vote 3", "<Bo> !vote 3", *lines)
    assert table.state.fighting and season(table).chosen == 2


def test_two_who_change_their_minds_each_vote_once(alone):
    table = alone("Ann", "Bo")
    table.say("<Ann> !vote 2", "<Bo> !vote 2; ready")
    assert "tie, which changes nothing" in table.say("<Bo> !vote 1")
    assert season(table).chosen == 1
    table.restart()
    table.say("<Ann> !vote 1")
    assert season(table).chosen == 0 and not table.state.lobby.ready


def test_whoever_is_outvoted_is_asked_again_if_they_are_ready(alone):
    table = alone("Ann", "Bo", "Cy", "Di")
    table.say(*(f"<{nick}> !vote 3" for nick in ("Ann", "Bo", "Cy")))
    table.say("<Ann> !vote 1; ready", "<Bo> !vote 1; ready", "<Cy> !vote 2; ready", "<Di> !ready")
    assert season(table).chosen == 0 and not (table.state.fighting or table.state.lobby.ready)


def damaged(table, scrap, *pilots, damage=None):
    def hurt(campaign):
        campaign.stash.scrap = scrap
        campaign.wear = {name: damage or {"core cockpit": 2} for name in pilots}

    change(table, hurt)
    return table


@pytest.mark.parametrize(("nicks", "scrap"), [(["Ann"], 8 + 6), (["Ann", "Bo"], 8 + 2 * 4)])
def test_even_a_lost_job_gives_scrap_and_more_to_one_who_flies_alone(alone, nicks, scrap):
    table = alone(*nicks)
    table.say(*(f"<{nick}> !{line}" for line in ("vote 1", "ready") for nick in nicks))
    table.say(*(f"<{nick}> !yield" for nick in nicks))
    assert table.state.campaign.stash.scrap == scrap


def test_a_refit_takes_the_place_of_a_repair(alone, trials):
    table = damaged(alone("Ann"), 20, "wren")
    table.say("<Ann> !stash refit")
    assert table.sheet("Wren", "pilot")["mbp"] == 135 and table.state.campaign.stash.scrap == 12
    assert "only one" in table.refused("<Ann> !stash refit")
    assert "in place of your repair" in table.say("<Ann> !what refit")
    assert "Still damaged: Wren" in table.say("<Ann> !repair", "<Ann> !vote 1", "<Ann> !ready")
    assert table.state.campaign.stash.scrap == 12
    for fight in (trials.tried[-1], table.fight):
        assert fight.units[0].machine.condition.cockpit_hits == 2


def test_a_repair_takes_the_place_of_a_refit_and_is_made_unasked(alone):
    table = damaged(alone("Ann", "Bo"), 20, "wren", "halcyon")
    table.say("<Ann> !repair")
    assert "only one" in table.refused("<Ann> !stash refit")
    assert "no GM" in table.refused("<Ann> !repair Halcyon") + table.refused("<Bo> !repair free")
    table.say("<Ann> !vote 1; ready", "<Bo> !vote 1; ready")
    assert table.state.campaign.stash.scrap == 10 and not table.state.campaign.wear


def test_a_new_name_brings_no_second_refit(alone, game):
    table = alone("Ann", game=game)
    change(table, lambda campaign: setattr(campaign.stash, "scrap", 40))
    table.say("<Ann> !stash refit", "<Ann> !join as Nova")
    assert "only one" in table.refused("<Ann> !stash refit")


def test_a_refit_cannot_take_what_anothers_repair_needs(alone):
    assert "repair Halcyon" in damaged(alone("Ann", "Bo"), 12, "halcyon").refused(
        "<Ann> !stash refit"
    )
    assert "has 7" in damaged(alone("Ann"), 7).refused("<Ann> !stash refit")


def test_a_refit_is_not_refused_for_a_repair_that_would_not_have_been_made(alone):
    table = damaged(alone("Ann", "Bo", game="mechastellar"), 16, "lark", "shrike", damage={"hp": 0})
    assert "Shrike 10 (not made)" in table.say("<Ann> !jobs")
    assert "repair Lark" in table.refused("<Bo> !stash refit")
    table.say("<Ann> !stash refit")
    assert table.state.campaign.stash.scrap == 8


def test_a_duel_is_no_free_repair(alone):
    table = damaged(alone("Ann", "Bo"), 0, "wren")
    table.say("<Ann> !duel Bo", "<Bo> !vote 1", "<Bo> !yield")
    assert table.state.campaign.wear and season(table).offers


def test_a_veteran_is_paid_in_scrap(run):
    table = run()
    table.say("<Mara> !award all 400 mbp; season end; season start")
    assert all(one.scrap or one.prize for one in season(table).offers)


def test_growth_ends_where_foes_could_not_keep_up(run):
    table = run("mechastellar")
    table.say(*["<Mara> !award all 100 points"] * 6)

    def skip_to_the_end(campaign):
        campaign.season.job, campaign.season.offers = 12, []

    change(table, skip_to_the_end)
    assert table.say("<Mara> !jobs").count("Pays 3 scrap each") == 2


def test_a_veterans_refit_buys_the_party_a_boon(run):
    table = run()
    table.say("<Mara> !award Wren 400 mbp")
    told, before = table.say("<Ann> !jobs"), table.sheet("Wren", "pilot")
    table.say("<Ann> !stash refit")
    (boon,) = season(table).fortunes
    assert f"16 scrap buys {boon.factor} for 2 jobs" in told and "8 scrap buys 5 MBP" in told
    assert table.state.campaign.stash.scrap == 0 and table.sheet("Wren", "pilot") == before
    told = table.say("<Ann> !jobs")
    assert "trying them again" in told and "the GM has changed" not in told
    start(table, season(table).offers[0])
    assert by_name(table.fight.mission_state.effects)[boon.factor.name].unsized


def test_an_order_between_jobs_is_told_what_the_table_waits_for(alone, game):
    table = alone("Ann", game=game)
    assert "Choose one of the !jobs" in table.refused("<Ann> !yield")
    table.say("<Ann> !vote 1")
    assert f"!ready for {season(table).offers[0].story}" in table.refused("<Ann> !yield")
    table.say("<Ann> !ready", "<Ann> !yield")
    assert season(table).dilemma.options[0].label in table.refused("<Ann> !yield")
