"""A server that lets us write to only so many new targets, and drops any other line."""

import pytest

from ircbot.net.sender import DELAYED
from tests.net.squads import texts_to


class Strict:
    """It allows the targets that it knows, and one more for each that is free."""

    def __init__(self, link, *known, numeric=707):
        self.known, self.free, self.numeric, self.refused = set(known), 0, numeric, 0
        link.refusal = self.refusal

    def refusal(self, target, text):
        if target not in self.known and self.free:
            self.free -= 1
            self.known.add(target)
        self.refused += target not in self.known
        return target not in self.known and self.numeric


@pytest.fixture(params=[2, 0], ids=["paced", "unpaced"])
def link(make_link, request):
    return make_link(send_interval=request.param)


@pytest.mark.parametrize("numeric", [707, 439])
@pytest.mark.parametrize(
    ("line", "answer"),
    [("!gmroll d1", "secretly rolls d1"), ("!prep", "/prep/"), ("!help", "A fight is on")],
)
def test_a_private_answer_is_sent_later_and_its_reader_is_told(fighting, line, answer, numeric):
    server = Strict(fighting, "#mecha", numeric=numeric)
    fighting.say("Mara", line)
    (told,) = texts_to("#mecha", fighting.wait(200))
    assert told.startswith("Mara: The server is delaying")
    assert server.refused <= 50
    server.free = 1
    assert " ".join(texts_to("Mara", fighting.wait(60))).count(answer) == 1
    assert fighting.wait(100)[1:] == []
    assert fighting.store.untold("#mecha") == []


def test_a_long_answer_keeps_its_order_and_its_rows(link):
    link.say("Mara", "!game mjmecha", to="#mecha")
    link.wait(30)
    link.say("Ann", "!help roll; sheet Kestrel")
    usual = " ".join(texts_to("Ann", link.wait(60))).replace(" |", "")
    server = Strict(link, "#mecha")
    link.say("Bo", "!help roll; sheet Kestrel")
    link.wait(100)
    server.free = 1
    assert " ".join(texts_to("Bo", link.wait(60))).replace(" |", "") == usual != ""


def test_a_secret_roll_that_is_waiting_outlasts_a_crash(fighting):
    server = Strict(fighting, "#mecha", "Ann")
    fighting.say("Ann", "!gmroll d1")
    fighting.wait(30)
    server.free = 1
    fighting.start_afresh()
    assert "Ann secretly rolls" in " ".join(texts_to("Mara", fighting.come_online("Mara", "Ann")))


def test_a_channels_question_is_sent_later_and_only_then_is_it_timed(fighting):
    fighting.say("Mara", "!clock 2m")
    fighting.say("Ann", "!pass")
    fighting.wait(10)
    server = Strict(fighting)
    fighting.say("Bo", "!pass")
    assert fighting.wait(600) == []
    server.free = 1
    said = " ".join(texts_to("#mecha", fighting.wait(25)))
    assert said.startswith(DELAYED)
    assert (said.count(DELAYED), said.count("Round 2"), said.count("Orders?")) == (1, 1, 1)
    assert "autopilot" not in " ".join(fighting.wait(90))
    assert "autopilot" in " ".join(fighting.wait(40))


def test_a_channel_gets_the_next_free_target(fighting):
    server = Strict(fighting)
    fighting.say("Cy", "!help")
    fighting.say("Di", "!roll d1")
    fighting.wait(100)
    server.free = 1
    assert "Di rolls d1" in " ".join(texts_to("#mecha", fighting.wait(25)))
    server.free = 1
    assert texts_to("Cy", fighting.wait(60))


@pytest.mark.parametrize(
    "event", [":Mara!Mara@h PRIVMSG MechaBot :hello", ":Op!o@h MODE #mecha +v MechaBot"]
)
def test_a_private_message_or_voice_ends_the_wait(fighting, event):
    server = Strict(fighting, "#mecha")
    fighting.say("Mara", "!prep")
    fighting.wait(10)
    server.known.add("Mara")
    fighting.receive(event)
    assert "/prep/" in " ".join(fighting.wait(5))


def test_a_secret_follows_a_new_nick(fighting):
    server = Strict(fighting, "#mecha")
    fighting.say("Mara", "!prep")
    fighting.receive(":Mara!Mara@h NICK Mara2", ":Mara!thief@h JOIN #mecha")
    fighting.wait(30)
    server.free = 2
    sent = fighting.wait(60)
    assert ("/prep/" in " ".join(texts_to("Mara2", sent)), texts_to("Mara", sent)) == (True, [])


def test_it_never_goes_to_someone_who_took_the_nick_unseen(fighting):
    server = Strict(fighting, "#mecha")
    fighting.say("Mara", "!prep")
    fighting.receive(":Mara!Mara@h PART #mecha", ":Mara!thief@h JOIN #mecha")
    server.free = 1
    fighting.receive(":Mara!thief@h PRIVMSG MechaBot :hello")
    assert "/prep/" not in " ".join(fighting.wait(60))


@pytest.mark.parametrize(
    ("event", "is_sent"),
    [
        (":s 004 MechaBot s solanum-1.0-dev abc abc", False),
        (":s 004 MechaBot s ngircd-26.1 abc abc", True),
        (":Op!o@h MODE #mecha +v MechaBot", True),
        (":Ann!Ann@h PRIVMSG MechaBot :roll d6", True),
        (":Ann!Ann@h PRIVMSG #mecha :!help", True),
    ],
)
def test_an_acknowledgement_spends_no_new_target(fighting, event, is_sent):
    fighting.receive(event)
    fighting.wait(30)
    fighting.say("Ann", "!pass")
    assert fighting.wait(10) == ['NOTICE Ann :Noted: "!pass"'] * is_sent
