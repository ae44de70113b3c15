"""The real bot, as a process, on a server with no accounts."""

import re
import signal
import socket

import pytest

from ircbot.text import printable
from tests.net.conftest import started
from tests.support import servers
from tests.support.irc import ircbot
from tests.support.table import DUEL


@pytest.fixture
def bot(ngircd, run_bot):
    bot = run_bot(ngircd.port)
    bot.logs("Joined #mecha")
    return bot


@pytest.fixture
def players(ngircd, bot, connect):
    assert ircbot("--config", bot.config, "load", DUEL).returncode == 0
    mara, ann, bo = (connect(ngircd.port, nick, "#mecha") for nick in ("Mara", "Ann", "Bo"))
    mara.ask("!game mjmecha", "it is")
    ann.ask("!play Kestrel", "Ann plays")
    bo.ask("!play Brigand", "Bo plays")
    return mara, ann, bo


def test_a_duel_is_fought_to_a_winner_with_a_kill_in_mid_question(bot, players):
    mara, ann, bo = players
    by_nick, killed = {"Ann": ann, "Bo": bo}, False
    said = mara.ask("!fight Kestrel vs Brigand at short", "Orders")
    mara.ask("!mod Kestrel +30 attack lasting; mod Kestrel +30 allocation lasting", "gives")
    while "wins" not in said:
        if question := re.search(r"(Ann|Bo): (Where|What).*", said):
            if not killed:
                bot.kill()
                bot.start()
                assert question[0] in mara.from_bot("The fight goes on")
                killed = True
            by_nick[question[1]].say("1")
        else:
            bo.say("!pass")
            ann.say("!attack rifle")
        said = mara.from_bot(r"(Orders\?|\? 1 |wins)")
    assert killed
    assert said.endswith("Kestrel wins.")


def test_bytes_that_are_not_text_and_hidden_commands_do_no_harm(ngircd, bot, connect):
    ann = connect(ngircd.port, "Ann", "#mecha")
    ann.send(b"PRIVMSG #mecha :ol\xe9", "PRIVMSG #mecha :\x01", "NOTICE #mecha :!roll 5")
    ann.say("hi \x01x\x01!roll 6")
    assert ann.ask("!roll d1 a\x10rQUIT :b\x10nPART #mecha").endswith(
        "(arQUIT :bnPART #mecha): [1] = 1"
    )
    assert ann.ask("!roll 8").endswith("= 8")


def test_ten_identical_rolls_get_ten_answers(ngircd, bot, connect):
    ann = connect(ngircd.port, "Ann", "#mecha")
    ann.send(*["PRIVMSG #mecha :!roll d1"] * 10)
    assert [ann.from_bot() for _ in range(10)] == ["Ann rolls d1: [1] = 1"] * 10


def test_long_japanese_names_arrive_whole_and_within_the_line(bot, players, tmp_path):
    names = [f"超電磁誘導式装甲板第{number}号機構" for number in range(25)]
    parts = ", ".join(f'{{ kind = "system", name = "{name}" }}' for name in names)
    sheet = tmp_path / "long.toml"
    text = DUEL.read_text().replace(
        '{ kind = "structure" },', f'{{ kind = "structure" }}, {parts},'
    )
    sheet.write_text(text, encoding="utf-8")
    assert ircbot("--config", bot.config, "load", sheet).returncode == 0
    ann = players[1]
    ann.ask("!sheet", "Sword:")
    assert max(map(len, ann.heard)) <= 512
    assert all(name in b"".join(ann.heard).decode() for name in names)


def test_a_seat_follows_a_nick_change_and_not_the_nick(ngircd, players, connect):
    mara, _, bo = players
    mara.ask("!fight Kestrel vs Brigand", "Orders")
    bo.send("NICK Robert")
    bo.sync()
    stranger = connect(ngircd.port, "Bo", "#mecha", user="other")
    assert "no unit" in stranger.ask("!yield")
    assert "Robert" in stranger.ask("!status")
    assert bo.ask("!yield", "yields").endswith("Kestrel wins.")


def test_a_player_returns_past_their_ghost(ngircd, players, connect):
    mara, _, ghost = players
    mara.ask("!fight Kestrel vs Brigand", "Orders")
    bo = connect(ngircd.port, "Bo_", "#mecha", user="bo")
    assert "It is round 1" in bo.from_bot("While you were away")
    assert bo.ask("!defend parry 1", "Stance")
    ghost.send("QUIT")
    bo.expect("QUIT")
    assert bo.ask("!yield").endswith("Kestrel wins.")


