"""A season beside a GM's tools, secrets, undo, amend, a restart, an export and the chronicle."""

import re

from ircbot.chat.wording import SENTENCES
from ircbot.engine import FighterSheet, Sheet, by_name
from ircbot.store.moving.exporting import export_campaign
from ircbot.story.telling import story_of
from ircbot.table.contents.lobby import CloseBoard, Vote
from ircbot.table.contents.things import sessions_of
from ircbot.table.importing import import_campaign
from ircbot.table.log.upkeep import UPKEEP
from ircbot.table.seasons import trials as dealing_work
from ircbot.web.season import season_view
from tests.seasons.flying import answer, change, end, fly, mission, offer_of, season, shelf, start
from tests.support.table import GAMES
from tests.web.conftest import visit  # noqa: F401


def everything(table):
    return table.state.campaign, shelf(table).all(Sheet)


def played_out(table):
    table.say("<Ann> !auto on", "<Bo> !auto on")
    return start(table, offer_of(table, "errand"))


def test_undo_takes_back_each_step_and_the_same_is_dealt_again(run, game):
    table = run(game)
    first = everything(table)
    fly(table, offer_of(table, "errand"), won=True)
    event = season(table).dilemma
    table.say("<Mara> !undo")
    end(table, won=True)
    assert season(table).dilemma == event
    asked = everything(table)
    answer(table, len(event.options))
    offers = season(table).offers
    assert "takes back Mara's \"!vote" in table.say("<Mara> !undo")
    assert everything(table) == asked
    answer(table, len(event.options))
    assert [one.story for one in season(table).offers] == [one.story for one in offers]
    table.say(*["<Mara> !undo"] * 3)
    assert everything(table) == first


def test_an_amended_ending_replaces_what_the_job_changed(run, trials):
    trials.edge = -10
    table = run()
    played_out(table)
    assert season(table).jobs_won == 1 and season(table).fortunes
    table.say("<Mara> !amend 1: remove Wren; remove Halcyon")
    now = season(table)
    assert (now.job, now.jobs_won, now.has_just_lost, now.fortunes) == (2, 0, True, [])
    assert table.state.campaign.stash.scrap == 24 and len(now.told) == 2


def test_a_job_cannot_be_amended_once_its_event_is_answered(run):
    table = run()
    played_out(table)
    answer(table)
    assert "First !undo" in table.refused("<Mara> !amend 1: mod Wren +1")


def test_it_survives_a_restart_and_a_move(run, new_table, tmp_path, game):
    table = run(game)
    fly(table, offer_of(table, "errand"), won=True)
    answer(table)
    told = table.say("<Ann> !season", "<Ann> !jobs")
    table.restart()
    assert table.say("<Ann> !season", "<Ann> !jobs") == told
    export_campaign(table.store, "#mecha", tmp_path / "moved")
    import_campaign((other := new_table(seed=1)).store, GAMES, tmp_path / "moved")
    other.restart()
    assert other.say("<Ann> !season", "<Ann> !jobs") == told
    fly(other, season(other).offers[0], won=True)
    answer(other)
    assert season(other).job == 3 and season(other).offers


def test_offers_that_a_restart_lost_are_dealt_by_ready(alone):
    table = alone("Ann")
    change(table, lambda campaign: setattr(campaign.season, "offers", []))
    assert "!jobs" in table.refused("<Ann> !vote 1")
    assert "1. " in table.say("<Ann> !ready") and not table.state.fighting


