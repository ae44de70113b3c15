"""What follows from a fight follows from how it ended last, and is paid once."""

import pytest

from ircbot.config import Config
from ircbot.store.moving.exporting import export_campaign
from ircbot.table.importing import import_campaign
from tests.missions.arena import CASTS, mission
from tests.support.table import GAMES, Table

REWARDS = {"mjmecha": "10 mbp", "mechastellar": "1 performance", "pilz": "1 trait point", "srw": "5000 credits"}  # fmt: skip


def standing(table, cast):
    """All that an ending can change, but damage."""
    campaign = table.state.campaign
    scrap = campaign.stash.scrap if campaign.stash else 0
    awards = "Awards" in table.say(f"<Ann> !sheet {cast.hero}")
    return table.sheet(cast.hero), scrap, campaign.missions_won, awards


@pytest.fixture(params=CASTS)
def won(request, sampled):
    """Cold Harbour has just been won, after at least one action."""
    table, cast = sampled(request.param), CASTS[request.param]
    force = {"side": "foes", "units": f"1 {cast.foe}"}
    table.load_text(mission(request.param, force, reward=REWARDS[request.param]))
    table.say(f"<Ann> !play {cast.hero}", "<Mara> !rules repairs paid; stash +10")
    table.cast, table.before = cast, standing(table, cast)
    table.win = f"mod {cast.hero} +30 lasting; mod {cast.foe} -30 lasting; auto {cast.hero} on"
    table.say(f"<Mara> !mission start Cold Harbour; {table.win}")
    assert table.fight.winner == 0
    table.after = standing(table, cast)
    assert all(then != now for then, now in zip(table.before, table.after, strict=True))
    return table


def test_a_win_that_is_amended_to_a_loss_takes_back_all_that_it_gave(won):
    won.say(f"<Mara> !amend 1: remove {won.cast.hero}")
    assert won.fight.winner == 1
    assert standing(won, won.cast) == won.before
    assert won.state.campaign.next_mission == "Cold Harbour"
    won.say("<Mara> !undo")
    assert standing(won, won.cast) == won.after


def test_an_amendment_of_a_moved_campaign_leaves_the_old_channel_alone(won, tmp_path):
    export_campaign(won.store, "#mecha", file := tmp_path / "moved")
    import_campaign(won.store, GAMES, file, "#new")
    moved = Table(won.path, 1, Config(channels={"#new": ""}))
    moved.say(f"<Mara> !amend 1: remove {won.cast.hero}")
    assert "Awards" not in moved.say("<Ann> !sheet")
    assert "Awards" in won.say("<Ann> !sheet")
    moved.store.close()


def test_a_win_that_is_amended_and_still_won_pays_once(won):
    won.restart()
    won.say("<Mara> !amend 1: style full", "<Mara> !amend 1: style full")
    assert standing(won, won.cast) == won.after
    assert "1 fight, 1 won" in won.say("<Ann> !sheet")


def test_a_mission_that_is_replayed_pays_nothing(won):
    won.say(f"<Mara> !repair all free; mission start Cold Harbour; {won.win}")
    assert (won.state.fight.number, won.fight.winner) == (2, 0)
    assert standing(won, won.cast) == won.after


def test_a_reward_can_have_several_parts(sampled):
    table = sampled()
    table.say("<Ann> !play Wren", "<Mara> /msg mission new Raid: Grunt")
    table.say("<Mara> /msg mission set Raid: reward 10 mbp, 1 specialty, 3 cheers for Marl")
    table.say("<Mara> !mission start Raid", "<Mara> !end Wren wins")
    assert table.sheet("Wren")["mbp"] == 140
    assert "1 specialty pick" in table.say("<Ann> !sheet")
    assert "“3 cheers for Marl”" in table.say("<Ann> !sheet")


def test_an_ending_whose_reward_has_been_spent_is_not_amended(sampled):
    table = sampled()
    table.say("<Ann> !play Wren", "<Mara> /msg mission new Raid: Grunt; mission set Raid: reward 1 specialty")  # fmt: skip
    table.say("<Mara> !mission start Raid; mod Wren +30 lasting; mod Grunt -30 lasting; auto Wren on")  # fmt: skip
    assert table.fight.winner == 0
    table.say("<Ann> !train blade")
    assert "Wren" in table.refused("<Mara> !amend 1: remove Wren")
    table.say("<Mara> !undo", "<Mara> !amend 1: remove Wren")
    assert table.fight.winner == 1
