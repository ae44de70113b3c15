"""Exporting, importing and pruning: whatever a table could see before, it sees after."""

import sqlite3
from contextlib import closing

import pytest

from ircbot.config import Config
from ircbot.engine import Refusal
from ircbot.store import pruning
from ircbot.store.moving.exporting import export_campaign
from ircbot.story.formats import FORMATS
from ircbot.story.telling import story_of
from ircbot.table.contents.things import sessions_of
from ircbot.table.importing import import_campaign
from ircbot.web.report import render_report
from tests.missions.arena import CASTS, pass_round
from tests.support.table import GAMES, Table

LOOKS = ("status", "sheet", "roster", "rules", "stash", "notes", "recap", "log")


@pytest.fixture(params=GAMES)
def played(request, sampled):
    """Two fights are over, and Ann is awaited in a third."""
    table, cast = sampled(request.param), CASTS[request.param]
    table.say(
        f"<Ann> !play {cast.hero}",
        "<Mara> !session start Dust",
        "<Mara> !board",
        "<Mara> !stash +7",
    )
    table.say("<Ann> Here they come.", "<Ann> !note The well is dry", "<Ann> !roll 3d6")
    table.say(f"<Mara> !copy {cast.foe} as Spare; rules repairs paid")
    for _ in range(2):
        table.say(f"<Mara> !fight {cast.hero} vs 1 Spare", "<Ann> !roll d20")
        table.say(f"<Mara> !mod {cast.hero} +1", "<Mara> !undo")
        pass_round(table)
        table.say(f"<Mara> !auto {cast.hero} on", f"<Mara> !auto {cast.hero} off; repair all free")
    table.say(f"<Mara> !fight {cast.hero} vs 1 Spare")
    assert table.state.fighting
    return table


def records(table):
    """The session's log and each fight's report."""
    store, channel = table.store, table.config.first_channel
    story = story_of(store, GAMES, channel, sessions_of(store, channel)[0], brief=False)
    fights = (store.history(channel, n + 1) for n in range(store.last_fight(channel)))
    standing = ([one for one in history if not one.undone] for history in fights)
    reports = [render_report(store, GAMES, history) for history in standing if history]
    assert len(reports) >= 3
    return [FORMATS["text"].render(story), *reports]


def looks(table):
    return [table.say(f"<Ann> /msg {look}") for look in LOOKS]


def exported(table):
    export_campaign(table.store, "#mecha", file := table.path.with_name("table.campaign"))
    return file


@pytest.mark.parametrize("is_pruned", [False, True])
def test_a_table_is_the_same_on_a_bot_that_has_others(played, new_table, monkeypatch, is_pruned):
    there = new_table(seed=2)
    elsewhere = Table(there.path, 1, Config(channels={"#other": ""}))
    elsewhere.say("<Ann> !game pilz", "<Ann> !roll d6")
    elsewhere.store.close()
    if is_pruned:
        monkeypatch.setattr(pruning, "KEPT_STEPS", 1)
        assert pruning.prune(played.store)
    assert import_campaign(there.store, GAMES, exported(played), "") == "#mecha"
    there.restart()
    played.restart()
    assert records(there) == records(played)
    assert looks(there) == looks(played)
    pass_round(there)
    assert "takes back" in there.say("<Mara> !undo")


def test_an_export_has_no_other_channel_and_no_address(played):
    elsewhere = Table(played.path, 1, Config(channels={"#other": ""}))
    elsewhere.say(
        "<Zebediah> !game pilz",
        "<Zebediah> !note Quicksilver",
        "<Zebediah> !new Quicksilver: humanoid",
    )
    elsewhere.store.close()
    address = played.say("<Mara> !prep").rpartition("/")[2]
    data = exported(played).read_bytes()
    for kept_out in (
        "#other",
        "Quicksilver",
        "Zebediah",
        played.store.token("#mecha", "board"),
        address,
    ):
        assert kept_out.encode() not in data


def test_a_stranger_gets_their_seat_from_the_gm(played, new_table):
    there = new_table(seed=2, config=Config(channels={"#new": ""}))
    import_campaign(there.store, GAMES, exported(played), "#new", as_strangers=True)
    there.restart()
    hero = CASTS[played.state.game].hero
    assert "Only the GM" in there.refused("<Mara> !end")
    there.say("<Ann> hello", "<@Mara> !gm Mara")
    assert f"Ann plays {hero}" in there.say(f"<Mara> !seat {hero} Ann")
    assert "takes back" in there.say("<Mara> !undo")


def test_an_import_never_overwrites_and_a_bad_file_adds_nothing(played, new_table, tmp_path):
    file, there = exported(played), new_table()
    with pytest.raises(Refusal, match="already has a table"):
        import_campaign(played.store, GAMES, file)
    with pytest.raises(Refusal, match="is no campaign"):
        import_campaign(there.store, GAMES, played.path, "")
    (cut := tmp_path / "cut").write_bytes(file.read_bytes()[:20_000])
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE revision SET record = x'00' WHERE id = 9")
    for bad in (cut, file):
        with pytest.raises(Refusal, match="damaged"):
            import_campaign(there.store, GAMES, bad, "")
    assert not there.store.channels_by_activity()
    assert not there.store.sheets()


def test_pruning_keeps_every_log_and_report_and_says_where_undo_ends(played, monkeypatch):
    monkeypatch.setattr(pruning, "KEPT_STEPS", 1)
    before = records(played), looks(played)
    assert pruning.prune(played.store) > 5
    assert pruning.prune(played.store) == 0
    assert (records(played), looks(played)) == before
    pass_round(played)
    while "takes back" in (said := played.say("<Mara> !undo")):
        assert played.state.game
    assert "prune" in said
