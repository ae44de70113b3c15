"""What was stored is heard, whatever happens to the bot or its link."""

import random

import pytest

from ircbot.table.log.untold import MISSED
from ircbot.text import printable
from tests.net.fake_link import CROWD
from tests.net.squads import end_turn, is_fighting, open_tables, player_of, table_names, texts_to
from tests.support.hearing import BRIEF, SQUADS, results, unheard


def kill(link):
    link.start_afresh()
    link.answers = True
    return link.come_online(*CROWD)


def lose_link(link):
    link.answers = False
    link.wait(20)  # All of this is written into the void.
    link.session.link_lost()
    link.answers = True
    return link.come_online(*CROWD)


def be_muted(link):
    link.sent.clear()
    link.receive(*(f":s 404 MechaBot {name} :Cannot send" for name in link.config.channels))
    link.answers, link.refusal = True, lambda target, text: target.startswith("#") and 404
    link.wait(4)
    link.refusal = lambda target, text: None
    link.receive(*(f":Op!o@h MODE {name} -m" for name in link.config.channels))
    return link.wait(30)


def be_kicked(link):
    link.sent.clear()
    link.receive(*(f":Op!o@h KICK {name} MechaBot :out" for name in link.config.channels))
    link.answers = True
    link.wait(10)
    for name in link.config.channels:
        link.arrive(name, *CROWD)
    return link.wait(30)


SETBACKS = [kill, lose_link, be_muted, be_kicked]


@pytest.mark.parametrize("setback", SETBACKS)
def test_the_channel_hears_who_won(fighting, setback):
    fighting.answers = False
    fighting.say("Bo", "!yield")
    fighting.wait(1)
    said = " ".join(texts_to("#mecha", setback(fighting)))
    assert (
        printable(said)
        == f"{MISSED} Brigand (Bo) yields. Won-lost: Kestrel 1-0, Brigand 0-1. Kestrel wins."
    )


@pytest.mark.parametrize("setback", SETBACKS[1:])
def test_every_roll_of_a_lost_burst_is_said_again(link, setback):
    link.answers = False
    for nick in CROWD:
        link.say(nick, "!roll 1")
    link.wait(1)
    said = " ".join(texts_to("#mecha", setback(link)))
    assert [said.count(f"{nick} rolls") for nick in CROWD] == [1] * len(CROWD)


@pytest.mark.parametrize("game", SQUADS)
def test_no_result_is_unheard_after_setbacks_at_random_points(make_link, game):
    channels, chance = table_names(3), random.Random(1)
    link = make_link(channels=dict.fromkeys(channels, ""))
    open_tables(link, game, channels)
    owed = 0
    for setback in SETBACKS * 2:
        playing = [channel for channel in channels if is_fighting(link, channel)]
        made = {channel: results(end_turn(link, channel)) for channel in playing}
        sent = link.wait(chance.uniform(0, 8))
        link.answers = False
        link.wait(chance.uniform(0, 3))
        sent += setback(link) + link.wait(30)
        for channel, entries in made.items():
            assert unheard(entries, texts_to(channel, sent)) == []
            link.receive(f":{player_of(channel)}!{player_of(channel)}@h JOIN {channel}")
            owed += len(entries)
    assert owed > 50


def test_a_long_stretch_that_was_missed_is_told_in_brief(make_link):
    link = make_link(channels={"#t0": ""})
    open_tables(link, "mjmecha", ["#t0"])
    link.answers = False
    for _ in range(3):
        end_turn(link, "#t0")
    texts = texts_to("#t0", lose_link(link))
    assert BRIEF in texts[0]
    assert len(texts) <= 4


def test_what_was_missed_is_told_once(fighting):
    fighting.answers = False
    fighting.say("Bo", "!yield")
    assert texts_to("#mecha", lose_link(fighting))
    assert texts_to("#mecha", kill(fighting)) == []


def test_a_clean_restart_repeats_nothing(fighting):
    fighting.say("Bo", "!yield")
    assert "Kestrel wins." in fighting.wait()[0]
    fighting.session.farewell()
    assert fighting.session.awaits_pong
    fighting.answer_pings()
    assert not fighting.session.awaits_pong
    assert texts_to("#mecha", kill(fighting)) == []


def test_what_was_undone_is_not_told_late(fighting):
    fighting.answers = False
    fighting.say("Bo", "!yield")
    fighting.say("Mara", "!undo")
    assert "wins" not in " ".join(lose_link(fighting))


def test_a_secret_roll_that_was_missed_goes_to_its_reader_alone(fighting):
    fighting.answers = False
    fighting.say("Ann", "!gmroll d6+555", to="#mecha")
    sent = lose_link(fighting)
    assert "555" in " ".join(texts_to("Mara", sent))
    assert "555" not in " ".join(texts_to("#mecha", sent))


def test_the_tables_that_were_active_last_are_restated_first(make_link):
    channels = table_names(6)
    link = make_link(channels=dict.fromkeys(channels, ""))
    open_tables(link, "mjmecha", [channels[place] for place in (3, 0, 5, 1, 4, 2)])
    link.start_afresh()
    link.receive(":s 001 MechaBot :hi", ":s 376 MechaBot :")
    [join] = link.wait()
    link.receive(*(f":MechaBot!m@h JOIN {channel}" for channel in join.split()[1].split(",")))
    restated = []
    for line in (line for _ in range(100) for line in link.wait(1)):
        command, channel, *_ = line.split()
        if command == "WHO":
            nick = player_of(channel)
            link.receive(f":s 353 MechaBot = {channel} :{nick}")
            link.receive(f":s 352 MechaBot {channel} {nick} h s {nick} H :0 {nick}")
            link.receive(f":s 315 MechaBot {channel} :end")
        else:
            restated.append(channel)
            assert "(offline)" not in line
    assert restated == [channels[place] for place in (2, 4, 1, 5, 0, 3)]
