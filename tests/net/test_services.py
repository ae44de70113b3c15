"""The real bot on InspIRCd with Atheme: TLS, SASL, NickServ, accounts and replayed history."""

import ssl
import tempfile
from pathlib import Path

import pytest

from tests.net.conftest import started, with_services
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


def test_it_waits_for_services_that_are_away_and_joins_only_once_logged_in(tmp_path, connect, run_bot):  # fmt: skip
    with started(servers.inspircd, tmp_path) as server:
        bot = run_bot(server.port, account="Owner", password=PASSWORD)
        bot.logs("Services are away")
        bot.logs("Services are away")
        assert "Joined" not in "".join(bot.log)
        (tmp_path / "services.db").write_text(
            f"GRVER 1\nDBV 12\nMU AAAAAAAAA Owner {PASSWORD} a@example.test 1 1 + default\n"
        )
        with servers.atheme(tmp_path, server.link_port):
            bot.logs("Joined")
            assert account_of_bot(connect(server.port, "Ann")) == "Owner"


def test_a_line_from_the_config_logs_in(inspircd, connect, run_bot):
    owner = register(connect(inspircd.port, "Liner"))
    line = "PRIVMSG NickServ@services.test :IDENTIFY {account} {password}"
    run_bot(inspircd.port, account="Liner", password=PASSWORD, login_line=line).logs("Joined")
    assert account_of_bot(owner) == "Liner"


def test_behind_znc_a_gm_who_rejoins_is_still_the_gm(inspircd, connect, run_bot):
    with tempfile.TemporaryDirectory() as folder, started(servers.znc, Path(folder), inspircd.port) as znc:  # fmt: skip
        gina = register(connect(inspircd.port, "Gina", "#bounced"))
        run_bot(znc.port, server_password="bot/tests:pass", channels="#bounced").logs("Joined")
        gina.ask("!game mjmecha", "Gina as GM", to="#bounced")
        gina.send("PART #bounced", "JOIN #bounced")
        assert "Only the GM" not in gina.ask("!clock 5m", to="#bounced")


def test_a_word_filter_and_a_ban_on_colour_stop_no_table(inspircd, connect, run_bot):
    mara = connect(inspircd.port, "Mara", "#filtered")
    mara.send("MODE #filtered +cg *http*")
    bot = run_bot(inspircd.port, channels="#filtered")
    ircbot("--config", bot.config, "samples")
    bot.logs("Joined")
    assert mara.ask("!game mjmecha; board", "filter blocked", to="#filtered")
    assert mara.ask("!play Wren; fight Wren vs 2 Grunt", "Round 1", to="#filtered").isprintable()
    assert "Cannot play" not in "".join(bot.log)


def test_a_channel_for_the_logged_in_mutes_us_until_that_changes(inspircd, connect, run_bot):
    mara = register(connect(inspircd.port, "Member", "#members"))
    bot = run_bot(inspircd.port, channels="#members")
    bot.logs("Joined")
    mara.ask("!roll d1", to="#members")
    mara.send("MODE #members +M")
    mara.say("!roll d1+6", to="#members")
    bot.logs("Cannot play in #members")
    mara.send("MODE #members -M")
    assert mara.from_bot("= 7")
    assert "".join(bot.log).count("Joined") == 1


def test_a_forbidden_channel_is_logged_and_a_new_one_keeps_its_capitals(inspircd, connect, run_bot):
    bot = run_bot(inspircd.port, channels="#NewHangar, #forbidden")
    assert "Not here" in bot.logs("Cannot play in #forbidden")
    mara = connect(inspircd.port, "Visitor")
    mara.send("JOIN #newhangar")
    assert mara.expect(" JOIN ").endswith("#NewHangar")
    assert mara.ask("!roll d1", to="+#newhangar").endswith("= 1")
