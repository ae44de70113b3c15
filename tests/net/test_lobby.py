"""A table with no GM, on a link."""

from ircbot.table.contents.state import decode_table
from tests.missions.arena import mission
from tests.net.squads import texts_to
from tests.support.table import load


def heard(link, seconds):
    return " ".join(texts_to("#mecha", link.wait(seconds)))


def test_the_wait_for_the_last_player_stops_while_the_bot_is_away(make_link, tmp_path):
    link = make_link()
    (file := tmp_path / "one.toml").write_text(
        mission("mjmecha", {"side": "foes", "units": "1 Brigand"})
    )
    load(link.store, file)
    for nick, line in (("Ann", "!start"), ("Bo", "!join"), ("Mara", "!join")):
        link.say(nick, line)
    link.say("Ann", "!ready")
    link.say("Bo", "!ready")
    assert "Mara: type !ready" in heard(link, 50)
    link.start_afresh()
    link.come_online("Mara", "Ann", "Bo")
    link.wait(20)
    assert not decode_table(link.store.state("#mecha")[1]).fighting
    assert "Round 1" in heard(link, 50)
