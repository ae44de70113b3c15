"""Pacing, packing, floods and setbacks, at the default pace of 4 lines and then one in 2 s."""

import base64

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ircbot.config import Config
from ircbot.net.backoff import Backoff
from ircbot.net.login import Login
from ircbot.net.wire import parse
from tests.net.fake_link import CROWD


def test_replies_that_wait_share_a_line_in_order(link):
    for number in range(18):
        link.say(CROWD[number % 6], f"!roll {number}")
    sent = link.wait(2.3)
    assert len(sent) == 5
    totals = [int(reply.rpartition(" = ")[2]) for line in sent for reply in line.split(" | ")]
    assert totals == list(range(18))


def test_the_pace_is_kept_and_every_line_fits(link):
    for nick in CROWD * 2:
        link.say(nick, "!roll 90d100 " + "語" * 60)
    sent = [link.wait(seconds) for seconds in (0.4, 2, 2, 100)]
    assert [len(lines) for lines in sent[:3]] == [4, 1, 1]
    lines = [line for batch in sent for line in batch]
    assert max(len(f":MechaBot!{'u' * 10}@{'h' * 63} {line}\r\n".encode()) for line in lines) <= 512
    assert sum(line.count(" = ") for line in lines) == 12


def test_channels_take_turns(link):
    for nick in CROWD * 2:
        link.say(nick, "!roll 90d100")
    link.say("Ann", "!roll 1", to="#dice")
    assert any(line.startswith("PRIVMSG #dice") for line in link.wait(4))


def test_help_is_private_and_waits_behind_the_fight(fighting):
    for nick in CROWD[2:]:
        fighting.say(nick, "!help")
    fighting.wait(0.4)
    fighting.say("Bo", "!yield")
    first, *rest = fighting.wait(100)
    assert "Kestrel wins." in first
    assert rest
    assert not any(line.startswith("PRIVMSG #") for line in rest)


def test_a_flooder_is_told_once_and_starves_nobody(link):
    for _ in range(300):
        link.say("Ed", "!roll 90d100")
    link.say("Ann", "!roll 7")
    sent = "\n".join(link.wait(15))
    assert sent.count("too fast") == 1
    assert "Ann rolls 7" in sent
    link.wait(120)
    link.say("Ed", "!roll 8")
    assert link.wait()[-1].endswith("= 8")


def test_a_full_queue_turns_commands_away_and_drops_no_result(link):
    for number in range(400):
        link.say(f"u{number}", "!roll 90d100")
    sent = "\n".join(link.wait(3600))
    assert sent.count("I am behind") == 1
    answered = [number for number in range(400) if f"u{number} rolls" in sent]
    assert 20 < len(answered) < 400
    assert answered == list(range(len(answered)))


def test_with_no_interval_nothing_is_paced_or_limited(make_link):
    link = make_link(send_interval=0)
    for _ in range(200):
        link.say("Ed", "!roll 1")
    assert len(link.wait()) == 200


def test_a_ping_is_answered_ahead_of_the_queue(link):
    for nick in CROWD:
        link.say(nick, "!roll 1")
    link.receive("PING :token", "PING")
    assert link.wait()[3:] == ["PONG :token", "PONG :"]


def test_a_waiting_whisper_follows_a_nick_change_and_never_reaches_a_stranger(link, caplog):
    for nick in CROWD[:4]:
        link.say(nick, "!roll 1")
    link.wait(1)
    link.say("Di", "!gmroll 5")
    link.say("Ed", "!gmroll 6")
    link.receive(":Di!Di@h NICK Diana", ":Ed!Ed@h QUIT")
    assert [line.split()[1] for line in link.wait(60)] == ["Diana"]
    assert "1 replies to Ed could not be sent" in caplog.text


@pytest.mark.parametrize("refusal", ["471", "473", "474", "475"])
def test_a_channel_that_keeps_us_out_is_tried_ever_more_rarely(link, refusal, caplog):
    link.receive(":Op!o@h KICK #mecha MechaBot :out")
    tries = 0
    for _ in range(3600):
        if "JOIN #mecha" in link.wait(1):
            tries += 1
            link.receive(f":s {refusal} MechaBot #mecha :Cannot join")
    assert 5 <= tries <= 11
    assert "Cannot play in #mecha: Cannot join" in caplog.text


