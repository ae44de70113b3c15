"""Logging in on each kind of network, against the lines that its services send."""

import pytest

from ircbot.config import Config
from ircbot.net.login import Login
from ircbot.net.wire import Fatal, parse

WHOX = ":s 005 MechaBot WHOX :are supported"
ASKS = "WHO MechaBot %tuhnfa,7"
OFTC = "PRIVMSG NickServ :IDENTIFY {password} {account}"
DALNET = "PRIVMSG NickServ@services.dal.net :IDENTIFY {account} {password}"
UNDERNET = "PRIVMSG X@channels.undernet.org :LOGIN {account} {password}"
QUAKENET = "PRIVMSG Q@CServe.quakenet.org :AUTH {account} {password}"


def after(*lines, **settings):
    sent = []
    login = Login(Config(**{"account": "Ref", "password": "s3{account}"} | settings), sent.append)
    for now, line in enumerate((":s 001 MechaBot :hi", *lines)):
        login.handle(parse(line))
        login.work(now)
    return login, sent


def says(service, words):
    return f":{service}!s@s NOTICE MechaBot :{words}"


def account_is(name):
    return f":s 354 MechaBot 7 u h MechaBot H {name}"


@pytest.mark.parametrize(
    ("line", "sent", "answers"),
    [
        ("", "NickServ :IDENTIFY Ref s3{account}", [says("NickServ", "You are already logged in as Ref.")]),
        ("", "NickServ :IDENTIFY Ref s3{account}", [says("NickServ", "You are already identified.")]),
        (OFTC, "NickServ :IDENTIFY s3{account} Ref", [says("NickServ", "You are successfully identified as Ref.")]),
        (DALNET, "NickServ@services.dal.net :IDENTIFY Ref s3{account}", [":NickServ!s@s MODE MechaBot :+r"]),
        (UNDERNET, "X@channels.undernet.org :LOGIN Ref s3{account}", [WHOX, account_is("0"), account_is("Ref")]),
        (QUAKENET, "Q@CServe.quakenet.org :AUTH Ref s3{account}", [WHOX, says("Q", "You are now logged in as Ref."), account_is("Ref")]),
    ],
)  # fmt: skip
def test_each_network_is_sent_its_line_and_only_its_last_word_is_taken(line, sent, answers):
    waiting, lines = after(*answers[:-1], login_line=line)
    assert (waiting.done, lines[0]) == (False, f"PRIVMSG {sent}")
    assert after(*answers, login_line=line)[0].done


def test_where_the_server_can_be_asked_no_notice_is_believed():
    login, sent = after(WHOX, says("NickServ", "You are now identified."), account_is("0"))
    assert not login.done
    assert sent.count(ASKS) == 2


def test_a_strangers_notice_neither_logs_us_in_nor_stops_us():
    assert not after(says("Eve", "Password accepted"), says("Eve", "Invalid password"))[0].done


def test_a_certificate_may_log_us_in_by_itself():
    settings = {"password": "", "client_certificate": "bot.pem"}
    login, sent = after(**settings)
    assert (login.done, sent) == (False, [])
    assert after(says("NickServ", "You are successfully identified as Ref."), **settings)[0].done


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        (OFTC, says("NickServ", "Identify failed as Ref. You may have entered s3{account}.")),
        (UNDERNET, says("X", "AUTHENTICATION FAILED as Ref.")),
        (QUAKENET, says("Q", "Username or password incorrect.")),
        ("", ':s 487 MechaBot :Error! "/msg NickServ" is no longer supported.'),
    ],
)
def test_a_wrong_password_is_fatal_and_is_not_repeated(line, answer):
    with pytest.raises(Fatal) as fatal:
        after(answer, login_line=line)
    assert "s3" not in str(fatal.value)


@pytest.mark.parametrize("numeric", ["401", "440", "906"])
def test_with_services_away_we_try_again_and_never_go_on_anonymously(numeric):
    login, _ = after(f":s {numeric} MechaBot NickServ :Not now")
    assert (login.done, "Services are away" in login.trouble) == (False, True)
