"""People on other networks, whose lines a bridge carries."""

import re
from dataclasses import replace

import pytest

from tests.net.squads import texts_to
from tests.seasons.conftest import trials  # noqa: F401
from tests.support.table import GAMES, load

STYLES = {
    "matterbridge": ":Bridge!b@relay PRIVMSG #mecha :\x0303[discord]\x03 <{name}> {text}",
    "discord-irc": "@bot :discord!b@relay PRIVMSG #mecha :<\x0304{first}\u200b{rest}\x0f> {text}",
    "RELAYMSG": "@draft/relaymsg=Bridge;account=bridge :{name}/discord!b@relay PRIVMSG #mecha :{text}",
    "untagged RELAYMSG": ":{name}/discord!b@relay PRIVMSG #mecha :{text}",
}


@pytest.fixture(params=STYLES)
def bridged(request, make_link):
    link = make_link(relays=("*!b@relay", "*!b@second"), admins=("*!*@*", "bridge"))
    link.receive(":Bridge!b@relay JOIN #mecha")
    link.say("Mara", "!game mjmecha")
    link.wait(30)

    def relay(name, text):
        style = STYLES[request.param]
        link.receive(style.format(name=name, first=name[0], rest=name[1:], text=text))
        sent = link.wait(30)
        assert not [line for line in sent if "/" in line.split()[1]]
        return " ".join(texts_to("#mecha", sent))

    link.relay = relay
    return link


def restart(link):
    link.start_afresh()
    link.come_online("Mara", "Ann", "Bo")
    link.receive(":Bridge!b@relay JOIN #mecha")


def test_each_name_is_a_person_with_a_seat_that_outlasts_a_restart(bridged):
    assert bridged.relay("Ann", "!play Kestrel") == "Ann/discord plays Kestrel."
    restart(bridged)
    assert "Ann/discord plays Kestrel. The GM" in bridged.relay("Bob", "!play Kestrel")
    assert "no seat" in bridged.relay("Ann_", "!leave")
    assert bridged.relay("Ann", "!leave") == "Ann/discord leaves Kestrel."


def test_none_passes_for_an_irc_user_or_an_admin(bridged):
    assert "Only the GM, Mara," in bridged.relay("Mara", "!clock off")
    assert "Only an admin" in bridged.relay("Mara", "!part")
    assert "Only the GM" in bridged.relay("Mara", "!gm Mara/discord")


def test_none_is_passed_for_by_an_irc_user_or_another_bridges(bridged):
    bridged.relay("Ann", "!play Kestrel")
    bridged.say("Ann", "!leave")
    bridged.say("Bo", "[discord] <Ann> !leave")
    bridged.receive(":Other!b@second PRIVMSG #mecha :[discord] <Ann> !leave")
    bridged.receive("@draft/relaymsg=Bo :Ann/discord!b@relay PRIVMSG #mecha :!leave")
    said = " ".join(bridged.wait(30))
    assert (said.count("You have no seat"), "leaves" in said) == (3, False)


def test_they_fight_and_have_clocks_of_their_own(bridged):
    bridged.relay("Ann", "!play Kestrel")
    bridged.relay("Bob", "hello")
    bridged.say("Mara", "!seat Brigand Bob/discord; clock 5m; fight Kestrel vs Brigand at long")
    assert not re.search("offline", " ".join(bridged.wait(30)))
    said = ""
    while "Round 2" not in said:
        said += bridged.relay("Ann", "!pass") + " ".join(bridged.wait(300))
    assert re.search(r"Bob/discord[^.]*\. ?[^.]*autopilot|autopilot[^.]*Bob/discord", said)
    assert "Bob/discord is back." in bridged.relay("Bob", "sorry")


def test_they_play_a_season_with_no_gm(bridged, trials):  # noqa: F811
    load(bridged.store, GAMES["mjmecha"].samples)
    bridged.say("Mara", "!undo")
    bridged.referee._services.jobs._in_background = False
    bridged.relay("Ann", "!start season")
    bridged.relay("Ann", "!vote 1")
    assert "Won-lost: Wren" in bridged.relay("Ann", "!auto on; ready")


def test_a_name_without_its_bridge_is_asked_about(bridged):
    for name in "Bob", "Bobby", "Bob.123":
        bridged.relay(name, "hello")
    bridged.say("Mara", "!seat Brigand bob")
    assert "Did you mean Bob/discord or Bob.123/discord?" in " ".join(bridged.wait(30))


def test_help_and_long_answers_come_briefly_in_the_channel(bridged):
    assert bridged.relay("Ann", "!help").startswith("Ann/discord: This channel plays")
    assert len(bridged.relay("Ann", "!help")) < 300
    assert "cockpit" in bridged.relay("Ann", "!sheet Kestrel")