def test_being_kicked_on_every_join_is_no_loop(link):
    tries = 0
    link.receive(":Op!o@h KICK #mecha MechaBot :out")
    for _ in range(3600):
        if "JOIN #mecha" in link.wait(1):
            tries += 1
            link.arrive("#mecha")
            link.receive(":Op!o@h KICK #mecha MechaBot :out")
    assert 5 <= tries <= 11


@pytest.mark.parametrize("numeric", [404, 415, 477])
def test_a_moderated_channel_pauses_play_until_we_have_voice(fighting, numeric, caplog):
    fighting.refusal = lambda target, text: target == "#mecha" and numeric
    fighting.say("Ann", "!roll 9")
    assert fighting.wait(3) == []
    assert "Cannot play in #mecha" in caplog.text
    fighting.say("Bo", "!yield")
    assert fighting.wait(2) == [
        "PRIVMSG Bo :I cannot speak in #mecha. Give me voice. Your order was NOT taken."
    ]
    fighting.refusal = lambda target, text: None
    fighting.receive(":Op!o@h MODE #mecha +v MechaBot")
    said = " ".join(fighting.wait(30))
    assert "Ann rolls 9" in said
    assert "The fight goes on" in said


def test_after_a_lost_link_waiting_lines_are_sent_and_the_clock_starts_again(fighting):
    fighting.wait(240)
    for nick in CROWD:
        fighting.say(nick, "!roll 1")
    fighting.wait()
    fighting.session.link_lost()
    assert fighting.wait(3600) == []
    said = " ".join(fighting.come_online(*CROWD))
    assert "Ed rolls" in said
    assert "The fight goes on" in said
    assert fighting.wait(260) == []
    assert "Still waiting" in fighting.wait(15)[0]


@pytest.mark.parametrize(("mapping", "same"), [("ascii", False), ("rfc1459", True)])
def test_casemapping_decides_whether_two_nicks_are_one(make_link, mapping, same):
    link = make_link("Mara", "x[1]", support=f"CASEMAPPING={mapping}")
    link.say("Mara", "!game mjmecha; gm X{1}")
    assert ("x[1] is the GM" in link.wait()[0]) == same


def test_two_people_behind_one_address_stay_two(link):
    for nick, pilot in (("Fay", "Kestrel"), ("Gus", "Brigand")):
        link.receive(f":{nick}!web@gateway JOIN #mecha")
        link.receive(
            f":{nick}!web@gateway PRIVMSG #mecha :!{'game mj; ' * (nick == 'Fay')}play {pilot}"
        )
    link.receive(":Fay!web@gateway QUIT", ":Hal!web@gateway PRIVMSG #mecha :!clock off")
    assert "Only the GM, Fay (offline)" in link.wait(30)[-1]


def test_a_secret_roll_never_goes_to_one_who_took_the_gms_nick(fighting):
    fighting.receive(":Mara!Mara@h QUIT", ":Mara!thief@elsewhere JOIN #mecha")
    fighting.say("Ann", "!gmroll 5")
    assert [line.split()[1] for line in fighting.wait(30)] == ["Ann"]


def test_an_operator_is_known_by_names_and_modes(fighting):
    fighting.receive(":Mara!Mara@h QUIT", ":s 353 MechaBot = #mecha :@Cy")
    fighting.receive(":Cy!Cy@h MODE #mecha +bo-o *!*@x Di Cy")
    fighting.say("Cy", "!gm Cy")
    fighting.say("Di", "!gm Di")
    refused, accepted = fighting.wait(30)
    assert "Only the GM" in refused
    assert "Di is the GM" in accepted


def test_a_private_command_reaches_only_a_table_that_the_speaker_is_at(fighting):
    fighting.say("Outsider", "#mecha !status", to="MechaBot")
    fighting.say("Cy", "#mecha !status", to="MechaBot")
    outside, inside = fighting.wait(30)
    assert "Say which channel" in outside
    assert "Round 1" in inside


