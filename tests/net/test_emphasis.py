"""Bold, colour and notices, which only IRC has."""

import re

import pytest

from tests.net.squads import end_turn, open_tables, texts_to
from tests.support.hearing import SQUADS
from tests.support.table import GAMES, load

BOLD, COLOUR = "\x02", "\x03"


@pytest.fixture
def link(make_link):
    return make_link(channels={"#mecha": "", "#t0": ""})


@pytest.fixture
def duel(link):
    link.say("Mara", "!game mjmecha; seat Kestrel Ann; seat Brigand Bo")
    link.say("Mara", "!fight Kestrel vs Brigand at medium")
    link.wait(30)
    return link


@pytest.mark.parametrize("game", SQUADS)
def test_the_round_and_whoever_is_awaited_are_in_bold(link, game):
    open_tables(link, game, ["#t0"])
    end_turn(link, "#t0")
    texts = texts_to("#t0", link.wait(15))
    assert re.search(rf"{BOLD}Round \d\.?{BOLD}", " ".join(texts))
    assert f"{BOLD}P0:{BOLD}" in texts[-1]
    assert all(text.count(BOLD) % 2 == text.count(COLOUR) % 2 == 0 for text in texts)


def test_a_channel_that_forbids_colour_gets_the_same_words_plain(link):
    open_tables(link, "mjmecha", ["#t0"])
    link.refusal = lambda target, text: not text.isprintable() and 404
    end_turn(link, "#t0")
    plain = " ".join(texts_to("#t0", link.wait(120)))
    assert "Round 2." in plain
    assert plain.isprintable()


def test_a_player_cannot_get_codes_of_their_own_into_a_line(duel):
    duel.say("Ann", "!roll 2d6 # \x02loud\x03" + "04red\x11")
    assert "".join(duel.wait(5)).isprintable()


def test_a_silent_order_is_acknowledged_by_a_notice(duel):
    duel.receive(":s 004 MechaBot s ngircd-26.1 abc abc")
    duel.say("Ann", "!attack rifle")
    assert duel.wait(5) == ['NOTICE Ann :Noted: "!attack rifle"']


def test_no_acknowledgement_comes_before_or_after_a_result(duel):
    for _ in range(8):
        duel.say("Mara", "!roll 100d100")
    duel.say("Ann", "!pass")
    duel.say("Bo", "!pass")
    sent = duel.wait(60)
    assert "Round 2" in " ".join(sent)
    assert not [line for line in sent if line.startswith("NOTICE")]


def test_a_flood_of_orders_gets_few_notices_and_delays_no_roll(duel):
    for _ in range(30):
        duel.say("Ann", "!attack rifle")
    duel.say("Bo", "!roll 77")
    sent = duel.wait(2)
    assert "Bo rolls 77" in " ".join(sent)
    assert sum(line.startswith("NOTICE") for line in sent + duel.wait(60)) <= 2


def test_whoever_asks_in_the_channel_is_told_that_a_long_answer_went_private(duel):
    duel.say("Ann", "!help")
    notice, *answer = duel.wait(30)
    assert notice == "NOTICE Ann :I answer that in a private message."
    assert answer == [line for line in answer if line.startswith("PRIVMSG Ann :")] != []
    duel.say("Ann", "!help", to="MechaBot")
    assert duel.wait(30) == answer


def test_each_row_of_a_map_has_a_line_of_its_own(link):
    load(link.store, GAMES["srw"].samples)
    link.say("Ann", "!game srw; play Tern; prefer auto; fight Tern vs Colossus")
    link.wait(30)
    link.say("Ann", "!map")
    rows = [text for text in texts_to("Ann", link.wait(30)) if text.startswith("\x11")]
    assert len(rows) == 8
    assert len(set(map(len, rows))) == 1
