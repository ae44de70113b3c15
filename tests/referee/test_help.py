"""`!help` says what someone can do now, and lists every command."""

import re

import pytest

from tests.missions.arena import CASTS
from tests.support.generated import ROUTER
from tests.support.table import GAMES


def helped(table, nick):
    lines = table.lines(f"<{nick}> !help")
    assert len(lines) <= 2
    return " ".join(lines)


@pytest.mark.parametrize("game", GAMES)
def test_it_follows_a_newcomer_through_a_table_with_no_gm(new_table, game):
    table = new_table(seed=1)
    table.load(GAMES[game].samples, GAMES[game].missions)
    assert "!start" in helped(table, "Ann")
    table.say(f"<Ann> !start {game}")
    assert "!ready" in helped(table, "Ann") and "!join" in helped(table, "Bo")
    table.say("<Ann> !ready")
    assert "attack" in helped(table, "Ann") or table.question.options
    assert "!join" in helped(table, "Bo")
    table.say("<Bo> !join")
    assert "!ready" in helped(table, "Bo") and "attack" not in helped(table, "Bo")


@pytest.mark.parametrize("game", GAMES)
def test_a_gm_and_a_player_are_each_told_their_own_part(sampled, game):
    table, cast = sampled(game), CASTS[game]
    table.say("<Ann> !join")
    assert "!mission start" in helped(table, "Mara") and "!mission" not in helped(table, "Ann")
    table.say(f"<Mara> !fight {cast.hero} vs {cast.foe}")
    assert "!undo" in helped(table, "Mara") and "!undo" not in helped(table, "Ann")


def test_one_who_has_a_menu_is_told_how_to_answer_it(asked):
    assert "number" in helped(asked, "Ann") and "waits for Ann" in helped(asked, "Bo")


@pytest.mark.parametrize("asking", ["help commands", "commands"])
@pytest.mark.parametrize("game", GAMES)
def test_every_command_is_in_one_list(sampled, game, asking):
    lists = sampled(game).say(f"<Ann> !{asking}").rpartition("!help COMMAND")[0]
    assert sorted(re.findall(r"!(\w+)", lists)) == sorted(one.name for one in ROUTER.commands(game))


@pytest.mark.parametrize("game", GAMES)
def test_each_subject_lists_its_commands_even_if_a_command_has_its_name(sampled, game):
    table = sampled(game)
    for command in ROUTER.commands(game):
        assert re.search(rf"!{command.name}\b", table.say(f"<Ann> !help {command.group}"))