def test_nothing_unplayed_reaches_a_player_or_the_board(run, game, visit):  # noqa: F811
    table = run(game)
    visitor, now = visit(table), season(table)
    offered = [mission(table, one) for one in now.offers]
    foes = [one for one in shelf(table).all(FighterSheet) if one.secret]
    unnamed = by_name(foes).keys() - by_name(now.aces).keys()
    secrets = [
        *unnamed,
        *(one[:40] for job in offered for one in (job.briefing, job.won, job.lost)),
    ]
    secrets += (now.arc.finale, *(line[-15:] for ace in now.aces for line in ace.lines))
    lines = ["season", "jobs", "missions", "mission", "roster", "recap", "status", "shop designs", "vote"]  # fmt: skip
    lines += (f"{command} {one.name}" for one in offered for command in ("mission", "sheet"))
    said = table.say(*(f"<Ann> {how}{line}" for how in ("!", "/msg ") for line in lines))
    said += table.heard + visitor.words()
    assert unnamed and [one for one in secrets if re.search(rf"\b{re.escape(one)}", said)] == []
    assert all(one.name in visitor.words() for one in offered) and "8 of 8" in visitor.words()
    start(table, now.offers[0])
    assert 'id="season"' not in visitor.page()
    end(table, won=True)
    assert season(table).dilemma.options[0].label in visitor.words()


def test_a_tap_on_an_offer_votes_for_it(run, visit):  # noqa: F811
    table = run("mjmecha")
    orders = re.findall(r'data-orders="(.*?)"', visit(table).page())
    assert len(orders) == len(season(table).offers)
    table.say(f"<Mara> !{orders[1]}")
    assert season(table).chosen == 1
    (state := table.state).lobby.vote = Vote(CloseBoard(), "Close it?", ["yes", "no"], [])
    assert not season_view(GAMES["mjmecha"], state, season(table), shelf(table)).is_asked


def test_a_secret_pilot_is_in_no_event_and_no_offer(run):
    table = run()
    table.say("<Mara> /msg hide Halcyon")
    for _ in range(5):
        start(table, offer_of(table, "defence", "errand"))
        said = end(table, won=True).rpartition("The side of")[0] + answer(table)
        assert "Halcyon" not in " ".join(
            one for one in said.splitlines() if not one.startswith("->")
        )


def test_a_gm_changes_an_offer_as_any_mission(run):
    table = run()
    name = mission(table, season(table).offers[0]).name
    table.say(f"<Mara> /msg mission set {name}: reward 33 mbp; mission set {name}: win round 3")
    table.say(f"<Mara> /msg mission force {name}: Picket")
    assert re.search(rf"1\. {name}, [0-9]+%.*end of round 2.*33 MBP", table.say("<Ann> !jobs"))
    table.say(f"<Mara> !mission start {name}")
    assert table.unit("Picket").side == 1 == max(unit.side for unit in table.fight.units)
    end(table, won=True)
    assert table.sheet("Wren", "pilot")["mbp"] == 163 and season(table).job == 2


def test_a_withdrawn_offer_cannot_be_chosen_and_with_none_left_they_are_dealt_again(run):
    table = run()
    first, *others = (mission(table, one).name for one in season(table).offers)
    table.say(f"<Mara> !delete {first}")
    assert "withdrawn" in table.refused("<Ann> !vote 1")
    table.say(*(f"<Mara> !delete {name}" for name in others), "<Ann> !jobs")
    assert all(mission(table, one) for one in season(table).offers)


def test_a_deal_replaces_the_last_ones_sheets_but_not_what_a_gm_has_built_on(run):
    table = run()
    foe = next(one for one in shelf(table).all(FighterSheet) if one.secret and one.mook)
    table.say(f"<Mara> /msg copy {foe.name} as Keepsake")
    counts = []
    for _ in range(6):
        fly(table, offer_of(table, "defence", "errand"), won=True)
        answer(table)
        counts.append(len(shelf(table).all(Sheet)))
    assert max(counts) - min(counts) < 12
    table.say("<Mara> !fight Wren vs Keepsake")
    assert table.state.fighting


