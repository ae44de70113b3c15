"""Lines that a server will not take, and accounts that it does not volunteer."""

import pytest

from ircbot.net.recheck import FILTERED
from tests.net.squads import texts_to

WHO_GINA = "WHO Gina %tuhnfa,7"


def test_a_filtered_line_is_given_up_and_costs_nobody_else_a_result(fighting):
    fighting.refusal = lambda target, text: "http" in text and 404
    for _ in range(4):
        fighting.say("Cy", "!roll d4")
    fighting.say("Di", "!roll d6 http")
    fighting.say("Bo", "!yield")
    said = texts_to("#mecha", fighting.wait(60))
    assert (said.count(FILTERED), "Kestrel wins." in " ".join(said)) == (1, True)
    assert fighting.wait(3600) == []
    assert fighting.store.untold("#mecha") == []


def test_a_filter_never_pauses_the_table_however_often_it_is_met(fighting):
    fighting.refusal = lambda target, text: "/board/" in text and 404
    for _ in range(8):
        fighting.say("Mara", "!board")
        assert texts_to("#mecha", fighting.wait(20))[-1] == FILTERED
    fighting.say("Ann", "!roll d6")
    assert "Ann rolls" in fighting.wait(4)[0]


def test_a_bouncer_that_answers_pings_itself_causes_no_loop(link):
    link.say("Ann", "!roll d6")
    seconds = []
    for second in range(3600):
        for _ in texts_to("#mecha", link.wait(1)):
            seconds.append(second)
            link.receive(":s 404 MechaBot #mecha :Cannot send")
    # By then the tries are over 20 minutes apart, and each is a few lines.
    assert sum(second >= 3000 for second in seconds) <= 6
    assert max(seconds) > 600


def test_a_refused_change_of_nick_does_not_put_us_out(link):
    link.receive(":s 437 MechaBot #mecha :Cannot change nickname while banned")
    link.say("Ann", "!roll d1")
    assert link.wait(60) == ["PRIVMSG #mecha :Ann rolls d1: [1] = 1"]


@pytest.mark.parametrize("numeric", [477, 486, 531, 716])
def test_someone_who_blocks_private_messages_is_told_once_in_the_channel(link, caplog, numeric):
    link.refusal = lambda target, text: target == "Ann" and numeric
    link.say("Ann", "!help")
    link.say("Ann", "!gmroll d6")
    (told,) = texts_to("#mecha", link.wait(60))
    assert told.startswith("Ann: Your settings block my private messages")
    assert "Ann takes no private messages from us: Cannot send" in caplog.text


def test_a_command_to_the_voiced_is_answered(link):
    link.say("Ann", "!roll d1", to="+#mecha")
    assert link.wait(5) == ["PRIVMSG #mecha :Ann rolls d1: [1] = 1"]


@pytest.fixture
def gina_left(make_link):
    """The server has WHOX and nothing else. Gina is the GM, by her account."""
    link = make_link(support="CASEMAPPING=ascii WHOX")
    link.receive(":Gina!g@home JOIN #mecha")
    answer_who(link, host="home")
    link.say = lambda text: link.receive(f":Gina!g@work PRIVMSG #mecha :{text}")
    link.receive(":Gina!g@home PRIVMSG #mecha :!game mjmecha", ":Gina!g@home QUIT :bye")
    link.wait(30)
    return link


def answer_who(link, account="gina", host="work"):
    link.receive(f":s 354 MechaBot 7 g {host} Gina H {account}", ":s 315 MechaBot gina :End")


@pytest.mark.parametrize(("account", "answer"), [("gina", "Round 1"), ("0", "Only the GM")])
def test_a_newcomers_line_waits_until_their_account_is_known(gina_left, account, answer):
    gina_left.receive(":Gina!g@work JOIN #mecha")
    gina_left.say("!play Kestrel; fight Kestrel vs Brigand")
    assert gina_left.wait(1) == [WHO_GINA]
    answer_who(gina_left, account)
    assert answer in " ".join(gina_left.wait(5))


def test_it_does_not_wait_for_ever(gina_left):
    gina_left.receive(":Gina!g@work JOIN #mecha")
    gina_left.say("!roll d6")
    assert "Gina rolls" in gina_left.wait(11)[-1]


def test_the_end_of_a_netsplit_takes_few_questions(gina_left):
    gina_left.receive(*(f":U{n}!u@h{n} JOIN #mecha" for n in range(100)))
    assert len(gina_left.wait(60)) <= 6


def test_capabilities_come_and_go_after_login(gina_left):
    gina_left.receive(":s CAP MechaBot NEW :account-tag away-notify")
    gina_left.receive(":s CAP MechaBot ACK :account-tag")
    sent = gina_left.wait(30)
    assert (sent[0], "CAP END" in sent) == ("CAP REQ :account-tag", False)
    gina_left.receive(":Gina!g@work JOIN #mecha", ":s CAP MechaBot DEL :account-tag")
    assert "WHO #mecha %tuhnfa,7" in gina_left.wait(5)
    answer_who(gina_left)
    gina_left.say("!clock off")
    assert "Only the GM" not in " ".join(gina_left.wait(30))


def test_a_player_who_rejoins_is_told_what_they_missed(fighting):
    fighting.receive(":Ann!Ann@h QUIT :bye")
    fighting.say("Mara", "!mod Kestrel +1 cover")
    fighting.wait(30)
    fighting.receive(":Ann!Ann@h JOIN #mecha")
    assert "cover" in " ".join(texts_to("Ann", fighting.wait(30)))


def test_a_secret_roll_that_was_blocked_comes_once_its_reader_writes_to_us(fighting):
    fighting.refusal = lambda target, text: target == "Mara" and 716
    fighting.say("Ann", "!gmroll d6")
    fighting.wait(30)
    fighting.refusal = lambda target, text: None
    fighting.say("Mara", "hello", to="MechaBot")
    assert "Ann secretly rolls" in " ".join(texts_to("Mara", fighting.wait(30)))