def test_no_secret_is_spilled(bridged):
    load(bridged.store, GAMES["mjmecha"].samples)
    bridged.config = replace(bridged.config, safe_relays=("*!b@relay",))
    restart(bridged)
    bridged.relay("Gina", "hello")
    bridged.say(
        "Mara", "hide Cipher; gm add Gina/discord; gmnotes Cipher: a traitor", to="MechaBot"
    )
    bridged.wait(30)

    for line in (
        "!sheet Cipher",
        "!gmnotes Cipher",
        "!gmroll d20",
        "!prep",
        "!set Cipher",
        "!set Cipher x 1",
    ):
        assert re.fullmatch("Gina/discord: That answer is private, [^.]*.", bridged.relay("Gina", line))  # fmt: skip
    bridged.say("Bo", "gmroll d20", to="MechaBot")
    assert sorted(line.split()[1] for line in bridged.wait(30)) == ["Bo", "Mara"]


def test_the_throttle_counts_people(bridged):
    for _ in range(60):
        bridged.receive(":Bridge!b@relay PRIVMSG #mecha :[discord] <Flood> !roll d6")
    bridged.receive(":Bridge!b@relay PRIVMSG #mecha :[discord] <Ann> !roll d8")
    said = " ".join(bridged.wait(60))
    assert "Flood/discord: That is too fast" in said
    assert "Ann/discord rolls d8" in said


def test_a_relay_has_no_voice_of_its_own_and_a_name_stays_one_harmless_word(make_link):
    link = make_link(relays=("*!b@relay",))
    link.receive(":Bridge!b@relay PRIVMSG #mecha :!roll d4", ":Bridge!b@relay PRIVMSG MechaBot :<A> !r d4")  # fmt: skip
    link.receive(":Bridge!b@relay PRIVMSG #mecha :<!op Ann Lee/x> !roll d1")
    assert link.wait(30) == ["PRIVMSG #mecha :op_Ann_Lee_x/Bridge rolls d1: [1] = 1"]


def test_talk_is_stored_only_once_its_speaker_has_been_told(bridged):
    bridged.say("Mara", "!session start")
    bridged.wait(30)
    assert "is being stored" in bridged.relay("Ann", "Before I knew.")
    assert bridged.relay("Ann", "After.") == ""
    restart(bridged)
    assert bridged.relay("Ann", "After a restart.") == ""
    assert [one.text for one in bridged.store.talk.of("#mecha", 1)] == [
        "After.",
        "After a restart.",
    ]
    bridged.say("Mara", "!session end")
    bridged.say("Mara", "!session start")
    bridged.wait(30)
    assert "for Session 2" in bridged.relay("Ann", "Next week.")


def test_nothing_is_stored_while_the_warning_waits_and_many_names_make_no_flood(make_link):
    link = make_link(relays=("*!b@relay",))
    link.say("Mara", "!game mjmecha; session start")
    for _ in range(8):
        link.say("Mara", "!roll 100d100")
    for name in ("Ann", "Ann", *(f"N{number}" for number in range(50)), "Ann"):
        link.receive(f":Bridge!b@relay PRIVMSG #mecha :<{name}> Hello.")
    assert " ".join(link.wait(120)).count("is being stored") == 1
    assert link.store.talk.of("#mecha", 1) == []


@pytest.mark.parametrize("choice", ["1", "2", "!choose random", "!choose 1"])
def test_the_lifepaths_menus_come_whole_in_the_channel(bridged, choice):
    said = bridged.relay("Ann", "!new Ash")
    for _ in range(30):
        assert said.endswith("or !choose NAME.")
        assert bridged.relay("Bob", "1") == ""
        if "makes Ash" in (said := bridged.relay("Ann", choice)):
            break
    assert "Ann/discord makes Ash" in said
    bridged.relay("Ann", "!new Birch")
    assert bridged.relay("Ann", "!choose cancel") == "Birch is dropped."


def test_a_table_with_no_gm_is_played_wholly_over_a_bridge(bridged):
    bridged.say("Mara", "!gm none")
    bridged.wait(30)
    assert "Brigand" in bridged.relay("Ann", "!start") and "Kestrel" in bridged.relay(
        "Bob", "!join"
    )
    assert "Waiting for Bob/discord" in bridged.relay("Ann", "!clock 1d")
    restart(bridged)
    assert "It is agreed" in bridged.relay("Bob", "1")
    bridged.relay("Ann", "!duel Bob")
    assert "Round 1" in bridged.relay("Bob", "!yes")
