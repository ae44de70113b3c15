"""No table or person can delay or silence another, at the default pace."""

import pytest

from tests.net.fake_link import CROWD
from tests.net.squads import end_turn, open_tables, player_of, table_names, texts_to
from tests.support.hearing import BRIEF, SQUADS, plain, results, unheard
from tests.support.table import GAMES, load

HUGE_ROLLS = "!" + "; ".join(["roll 20#50d1000000"] * 12)


@pytest.fixture
def tables(make_link):
    def make(game, count):
        channels = table_names(count)
        link = make_link(channels=dict.fromkeys([*channels, "#dice"], ""))
        link.wait(100)
        open_tables(link, game, channels)
        return link, channels

    return make


def is_answered_in_four_seconds(link, nick="Ann", channel="#dice"):
    link.say(nick, "!roll 77", to=channel)
    return any(f"{nick} rolls 77" in text for text in texts_to(channel, link.wait(4)))


@pytest.mark.parametrize(("count", "seconds"), [(5, 15), (20, 45)])
@pytest.mark.parametrize("game", SQUADS)
def test_tables_that_end_a_round_together_all_learn_the_result(tables, game, count, seconds):
    link, channels = tables(game, count)
    made = {channel: end_turn(link, channel) for channel in channels}
    sent = link.wait(seconds)
    for channel, revisions in made.items():
        texts = texts_to(channel, sent)
        assert results(revisions)
        assert unheard(results(revisions), texts) == []
        if revisions[-1].entries[-1].kind == "question":
            assert f"{player_of(channel)}:" in " ".join(texts)
    assert link.wait(60) == []


@pytest.mark.parametrize("game", SQUADS)
def test_one_table_alone_hears_its_round_in_full(tables, game):
    link, [channel] = tables(game, 1)
    revisions = end_turn(link, channel)
    heard = plain(texts_to(channel, link.wait(15)))
    assert BRIEF not in heard
    assert all(entry.heard in heard for entry in results(revisions))


def test_a_quiet_channel_is_answered_whenever_it_rolls_among_twenty_tables(tables):
    link, channels = tables("mjmecha", 20)
    for channel in channels:
        end_turn(link, channel)
    for pause in (0.1, 5.3, 6.7, 8.9):
        link.wait(pause)
        assert is_answered_in_four_seconds(link)


def test_a_ban_from_a_flooded_channel_silences_no_other(link):
    for nick in CROWD * 2:
        link.say(nick, HUGE_ROLLS)
    link.receive(":Op!o@h KICK #mecha MechaBot :out", ":s 474 MechaBot #mecha :Banned")
    link.receive(":Zed!Zed@h JOIN #dice")
    assert is_answered_in_four_seconds(link, "Zed")
    link.wait(120)
    assert is_answered_in_four_seconds(link, "Ann")


def test_a_private_flood_costs_another_channel_no_roll(link):
    load(link.store, GAMES["mjmecha"].samples)
    link.say("Ed", "!game mjmecha; play Wren; fight Wren, 19 Grunt vs 20 Grunt")
    link.wait(60)
    for _ in range(20):
        for _ in range(5):
            link.say("Ed", "#mecha " + ";".join(["status"] * 12), to="MechaBot")
        assert is_answered_in_four_seconds(link)
        link.wait(4.7)


def test_one_persons_flood_lets_others_in_the_same_channel_go_ahead(link):
    link.say("Ed", HUGE_ROLLS)
    link.wait(1)
    assert is_answered_in_four_seconds(link, channel="#mecha")


def test_a_new_nick_is_the_same_flooder(link):
    for _ in range(40):
        link.say("Ed", "!roll 1")
    link.receive(":Ed!Ed@h NICK Eddy", ":Eddy!Ed@h PRIVMSG #mecha :!roll 2")
    assert "Eddy rolls" not in " ".join(link.wait(60))


def test_a_stream_of_short_answers_does_not_starve_a_long_one(make_link):
    channels = table_names(8)
    link = make_link(channels=dict.fromkeys(["#mecha", *channels], ""))
    link.wait(60)
    link.say("Ann", "!roll 20#20d100; help commands")
    sent = []
    for turn in range(90):
        link.say(f"u{turn}", "!roll 1", to=channels[turn % 8])
        sent += link.wait(2)
    assert "Chain them" in " ".join(texts_to("Ann", sent))
    assert texts_to("#mecha", sent)
    assert texts_to("#mecha", link.wait(600)) == []


def test_help_gets_its_lines_while_long_answers_never_stop(link):
    sent = []
    for turn in range(40):
        link.say(f"u{turn}", "!roll 90d100")
        link.say(f"v{turn}", "!roll 90d100")
        if turn == 5:
            link.say("Ann", "!help roll")
        sent += link.wait(2)
    assert "Usage" in " ".join(texts_to("Ann", sent))


def test_an_order_is_taken_however_far_behind_the_channel_is(fighting):
    for number in range(100):
        fighting.say(f"u{number}", "!roll 90d100")
    fighting.say("Bo", "!yield")
    assert "Kestrel wins." in " ".join(fighting.wait(600))


def test_asking_for_help_costs_nobody_their_order(fighting):
    for _ in range(50):
        fighting.say("Bo", "!help roll")
    fighting.say("Bo", "!yield")
    assert "Kestrel wins." in " ".join(fighting.wait(600))


@pytest.mark.parametrize(
    ("flood", "line"), [("!hold", "!yield"), ("!roll 90d100", "!roll 1; yield")]
)
def test_an_order_that_is_turned_away_is_said_to_be(fighting, flood, line):
    for _ in range(50):
        fighting.say("Bo", flood)
    fighting.say("Bo", line)
    said = " ".join(fighting.wait(200))
    assert "wins" not in said
    assert "NOT taken" in said


def test_a_clock_starts_once_its_question_is_sent(link):
    link.say("Mara", "!game mjmecha; clock 60s")
    link.say("Ann", "!play Kestrel")
    link.wait(30)
    for number in range(17):
        link.say(f"u{number}", "!roll 90d100")
    link.say("Mara", "!fight Kestrel vs Brigand")
    asked = link.time
    while "Orders?" not in " ".join(link.wait(1)):
        assert link.time < asked + 120
    assert link.time > asked + 10
    assert link.wait(28) == []
    assert "Still waiting" in " ".join(link.wait(3))
