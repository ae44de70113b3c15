"""Opening a table with no GM, and starting its missions."""

import pytest

from ircbot.engine import Refusal
from ircbot.table.operations import readiness
from tests.missions.arena import mission
from tests.support.table import GAMES


def party(table):
    """The nicks of those who fly."""
    people = filter(None, map(table.state.player_of, table.fight.units))
    return set(table.store.nicks(list(people)).values())


def test_alone_start_and_ready_reach_round_1(new_table, game):
    table = new_table(seed=1)
    table.load(GAMES[game].samples, GAMES[game].missions)
    (opening,) = table.lines(f"<Ann> !start {game}")
    assert all(word in opening for word in ("!join", "!ready", GAMES[game].starters[0]))
    assert "Round 1" in table.say("<Ann> !ready")
    assert (party(table), table.state.gms) == ({"Ann"}, [])


def test_with_no_samples_it_says_so_and_opens_nothing(table):
    assert "ircbot samples" in table.refused("<Ann> !start")


def test_it_starts_when_all_who_are_present_are_ready(opened, game):
    table = opened("Ann", "Bo", "Cy", game=game)
    table.say("<Cy> /quit", "<Ann> !ready")
    assert not table.state.fighting
    table.say("<Bo> !ready")
    assert party(table) == {"Ann", "Bo"}
    assert len(table.fight.units) == 3


def test_most_start_after_a_short_wait(opened):
    table = opened("Ann", "Bo", "Cy")
    assert "Cy: type !ready" in table.say("<Ann> !ready", "<Bo> !ready")
    assert table.say("/wait 58s", "<Cy> !ready no") and not table.state.fighting
    table.say("/wait 2s")
    assert party(table) == {"Ann", "Bo"}


def test_one_of_two_starts_after_the_clock_and_is_not_kept_waiting_twice(opened):
    table = opened("Ann", "Bo")
    table.say("<Ann> !ready", "/wait 9m")
    assert not table.state.fighting
    table.say("/wait 1m", "<Ann> !auto on", "<Ann> !ready")
    assert (table.fight.mission_state.name, party(table)) == ("Warm Harbour", {"Ann"})


@pytest.mark.parametrize("lines", [["<Bo> hello"], ["<Bo> /quit", "<Bo> /me waves"]])
def test_one_who_was_left_behind_is_waited_for_once_they_are_back(opened, lines):
    table = opened("Ann", "Bo")
    table.say("<Ann> !auto on; ready", "/wait 10m")
    assert table.say(*lines) == ""
    assert "Bo: type !ready" in table.say("<Ann> !ready")


def test_two_who_want_to_wait_outvote_one_who_is_ready(opened):
    table = opened("Ann", "Bo", "Cy")
    table.say("<Ann> !ready", "<Bo> !ready no", "<Cy> !ready no")
    assert table.say("/wait 1d") == "" and not table.state.fighting


def test_it_starts_when_the_one_who_was_awaited_leaves(opened):
    table = opened("Ann", "Bo")
    table.say("<Ann> !ready", "<Bo> !leave")
    assert party(table) == {"Ann"}


def test_a_wait_outlasts_a_restart(opened):
    table = opened("Ann", "Bo", "Cy")
    table.say("<Ann> !ready", "<Bo> !ready")
    table.restart()
    table.say("/wait 1m")
    assert party(table) == {"Ann", "Bo"}


def test_by_post_those_who_are_offline_have_their_day(opened):
    table = opened("Ann", "Bo", "Cy")
    table.say(
        "<Ann> !clock 1d", "<Bo> !vote 1", "<Bo> /quit", "<Cy> /quit", "<Ann> !ready", "<Ann> /quit"
    )
    table.say("/wait 10h", "<Bo> !ready", "<Bo> /quit", "/wait 13h")
    assert not table.state.fighting
    table.say("<Cy> !ready")
    assert party(table) == {"Ann", "Bo", "Cy"}


@pytest.mark.parametrize("last", ["!status", "!ready"])
def test_it_says_nothing_where_nobody_is_playing(voting, last):
    table = voting("Ann", "Bo")
    table.say(f"<Ann> {last}", "<Ann> /quit", "<Bo> /quit")
    assert table.say("/wait 7d", "<Cy> hello", "<Cy> 1") == ""
    assert not table.state.fighting
    assert table.console._referee.resume("#mecha") == []


def test_a_latecomer_flies_from_the_next_mission(opened, game):
    table = opened("Ann", game=game)
    table.say("<Ann> !ready", "<Bo> !join")
    assert party(table) == {"Ann"}
    table.say("<Ann> !auto on", "<Ann> !ready", "<Bo> !ready")
    assert party(table) == {"Ann", "Bo"}


