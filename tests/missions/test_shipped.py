"""The missions that come with each game."""

import tomllib

import pytest

from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.referee.game_check import check_game
from tests.missions.arena import CASTS, log_of
from tests.support.table import GAMES, samples_of

SHEETS = {name: samples_of(game) for name, game in GAMES.items()}
MISSIONS = [(game, one) for game in GAMES for one in SHEETS[game] if isinstance(one, Mission)]


@pytest.fixture
def stocked(sampled, game):
    (table := sampled(game)).load(GAMES[game].missions)
    return table


@pytest.mark.parametrize(("game", "mission"), MISSIONS, ids=[one.name for _, one in MISSIONS])
def test_each_plays_the_same_when_reloaded_and_replayed(game, mission):
    sheets = [one for one in SHEETS[game] if one is mission or not isinstance(one, Mission)]
    assert sum(check_game(GAMES[game], sheets, seed) for seed in range(3))


def test_two_friends_play_the_campaign_through_with_nobody_on_the_other_side(sampled, game, cast):
    # The campaign goes on past a lost mission, so the count of wins depends on the dice.
    (stocked := sampled(game, seed=4)).load(GAMES[game].missions)
    stocked.say(f"<Mara> !play {cast.hero}", f"<Bo> !play {cast.foe}")
    for _ in range(12):
        said = stocked.say("<Bo> !auto on", "<Mara> !auto on; repair all; mission start")
        if "When all are ready" not in said:
            break
    won = stocked.state.campaign.missions_won
    assert len(won) >= (5 if game == "mjmecha" else 2)
    assert "Reward for" in log_of(stocked)
    assert "(next)" not in stocked.say("<Bo> !missions")


def test_their_foes_and_maps_are_kept_out_of_sight(sampled, stocked, game):
    looks = ["<Bo> /msg roster", "<Bo> /msg parts", "<Bo> /msg map", "<Mara> !roster"]
    assert stocked.say(*looks) == sampled(game).say(*looks)


def test_a_defeat_on_the_salt_road_leads_to_a_bad_debt(sampled):
    (table := sampled()).load(GAMES["mjmecha"].missions)
    said = table.say("<Mara> !play Wren; mission start The Salt Road", "<Mara> !yield")
    assert "Next is Bad Debt" in said


@pytest.mark.parametrize("game", CASTS)
def test_a_mission_is_exported_with_all_that_it_needs(cli, tmp_path, game):
    first = next(one for name, one in MISSIONS if name == game)
    cli("samples")
    exported = cli("export", first.name)
    assert len(tomllib.loads(exported)["mission"]) == sum(name == game for name, _ in MISSIONS)
    assert f"needs {first.next}" in cli("remove", first.next, fails=True)
    (tmp_path / "out.toml").write_text(exported, encoding="utf-8")
    for store in tmp_path.glob("*.db*"):
        store.unlink()
    cli("load", "out.toml")
    assert cli("export", first.name) == exported