def test_a_deal_takes_no_name_that_the_table_has(run, sampled):
    names = [one.name for one in shelf(run()).all(FighterSheet) if one.secret]
    table = sampled()
    table.say("<Ann> !join", "<Bo> !join", *(f"<Mara> !copy Swift as {name}" for name in names))
    before = shelf(table).all(Sheet)
    table.say("<Mara> !season start")
    fly(table, season(table).offers[0], won=True)
    answer(table)
    assert all(one in shelf(table).all(Sheet) for one in before if one.name in names)


def test_a_gm_takes_one_job_for_tonight(sampled, trials, game):
    table = sampled(game)
    assert "Only the GM" in table.refused("<Ann> !join; jobs tonight")
    said = table.say("<Ann> !join", "<Mara> !jobs tonight")
    assert "%" in said and "stake" not in said
    for offer in season(table).offers:
        assert all(one.name in offer.twist for one in mission(table, offer).effect)
    said = fly(table, season(table).offers[0], won=True)
    assert season(table) is None and "!vote" not in said and not table.state.campaign.saga.begun


def test_players_vote_at_a_gms_table_and_cannot_start_or_end_a_season(run):
    table = run()
    table.say("<Ann> !vote 2", "<Bo> !vote 2")
    assert season(table).chosen == 1
    for line in ("season end", "season start", "mission start"):
        assert "Only the GM" in table.refused(f"<Ann> !{line}")
    assert "A season is on" in table.refused("<Mara> !season start")


def test_offers_are_tried_again_only_if_the_party_has_changed(run, trials):
    table = run()
    trials.tried.clear()
    table.say("<Ann> !jobs", "<Mara> !vote 1")
    assert not trials.tried
    table.say("<Cy> !join", "<Mara> !mission start")
    assert {len(one.units) for one in trials.tried} == {3}


def test_an_unsound_job_is_replaced(run, monkeypatch):
    usual, seen = dealing_work.Appraiser.first_look, []

    def first_look(self, bout, earlier=None):
        seen.append(bout.now.mission_state.name)
        return usual(self, bout, earlier)[0], len(seen) > 1

    monkeypatch.setattr(dealing_work.Appraiser, "first_look", first_look)
    offered = [one.story for one in season(run()).offers]
    assert seen[0] not in offered and offered[0] == seen[-1]


def test_the_recap_and_the_log_tell_the_story(run, trials, game):
    trials.edge = -99
    table = run(game)
    name = mission(table, offer_of(table, "errand")).name
    table.say("<Mara> !session start")
    said = played_out(table)
    pilots = "|".join(GAMES[game].starters[:2])
    assert re.search(rf"Won-lost: ({pilots}) and ({pilots}) 1-0\.", said)
    recap = table.say("<Ann> !recap")
    assert f"{name}: " in recap and re.search(rf" fell to ({pilots})", recap)
    assert season(table).fortunes[0].factor.name in recap and "Job 2" in recap
    answer(table)
    (session,) = sessions_of(table.store, "#mecha")
    parts = story_of(table.store, GAMES, "#mecha", session, brief=False).parts
    assert [one.text.partition(":")[0] for one in parts if one.kind == "heading"] == [name]
    story = " ".join(one.text for one in parts)
    assert not re.search(r"![a-z]|%|votes|Won-lost|[Ss]crap: ", story) and "choice" in story


def test_an_undone_fight_takes_no_place_in_the_recap_and_like_awards_are_counted(sampled):
    table = sampled("mjmecha")
    table.say("<Ann> !play Wren", "<Bo> !play Halcyon")
    table.say(*["<Mara> !fight Wren vs Halcyon; end Wren wins; award Wren 5 mbp"] * 4)
    table.say("<Mara> !fight Wren vs Halcyon", "<Mara> !undo")
    recap = table.say("<Ann> !recap")
    assert recap.count("Wren wins") == 4 and "left out" not in recap
    assert "Wren (4 times), 5 MBP" in recap


def test_all_that_a_log_leaves_out_is_a_fact():
    assert UPKEEP - SENTENCES.keys() == set()