@pytest.mark.parametrize("how", ["!auto on", "!leave"])
def test_a_fight_that_nobody_plays_is_played_out(opened, game, how):
    table = opened("Ann", "Bo", game=game)
    table.say("<Ann> !ready", "<Bo> !ready", f"<Ann> {how}", f"<Bo> {how}")
    assert table.fight.over


def test_the_last_one_standing_cannot_stall_those_who_are_out(opened):
    table = opened("Ann", "Bo")
    table.say("<Ann> !ready", "<Bo> !ready", "<Ann> !yield", "<Bo> /quit", "/wait 10m")
    assert table.fight.over


def test_a_fight_waits_for_players_who_have_all_gone_until_a_newcomer_is_ready(opened):
    table = opened("Ann")
    table.say("<Ann> !ready", "<Ann> /quit", "/wait 7d")
    assert table.console._referee.resume("#mecha") == []
    assert "!ready" in table.say("<Bo> !join") and table.state.fighting
    table.say("<Bo> !ready")
    assert table.fight.over


def test_nobody_can_have_a_fight_played_out_under_its_players(opened):
    table = opened("Ann")
    table.say("<Ann> !ready", "<Bo> !join")
    table.refused("<Bo> !ready")


def test_a_half_made_pilot_holds_nobody_up(opened):
    table = opened("Ann")
    table.say("<Bo> !new Ash: random")
    assert "Ash" in table.refused("<Bo> !ready")
    table.say("<Ann> !ready", "/wait 10m")
    assert party(table) == {"Ann"}


def test_the_party_is_repaired_and_rewarded(opened, game):
    table = opened("Ann", "Bo", "Cy", game=game)
    said = table.say(*(f"<{nick}> !auto on; ready" for nick in ("Ann", "Bo", "Cy")))
    assert "wins" in said.splitlines()[-1] and "!ready for Warm Harbour" in said
    assert "Reward" in said and table.state.campaign.wear == {}


def test_defeats_ease_the_missions_and_a_clean_win_takes_a_step_back(opened):
    table = opened("Ann")
    table.load_text(mission("mjmecha", {"side": "foes", "units": "1 Grunt", "scales": True}))
    edges = []
    for difficulty in ("fair", "easy", "gentle", "easier than gentle"):
        assert difficulty in table.say("<Ann> !ready")
        edges.append(sum(boost.amount for boost in table.fight.units[1].boosts))
        table.say("<Ann> !yield")
    assert edges[3] == edges[2] - 8
    table.say("<Ann> !auto on; mission start written")
    assert table.state.campaign.easing == 3


def test_a_replay_does_not_set_the_campaign_back(voting):
    table = voting("Ann")
    table.say("<Ann> !mission start Cold Harbour", "<Ann> !yield")
    assert table.state.campaign.next_mission == "Warm Harbour"


def test_a_mission_that_cannot_be_sized_is_played_as_written(opened, monkeypatch):
    def too_busy(*_):
        raise Refusal("Too busy.")

    monkeypatch.setattr(readiness, "size_for", too_busy)
    table = opened("Ann")
    table.load_text(mission("mjmecha", {"side": "foes", "units": "1 Grunt", "scales": True}))
    assert "as written" in table.say("<Ann> !ready") and table.state.fighting


def test_a_refit_while_it_is_sized_counts_from_the_next_fight(opened):
    table = opened("Ann")
    table.load_text(mission("mjmecha", {"side": "foes", "units": "1 Grunt", "scales": True}))
    table.say("<Ann> !refit -chain whip", "<Ann> !ready; refit +chain whip")
    assert "whip" not in table.say("<Ann> !status Wren").lower()


def test_with_a_gm_ready_only_tells_the_gm(sampled):
    table = sampled()
    table.say("<Ann> !join")
    assert table.refused("<Ann> !ready") == "Ann is ready, Mara."
    assert "Mara" in table.refused("<Ann> !start")


def test_one_who_comes_back_to_a_paused_fight_is_told_what_they_missed_once(opened):
    table = opened("Ann")
    table.say("<Ann> !ready", "<Ann> /quit", "/wait 1d")
    assert table.say("<Ann> !ready").count("While you were away") == 1
    assert table.state.fighting


def test_lines_are_read_as_a_phone_types_them(opened):
    table = opened("Ann")
    table.say("<Bo> !Join as Zoë.", "<Ann> !Ready!", "<Bo> ！ready yes")
    assert [unit.name for unit in table.fight.units[:2]] == ["Wren", "Zoë"]
