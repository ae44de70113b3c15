"""Nobody is in charge of a table with no GM, and only an operator or an admin can change that."""

import random

import pytest

from tests.story.villains import heard_by_players, villain
from tests.support import generated
from tests.support.table import GAMES


@pytest.mark.parametrize(
    "line", ["!game mjmecha", "!game pilz", "!gm Ann", "!gm add Ann", "!gm none"]
)
def test_a_player_cannot_take_the_chair(opened, line):
    opened("Ann").refused(f"<Ann> {line}")


@pytest.mark.parametrize("line", ["!gm Op", "!game mjmecha"])
def test_an_operator_can_give_it_a_gm(voting, line):
    table = voting("Ann", "Bo")
    table.say("<Ann> !ready", f"<@Op> {line}")
    assert table.state.gms and table.say("/wait 1d") == ""
    assert "Ann salvages" in table.say("<Ann> !salvage rifle")


def test_a_stranger_cannot_change_the_game_under_its_players(opened):
    table = opened("Ann")
    table.load(GAMES["pilz"].samples)
    table.refused("<Eve> !start pilz")
    table.say("<Ann> /quit", "<Eve> !start pilz")
    assert table.state.game == "pilz" and table.state.campaigns["mjmecha"].players()


def test_only_the_chair_can_leave_the_table_to_itself(sampled):
    table = sampled()
    table.say("<Ann> !join", "<Mara> !gm add Ann")
    table.refused("<Ann> !gm none")
    table.say("<Mara> !clock off; gm none")
    assert (table.state.gms, table.state.clock) == ([], 600)
    table.refused("<Mara> !undo")


def test_a_gm_who_leaves_in_mid_fight_leaves_the_foes_to_the_autopilot(sampled):
    table = sampled()
    table.say(
        "<Ann> !join",
        "<Mara> !auto Grunt off; fight Wren vs 2 Grunt; seat Grunt 2 Mara",
        "<Mara> !gm none",
    )
    assert [bool(table.state.player_of(unit)) for unit in table.fight.units] == [True, False, False]
    table.say("<Ann> !auto on")
    assert table.fight.over


def test_a_gms_secrets_stay_secret_even_from_the_gm_who_has_left(sampled):
    table = sampled()
    table.say(
        "<Mara> !new Viper: random", "<Mara> !build Fang for Viper: random", "<Mara> !hide Viper"
    )
    assert table.sheet("Viper")["mecha"]
    table.say("<Mara> /msg join Viper", "<Mara> !gm none")
    for name in ("Viper", table.sheet("Viper")["mecha"]):
        assert "There is no" in table.say(f"<Mara> /msg sheet {name}")


@pytest.mark.parametrize("opening", ["status", "ready"])
def test_no_command_shows_a_secret_or_lets_one_player_act_for_the_rest(opened, game, opening):
    plain, secretive = twins = [opened("Ann", "Bo", "Cy", game=game) for _ in range(2)]
    secretive.load_text(villain(game))
    for table in twins:
        table.say(*(f"<{nick}> !{opening}" for nick in ("Ann", "Bo", "Cy")))
    chance, before = random.Random(1), plain.state
    names = ["Tyrant", "Throne", "Doomspike", "Bo", *GAMES[game].starters[1:3], "Cold Harbour"]
    others = [one.lower() for one in GAMES[game].starters[1:3]]
    sheets = list(map(plain.sheet, others))
    for command, usage, _ in generated.forms(game):
        line = f"<Ann> {chance.choice(['!', '/msg '])}{generated.typed(game, command, usage, names, chance)}"
        if command.name not in ("board", "hangar", "leave", "yield", "auto"):
            expected, heard = (heard_by_players(table.lines(line)) for table in twins)
            assert heard == expected, line
            assert "command failed" not in " ".join(heard), line
    after = plain.state
    assert (after.gms, after.game, after.clock, after.brief) == ([], game, before.clock, False)
    assert after.campaign.rules == before.campaign.rules
    assert [after.campaign.seats[one] for one in others] == [
        before.campaign.seats[one] for one in others
    ]
    assert (list(map(plain.sheet, others)), after.fighting) == (sheets, before.fighting)


def test_a_pilot_named_like_a_foe_does_not_get_that_foes_seat(opened):
    table = opened("Ann", "Bo")
    table.say(
        "<Ann> !join as Scarecrow 1", "<Bo> !join as Scarecrow 2", "<Bo> /quit", "<Ann> !ready"
    )
    ours, foe = table.fight.units
    assert (ours.name, foe.name, table.state.player_of(foe)) == ("Scarecrow 1", "Scarecrow 3", None)
    for line in ("!new Scarecrow 3: random", "!join; join as scarecrow 3"):
        table.refused(f"<Eve> {line}")


def test_a_gm_who_leaves_ends_the_session_and_loses_no_salvage(sampled):
    table = sampled("mechastellar")
    table.say(
        "<Ann> !join",
        "<Mara> !session start; rules salvage on; fight Lark vs Levy",
        "<Mara> !set Levy hp 0",
    )
    assert "no longer stored" in table.say("<Mara> !gm none")
    assert table.state.campaign.stash.pieces