@pytest.mark.parametrize(
    "lines",
    [
        [":Ann!a@h NOTICE #mecha :!roll 1"],
        [":Ann!a@h PRIVMSG @#mecha :!roll 1"],
        ["@bot :Ann!a@h PRIVMSG #mecha :!roll 1"],
        [":MechaBot!m@h PRIVMSG #mecha :!roll 1"],
        [":s BATCH +1 znc.in/playback #mecha", "@batch=1 :Ann!a@h PRIVMSG #mecha :!roll 1"],
        [
            "@time=2026-02-01T10:00:00.000Z :MechaBot!m@h JOIN #mecha",
            "@time=2026-02-01T09:59:59.000Z :Ann!a@h PRIVMSG #mecha :!roll 1",
        ],
    ],
)
def test_what_no_person_said_just_now_runs_nothing(link, lines):
    link.receive(*lines)
    assert not any("PRIVMSG" in line for line in link.wait(30))


COMMANDS = "PRIVMSG JOIN PART KICK QUIT NICK MODE PING BATCH CAP ACCOUNT CHGHOST INVITE 005 315 352 353 354 404 474"
PARAMS = st.sampled_from(
    ["#mecha", "MechaBot", "Ann", "+o", "-b", "*", "7", "PREFIX=(", "CHANMODES=", ":!status", ":"]
)


@settings(max_examples=1000, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["", ":Ann!a@h ", ":MechaBot!m@h ", ":s ", "@account=x;time :Bo!b@h "]),
    st.sampled_from(COMMANDS.split()),
    st.lists(PARAMS | st.text(max_size=4), max_size=8),
)
def test_no_line_from_a_server_raises_or_makes_us_send_two(link, source, command, params):
    link.receive(" ".join([source + command, *params]).replace("\n", "").replace("\r", ""))
    assert not any("\n" in line or "\r" in line for line in link.wait(1))


def test_back_off_doubles_to_a_ceiling_with_jitter():
    backoff = Backoff(first=1, longest=8)
    delays = [backoff.next() for _ in range(6)]
    assert all(
        0.75 * most <= delay <= most for delay, most in zip(delays, (1, 2, 4, 8, 8, 8), strict=True)
    )
    assert len(set(delays[3:])) == 3


def test_capabilities_may_span_lines_and_a_long_secret_goes_in_pieces():
    sent = []
    login = Login(Config(account="ab", password="x" * 294), sent.append)
    for line in (
        "CAP * LS * :batch echo-message",
        "CAP * LS :sasl=PLAIN",
        "CAP * ACK :batch sasl",
        "AUTHENTICATE +",
    ):
        login.handle(parse(line))
    assert sent[:2] == ["CAP REQ :batch sasl", "AUTHENTICATE PLAIN"]
    assert base64.b64decode(sent[2].split()[1]) == b"ab\0ab\0" + b"x" * 294
    assert sent[3:] == ["AUTHENTICATE +"]


@pytest.mark.parametrize("arrived", [":s 315 MechaBot #mecha :end", "@time=2026-02-01T10:00:01.000Z :Bo!b@h PRIVMSG #mecha :hi"])  # fmt: skip
def test_a_server_clock_that_steps_back_deafens_nobody(link, arrived):
    link.receive("@time=2026-02-01T10:00:00.000Z :MechaBot!m@h JOIN #mecha", arrived)
    link.receive("@time=2026-02-01T09:00:00.000Z :Ann!a@h PRIVMSG #mecha :!roll 1")
    assert "Ann rolls 1" in " ".join(link.wait(30))


def test_the_bot_answers_to_the_nick_that_it_has_now(link):
    link.receive(":MechaBot!m@h NICK Referee")
    link.say("Ann", "MechaBot: roll 1")
    link.say("Ann", "referee: roll 2")
    assert [line.rpartition(" = ")[2] for line in link.wait(5) if "PRIVMSG" in line] == ["2"]


@pytest.mark.parametrize("talk", ["ha [[d6]]", "\x01ACTION d6\x01"])
def test_inline_rolls_are_throttled_as_commands_are(link, talk):
    link.say("Mara", "!game mjmecha; inline on")
    for _ in range(200):
        link.say("Ann", talk)
    said = " ".join(link.wait(120))
    assert "too fast" in said
    assert 20 < said.count("Ann rolls") < 40


def test_luck_is_stored_within_a_minute_with_no_further_line(link):
    link.say("Ann", "!roll 3d6")
    link.wait(60)
    assert link.store.extras.luck("#mecha", ["ann"])[6][0] == 3
