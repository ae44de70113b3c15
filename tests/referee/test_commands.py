"""Routing, chains, help, and plugins that misbehave."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ircbot.chat.router import Router
from ircbot.config import Config
from ircbot.engine import Refusal
from ircbot.referee import Plugin, command
from ircbot.referee.discovery import load_plugins
from tests.support.table import PLUGINS


@pytest.mark.parametrize(
    "line", ["hello", "3", "!weather", "!seen Bo", "!", "!!", "! roll d6", "roll d6"]
)
def test_talk_and_other_bots_commands_get_no_reply(asked, line):
    assert asked.say(f"<Cy> {line}") == ""


@pytest.mark.parametrize(
    ("typo", "meant"), [("atack", "attack"), ("rlol d6", "roll"), ("stats", "status")]
)
def test_a_near_miss_gets_a_suggestion(duel, typo, meant):
    assert duel.refused(f"<Ann> !{typo}") == f"Ann: Did you mean !{meant}?"


def test_a_refused_part_undoes_its_whole_line_and_spends_no_dice(seated):
    seated.dice.left = [7, 4]
    [said] = seated.console.feed("<Mara> !rules mooks on; fight Kestrel vs Brigand; frobnicate")
    assert 'no command "frobnicate"' in said
    assert (seated.state.fight, seated.state.campaign.rules) == (None, {})
    assert seated.dice.left == [7, 4]


def test_a_chain_cannot_fish_for_good_dice(duel):
    duel.say("<Bo> !pass")
    assert "nothing to pick" in duel.refused("<Ann> !attack rifle; pick core")


def test_stray_arguments_get_the_usage(duel):
    assert 'cannot place "now". Usage: !pass.' in duel.refused("<Ann> !pass now")


def test_a_game_command_with_no_game_says_how_to_start(table):
    assert "!game mjmecha" in table.refused("<Ann> !close")
    assert "!game mjmecha" in table.refused("<Ann> !status")


def test_limits_on_a_line(seated):
    assert "12 commands" in seated.refused("<Ann> !" + "status;" * 13)
    assert "1000 characters" in seated.refused("<Ann> !sheet " + "x" * 1000)


def test_another_prefix_is_obeyed_and_shown(new_table):
    table = new_table(config=Config(prefix="."))
    assert table.say("<Ann> !roll d6") == ""
    assert ".game mjmecha" in table.say("<Ann> .status")
    assert "(use !help)" in table.say("<Ann> .roll d6 use !help", dice=[1])


def test_help_is_private(duel):
    assert all(
        line.startswith("-> Ann: ") for line in duel.lines("<Ann> !help", "<Ann> !help !attack")
    )


def test_a_plugin_that_raises_costs_one_reply_and_a_log_entry(new_table, caplog):
    @command("boom", group="Test")
    def boom(call, args):
        call.table.state.clock = 5
        call.announce("half done")
        raise KeyError("secret")

    table = new_table(plugins=[*PLUGINS, Plugin(commands=(boom,))])
    [said] = table.lines("<Ann> !boom")
    assert "failed, and nothing was changed" in said
    assert "KeyError" in caplog.text
    assert table.store.state("#mecha") == (0, None)
    assert table.say("<Ann> !roll d6", dice=[2]).endswith("= 2")


def test_the_config_switches_plugins_on_with_what_they_require(new_table):
    table = new_table(plugins=load_plugins(["mjmecha"]))
    assert table.say("<Ann> !roll d6") == ""
    assert "MJMecha it is" in table.say("<Ann> !game mjmecha")
    with pytest.raises(Refusal, match="Did you mean mjmecha"):
        load_plugins(["mjmeca"])


WORDS = sorted({c.name for c in Router(PLUGINS, "!").commands("mjmecha")})
PIECES = [
    "Kestrel", "Brigand", "all", "vs", "at", "with", ":", ",", ";", "aim", "turn", "core", "armour",
    "-1", "+2", "0", "3", "²", "٣", "9" * 30, "on", "off", "auto", "(", ")", "random", "“", "\\", "Ann",
]  # fmt: skip
ARGUMENTS = st.lists(st.sampled_from(PIECES + WORDS) | st.text(max_size=5), max_size=6).map(
    " ".join
)


@settings(max_examples=600, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["Mara", "Ann", "Cy"]), st.sampled_from(WORDS), ARGUMENTS)
def test_no_line_makes_a_command_fail(duel, nick, word, arguments):
    duel.dice.seeded = duel.dice.seeded or type(duel.dice)(1).seeded
    if not duel.state.fighting and len(arguments) % 4 == 0:
        duel.console.feed("<Mara> !repair all; fight Kestrel vs Brigand at short")
    for reply in duel.console.feed(f"<{nick}> !{word} {arguments}"):
        assert "That command failed" not in reply
        assert len(reply.encode()) <= 420
