"""Votes at a table with no GM."""

import pytest

from ircbot.store.moving.exporting import export_campaign
from ircbot.table.importing import import_campaign
from tests.support.table import GAMES, NOW


def stashed(table):
    return [piece.name for piece in table.state.campaign.stash.pieces]


def offered(table):
    return [piece.name for piece in table.state.campaign.stash.on_the_field]


@pytest.fixture
def rich(voting):
    """Three players, with a Rifle in the stash."""
    table = voting("Ann", "Bo", "Cy")
    table.say("<Ann> !vote rifle", "<Bo> !salvage rifle")
    assert stashed(table) == ["Rifle"]
    return table


@pytest.mark.parametrize("game", ["mjmecha", "mechastellar"])
def test_a_vote_ends_as_soon_as_it_is_decided(voting, game):
    table = voting("Ann", "Bo", "Cy", game=game)
    second = offered(table)[1]
    assert "Waiting for Bo and Cy" in table.say("<Ann> !vote 2")
    assert stashed(table) == []
    table.say("<Cy> 2")
    assert (stashed(table), table.state.lobby.vote) == ([second], None)


def test_one_player_has_one_ballot(voting):
    table = voting("Ann", "Bo", "Cy")
    table.say("<Ann> !vote 1", "<Ann> !vote 1; vote 2")
    assert table.state.lobby.vote.counts[:2] == [0, 1]


@pytest.mark.parametrize("face", [1, 2])
def test_a_tie_goes_to_the_dice(voting, face):
    table = voting("Ann", "Bo")
    pieces = offered(table)
    table.say("<Ann> !vote 2", "<Bo> !vote 1", dice=[face])
    assert stashed(table) == [pieces[face - 1]]


def test_the_clock_ends_a_vote_that_stalls_even_after_a_restart(voting, monkeypatch):
    table = voting("Ann", "Bo", "Cy")
    second = offered(table)[1]
    table.say("<Ann> !vote 2", "/wait 9m")
    monkeypatch.setattr("tests.support.table.NOW", NOW + 3600)
    table.restart()
    assert table.say("/wait 9m") == ""
    table.say("/wait 1m")
    assert stashed(table) == [second]


def test_a_vote_moves_with_its_campaign(voting, new_table, tmp_path):
    table = voting("Ann", "Bo", "Cy")
    table.say("<Ann> !vote 2")
    export_campaign(table.store, "#mecha", file := tmp_path / "moved")
    import_campaign((moved := new_table(seed=1)).store, GAMES, file)
    moved.restart()
    moved.say("<Bo> !vote 2")
    assert stashed(moved) == [offered(table)[1]]


def test_an_open_vote_does_not_hold_up_the_mission(voting):
    table = voting("Ann", "Bo")
    second = offered(table)[1]
    table.say("<Ann> !vote 2; ready", "<Bo> !ready")
    assert table.state.fighting and stashed(table) == [second]


def test_a_vote_is_decided_when_the_one_who_was_awaited_leaves(voting):
    table = voting("Ann", "Bo")
    table.say("<Ann> !vote 1", "<Bo> !leave")
    assert stashed(table)


@pytest.mark.parametrize(
    "line",
    ["<Di> !vote 1", "<Di> !join; vote 1", "<Ann> !vote 9", "<Ann> !vote 0", "<Ann> !vote pie"],
)
def test_only_a_voter_votes_and_only_for_an_option(voting, line):
    voting("Ann", "Bo").refused(line)


@pytest.mark.parametrize("line", ["!give me rifle", "!stash drop rifle"])
def test_one_player_cannot_spend_what_is_the_partys(rich, line):
    rich.say("<Bo> /quit", "<Cy> /quit", f"<Ann> {line}", "/wait 1h")
    assert (stashed(rich), rich.state.lobby.vote) == (["Rifle"], None)
    rich.say(f"<Ann> {line}", "<Bo> !yes")
    assert stashed(rich) == []
    assert ("salvaged" in rich.sheet("Wren")) == ("give" in line)


def test_what_was_turned_down_cannot_be_asked_again_before_the_next_fight(rich):
    rich.say("<Ann> !give me rifle", "<Bo> !no", "<Cy> !vote no")
    assert stashed(rich) == ["Rifle"]
    rich.refused("<Ann> !give me rifle")
    rich.say(*(f"<{nick}> !auto on; ready" for nick in ("Ann", "Bo", "Cy")), "/wait 10m")
    assert "Ann asks" in rich.say("<Ann> !give me rifle")