def test_after_a_server_restart_it_is_back_under_another_nick_and_regains_its_own(
    ngircd, bot, players, connect
):
    question = players[0].ask("!fight Kestrel vs Brigand", "Orders")
    bot.process.send_signal(signal.SIGSTOP)  # So that the squatter is first.
    ngircd.stop()
    ngircd.start()
    squatter = connect(ngircd.port, "MechaBot", "#mecha")
    ann, _ = (connect(ngircd.port, nick, "#mecha") for nick in ("Ann", "Bo"))
    bot.process.send_signal(signal.SIGCONT)
    restated = ann.expect("^:MechaBot_!.* PRIVMSG .*The fight goes on")
    assert question[question.index("Orders?") :] in printable(restated)
    squatter.send("QUIT")
    assert ann.expect("^:MechaBot_!.* NICK ").endswith("MechaBot")


def test_sigterm_quits_cleanly(ngircd, bot, connect):
    ann = connect(ngircd.port, "Ann", "#mecha")
    bot.process.terminate()
    assert "Every fight is saved" in ann.expect("^:MechaBot.* QUIT")
    assert bot.wait() == 0


def test_keys_case_and_an_admins_channels_are_remembered(ngircd, connect, run_bot):
    root = connect(ngircd.port, "Root", "#hangar", "#vault")
    root.send("MODE #hangar +k sesame", "MODE #vault +k swordfish")
    root.sync()
    bot = run_bot(ngircd.port, channels="#Hangar sesame", bot="admins = root!*@127.0.0.1")
    root.expect("(?i)^:MechaBot.* JOIN :?#hangar")
    assert root.ask("!roll 1", to="#HANGAR").endswith("= 1")
    root.say("!join #vault swordfish", to="MechaBot")
    root.expect("^:MechaBot.* JOIN :?#vault")
    root.say("!part", to="#hangar")
    root.expect("(?i)^:MechaBot.* PART #hangar")
    bot.kill()
    bot.start()
    assert root.expect("^:MechaBot.* JOIN").endswith("#vault")
    assert "swordfish" not in "".join(bot.log)


@pytest.mark.parametrize("password", ["open sesame", "wrong"])
def test_a_server_password_comes_from_the_environment_and_reaches_no_log(
    tmp_path, run_bot, password
):
    with started(servers.ngircd, tmp_path, password="open sesame") as server:
        bot = run_bot(server.port, env={"IRCBOT_SERVER_PASSWORD": password})
        bot.logs("Check server_password" if password == "wrong" else "Joined #mecha")
    assert password != "wrong" or bot.wait() == 1
    assert password not in "".join(bot.log)


def test_ipv6(tmp_path, run_bot):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    with started(servers.ngircd, tmp_path, listen="127.0.0.1,::1") as server:
        assert run_bot(server.port, host="::1").logs("Joined #mecha")


def test_a_silent_link_is_pinged_and_then_dropped(run_bot):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(servers.PATIENCE)
        bot = run_bot(server.getsockname()[1], ping_timeout=1)
        with server.accept()[0] as link:
            link.sendall(b":s 001 MechaBot :hi\r\n:s 422 MechaBot :none\r\n")
            assert b"PING" in link.makefile("rb").read()
        bot.logs("Nothing heard for 1 s")
        server.accept()[0].close()


def test_a_second_bot_on_one_store_is_refused_until_the_first_is_gone(bot):
    second = ircbot("--config", bot.config, "run")
    assert second.returncode == 1
    assert "Another `ircbot run` is using" in second.stderr
    bot.kill()
    bot.start()
    bot.logs("Joined #mecha")


def test_a_campaign_is_pruned_exported_and_imported_while_the_bot_runs(ngircd, run_bot, connect):
    bot = run_bot(ngircd.port, channels="#mecha, #new")
    bot.logs("Joined #new")
    mara, file = connect(ngircd.port, "Mara", "#mecha", "#new"), bot.config.with_name("moved")
    mara.ask("!game pilz; stash +7", "7 scrap")
    for command in ("prune",), ("campaign", "export", "#mecha", "-o", file), ("campaign", "import", file, "--channel", "#new"):  # fmt: skip
        assert ircbot("--config", bot.config, *command).returncode == 0
    assert mara.ask("!stash +1", "8 scrap")
    assert mara.ask("!stash +2", "9 scrap", to="#new")
