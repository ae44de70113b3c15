"""The real bot on InspIRCd with Atheme: TLS, SASL, NickServ, accounts and replayed history."""

import ssl

import pytest

from tests.net.conftest import with_services
from tests.support import servers
from tests.support.irc import ircbot
from tests.support.table import DUEL

PASSWORD = "correct-horse"


def register(client):
    client.say(f"REGISTER {PASSWORD} {client.nick}@example.test", to="NickServ")
    client.expect(" 900 ")
    return client


def account_of_bot(client):
    client.send("WHOIS MechaBot")
    return client.expect(" (330|318) ").split()[4]


@pytest.fixture
def secure(inspircd):
    return {"host": "localhost", "tls": "yes", "ca_file": inspircd.ca_file}


def test_sasl_plain_over_tls_and_bot_mode(inspircd, connect, run_bot, secure):
    owner = register(connect(inspircd.port, "Plain"))
    bot = run_bot(inspircd.tls_port, account="Plain", env={"IRCBOT_PASSWORD": PASSWORD}, **secure)
    bot.logs("Joined")
    assert account_of_bot(owner) == "Plain"
    assert owner.expect(" (335|318) ")
    assert any(b" 335 " in line for line in owner.heard)
    assert PASSWORD not in "".join(bot.log)


def test_sasl_external(inspircd, connect, run_bot, secure, tmp_path):
    pem = servers.certificate(tmp_path, "client")
    tls = ssl.create_default_context(cafile=inspircd.ca_file)
    tls.load_cert_chain(pem)
    owner = register(connect(inspircd.tls_port, "External", tls=tls))
    owner.say("CERT ADD", to="NickServ")
    owner.expect("Added fingerprint")
    run_bot(inspircd.tls_port, client_certificate=pem, **secure).logs("Joined")
    assert account_of_bot(owner) == "External"


def test_a_failed_sasl_login_stops_with_its_cause(inspircd, run_bot):
    bot = run_bot(inspircd.port, account="Nobody", password="wrong")
    assert bot.wait() == 1
    assert bot.log == ["Error: SASL PLAIN login failed: SASL authentication failed\n"]


@pytest.mark.parametrize(
    ("change", "cause"), [({"ca_file": ""}, "self"), ({"host": "127.0.0.1"}, "mismatch")]
)
def test_the_certificate_and_its_name_are_verified(inspircd, run_bot, secure, change, cause):
    bot = run_bot(inspircd.tls_port, **secure | change)
    assert bot.wait() == 1
    assert "not trusted" in bot.log[-1]
    assert cause in bot.log[-1]


def test_nickserv_where_there_is_no_sasl(tmp_path, connect, run_bot):
    with with_services(tmp_path, sasl=False) as server:
        owner = register(connect(server.port, "Owner"))
        bot = run_bot(server.port, account="Owner", password="wrong")
        assert bot.wait() == 1
        assert "NickServ refused the login" in bot.log[-1]
        assert "Joined" not in "".join(bot.log)
        run_bot(server.port, account="Owner", password=PASSWORD).logs("Joined")
        assert account_of_bot(owner) == "Owner"


def test_a_seat_belongs_to_the_account(inspircd, connect, run_bot):
    bot = run_bot(inspircd.port)
    ircbot("--config", bot.config, "load", DUEL)
    bot.logs("Joined")
    cy = register(connect(inspircd.port, "Cy", "#mecha"))
    cy.ask("!game mjmecha; play Kestrel", "plays")

    phone = connect(inspircd.port, "Phone", "#mecha")
    phone.say(f"IDENTIFY Cy {PASSWORD}", to="NickServ")
    phone.expect(" 900 ")
    cy.send("QUIT")
    phone.expect("QUIT")
    stranger = connect(inspircd.port, "Cy", "#mecha")
    assert "Only the GM, Phone" in stranger.ask("!clock off")
    assert phone.ask("!sheet", "Kestrel")


def test_replayed_history_and_other_bots_run_no_commands(inspircd, connect, run_bot):
    ann, other = (connect(inspircd.port, nick, "#history") for nick in ("Ann", "Other"))
    ann.send("MODE #history +H 10:1h")
    ann.say("!roll 1", to="#history")
    ann.sync()
    run_bot(inspircd.port, channels="#history").logs("Joined")
    other.send("MODE Other +B")
    other.say("!roll 2", to="#history")
    other.sync()
    assert ann.ask("!roll 3", to="#history").endswith("= 3")