def test_a_proposer_can_withdraw(rich):
    rich.say("<Ann> !clock 1d")
    rich.refused("<Bo> !style brief")
    rich.say("<Ann> !vote no")
    assert (rich.state.lobby.vote, rich.state.clock) == (None, 600)


def test_a_proposal_that_can_no_longer_be_done_does_nothing(rich):
    said = rich.say("<Ann> !give me rifle", "<Ann> !join Swift", "<Bo> !vote 1")
    assert "no longer" in said and stashed(rich) == ["Rifle"]


def test_the_players_choose_their_clock_style_mission_and_game(opened):
    table = opened("Ann", "Bo", "Cy")
    table.say("<Ann> !clock 5m", "<Bo> !vote 1", "<Bo> !style brief", "<Cy> !vote 1")
    assert (table.state.clock, table.state.brief) == (300, True)
    table.say("<Cy> !mission start Warm Harbour", "<Ann> !vote 1", "<Bo> !ready")
    assert table.fight.mission_state.name == "Warm Harbour"
    table.say(*(f"<{nick}> !yield" for nick in ("Ann", "Bo", "Cy")))
    table.load(GAMES["srw"].samples)
    table.say("<Ann> !start srw")
    assert table.state.game == "mjmecha"
    table.say("<Bo> !vote 1")
    assert (table.state.game, len(table.state.campaign.players())) == ("srw", 3)


def test_the_clock_cannot_be_stopped(opened):
    table = opened("Ann")
    for line in ("!clock off", "!clock pause", "!clock Ann off", "!clock +1d"):
        table.refused(f"<Ann> {line}")


def test_any_player_opens_the_board_and_a_vote_closes_it(opened):
    table = opened("Ann", "Bo")
    assert "/board/" not in table.say("<Cy> !board")
    assert "/board/" in table.say("<Ann> !board")
    table.say("<Ann> !board new", "<Ann> !board off")
    assert table.store.token("#mecha", "board", "")
    table.say("<Bo> !vote 1")
    assert not table.store.token("#mecha", "board", "")


@pytest.mark.parametrize("answer", ["!vote 1", "!duel Ann", "!fight {1} vs {0}"])
def test_two_players_agree_on_a_duel_which_costs_and_pays_nothing(opened, game, answer):
    table, pilots = opened("Ann", "Bo", "Cy", game=game), GAMES[game].starters
    table.say("<Ann> !duel Bo")
    table.refused("<Cy> !vote 1")
    table.say(f"<Bo> {answer.format(*pilots)}")
    assert [unit.name for unit in table.fight.units] == list(pilots[:2])
    table.say("<Ann> !auto on", "<Bo> !leave")
    campaign = table.state.campaign
    assert (table.fight.over, campaign.wear, campaign.stash) == (True, {}, None)


@pytest.mark.parametrize("answer", ["<Bo> !vote 2", "/wait 1h", "<Bo> !leave"])
def test_nobody_is_made_to_duel(opened, answer):
    table = opened("Ann", "Bo")
    table.say("<Ann> !fight Wren vs Halcyon", answer)
    assert (table.state.fight, table.state.lobby.vote) == (None, None)


@pytest.mark.parametrize(
    "sides",
    [
        "Wren vs Grunt",
        "Wren vs 2 Halcyon",
        "Halcyon vs Drover",
        "Wren vs Wren",
        "Wren, Drover vs Halcyon",
        "Bo at nowhere",
        "Ann",
    ],
)
def test_a_duel_is_between_the_challenger_and_one_player(opened, sides):
    opened("Ann", "Bo", "Cy").refused(f"<Ann> !fight {sides}")


def test_a_vote_that_was_left_open_long_ago_does_not_block_newcomers(voting):
    table = voting("Ann")
    table.say(
        "<Ann> /quit", "/wait 1d", "<Bo> !join", "<Cy> !join", "<Bo> !clock 5m", "<Cy> !vote 1"
    )
    assert table.state.clock == 300 and stashed(table)


def test_one_player_cannot_set_the_clock_while_the_others_are_offline(opened):
    table = opened("Ann", "Bo")
    table.say("<Ann> /quit", "<Bo> !clock 7d", "/wait 1h")
    assert table.state.clock == 600


def test_a_shorter_clock_brings_the_start_forward(opened):
    table = opened("Ann", "Bo", "Cy")
    table.say("<Ann> !clock 7d", "<Bo> !vote 1", "<Ann> !ready", "<Bo> !ready")
    table.say("<Ann> !clock 10m", "<Bo> !vote 1", "/wait 1m")
    assert table.state.fighting
