"""Stores that were written by released formats open whole, and their fights can be finished."""

import gzip
import json
import re
import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import pytest

from ircbot.config import Config
from ircbot.sheets.collection import Collection
from ircbot.store import Store, StoreError
from ircbot.store.moving.exporting import export_campaign
from ircbot.table.contents.state import Preferences, Seat, decode_table
from ircbot.table.importing import import_campaign
from ircbot.web.report import render_report
from ircbot.web.server import create_app
from tests.support.table import GAMES, Table

CAMPAIGNS = sorted((Path(__file__).parent.parent / "campaigns").glob("*.db.gz"))
EXPORTS = sorted(CAMPAIGNS[0].parent.glob("*.campaign.gz"))
QUESTIONS = {
    "mjmecha": ("orders", "attack", "weapon", "component", "subsystem", "virus"),
    "mechastellar": ("turn", "reroll"),
    "pilz": ("turn", "splash", "homing", "location", "engage"),
    "srw": ("turn", "counter"),
}


@pytest.fixture(params=CAMPAIGNS, ids=lambda path: path.name)
def tables(request, tmp_path):
    path = tmp_path / "campaign.db"
    path.write_bytes(gzip.decompress(request.param.read_bytes()))
    with closing(sqlite3.connect(path)) as database:
        channels = [name for (name,) in database.execute("SELECT DISTINCT channel FROM revision")]
    tables = {name: Table(path, 1, Config(channels={name: ""})) for name in channels}
    yield tables
    for table in tables.values():
        table.store.close()


def test_every_paused_fight_asks_its_question_and_is_finished(tables):
    assert {f"#{game}-{kind}" for game in QUESTIONS for kind in QUESTIONS[game]} <= set(tables)
    for channel, table in tables.items():
        if not channel.endswith("-over"):
            assert channel.endswith(table.question.kind.replace(" ", "-"))
            assert "Round" in table.say("<Ann> !status")
            last = table.lines("<Ann> !auto on", "<Bo> !auto on", "<Mara> !playout")[-1]
            assert "wins" in last or "draw" in last


def test_sheets_drafts_damage_and_history_are_whole(tables):
    table = tables["#mjmecha-over"]
    collection = Collection(table.store, GAMES, lambda channel, game: {})
    for placed in collection.sheets():
        shelf = collection.shelf(placed.game, placed.channel)
        assert placed.game.kind_of(placed.sheet).describe(placed.sheet, shelf)
    assert "Trooper" in table.say("<Cy> !sheet")
    assert "Half, Habitat" in table.say("<Di> !choose")
    assert "(damaged)" in table.say("<Ann> !status")
    assert "attack" in table.say("<Ann> !why 1")
    assert "20 min" in table.say("<Ann> !clock")
    assert "takes back" in table.say("<Mara> !undo")


@pytest.mark.parametrize("game", QUESTIONS)
def test_a_stored_fight_has_its_report_and_its_board(tables, game):
    channel = f"#{game}-over"
    store = tables[channel].store
    report = render_report(store, GAMES, store.history(channel, 1))
    assert report.count('<section id="round') == tables[channel].fight.round
    board = create_app(store, GAMES).test_client().get(f"/board/{store.token(channel, 'board')}")
    assert "wins" in board.text


@pytest.mark.parametrize("game", QUESTIONS)
def test_each_round_of_a_stored_fight_is_reported_under_its_own_heading(tables, game):
    channel = f"#{game}-over"
    store = tables[channel].store
    report = render_report(store, GAMES, store.history(channel, 1))
    for number, html in enumerate(re.split(r'<section id="round\d+">', report)[1:], 1):
        assert re.findall(r'class="opening">Round (\d+)', html) == [str(number)]


@pytest.mark.parametrize("game", QUESTIONS)
def test_the_report_of_a_stored_fight_credits_the_dice_to_their_players(tables, game):
    channel = f"#{game}-over"
    store = tables[channel].store
    report = render_report(store, GAMES, store.history(channel, 1))
    assert re.findall(r"<h3>(\w+) \(", report)[:2] == ["Ann", "Bo"]


def test_a_look_changes_nothing_and_undo_goes_back_through_every_stored_step(tables):
    for channel, table in tables.items():
        before = table.store.state(channel)
        table.say("<Ann> !status", "<Ann> !roster")
        assert table.store.state(channel) == before
        while table.state.game:
            assert "takes back" in table.say("<Mara> !undo")
            assert not table.state.fighting or "Round" in table.say("<Mara> !status")


def test_format_1_keeps_every_word_that_was_said_and_who_it_was_for(tmp_path):
    path = tmp_path / "campaign.db"
    path.write_bytes(gzip.decompress(CAMPAIGNS[0].read_bytes()))
    with closing(sqlite3.connect(path)) as database, database:
        whisper = "json_insert(record, '$.lines[#]', json_object('text', 'Noted.', 'to', 'Bo'))"
        database.execute(f"UPDATE revision SET record = {whisper} WHERE id % 7 = 0")
        rows = database.execute("SELECT channel, fight, record FROM revision").fetchall()
    said = defaultdict(list)
    for channel, fight, record in rows:
        for line in json.loads(record)["lines"]:
            said[channel, fight] += ((line.get("to"), word) for word in line["text"].split())
    assert any(to for words in said.values() for to, _ in words)
    with Store(path) as store:
        for (channel, fight), words in said.items():
            entries = [e for revision in store.history(channel, fight) for e in revision.entries]
            assert words == [(e.reader and e.reader.nick, w) for e in entries for w in e.text.split()]  # fmt: skip
    assert path.with_name("campaign.db.format1.bak").exists()


def test_one_damaged_revision_does_not_stop_the_migration(tmp_path):
    path = tmp_path / "campaign.db"
    path.write_bytes(gzip.decompress(CAMPAIGNS[0].read_bytes()))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE revision SET record = '{' WHERE channel = '#srw-over'")
    with Store(path) as store:
        assert store.history("#pilz-over", 1)
        with pytest.raises(StoreError, match="damaged"):
            store.history("#srw-over", 1)


def test_version_1_of_a_table_keeps_its_seats():
    campaign = {
        "seats": {"wren": "ann", "swift": "ann"},
        "autopilot": {"swift": True, "grunt": False},
        "gm_squads": ["grunt"],
        "preferences": {"wren": {"answers": {"hit": ["core"]}}},
        "wear": {"wren": {"machine": 7, "dials": {"core armour": 3}}},
    }
    table = decode_table(json.dumps([1, {"game": "g", "campaigns": {"g": campaign}}]).encode())
    assert list(table.campaign.seats.items()) == [
        ("wren", Seat("ann", preferences=Preferences(answers={"hit": ["core"]}))),
        ("swift", Seat("ann", autopilot=True)),
        ("grunt", Seat(autopilot=False, gm_runs_copies=True)),
    ]
    assert table.campaign.wear == {"wren": {"core armour": 3}}


@pytest.mark.parametrize("packed", EXPORTS, ids=lambda path: path.name)
def test_an_exported_campaign_is_imported_and_played_on(packed, new_table, tmp_path):
    (file := tmp_path / "moved").write_bytes(gzip.decompress(packed.read_bytes()))
    table = new_table(seed=1)
    import_campaign(table.store, GAMES, file, "#mecha")
    table.restart()
    assert "1 fight" in table.say("<Ann> !sheet")
    assert "7 scrap" in table.say("<Ann> !stash")
    assert "The well is dry" in table.say("<Ann> !notes")
    assert table.state.fighting
    table.say("<Ann> !auto on", "<Mara> !playout")
    assert table.fight.over


@pytest.mark.parametrize("packed", EXPORTS[1:], ids=lambda path: path.name)
def test_from_format_4_an_evening_is_whole_and_is_undone_step_by_step(packed, new_table, tmp_path):
    (file := tmp_path / "moved").write_bytes(gzip.decompress(packed.read_bytes()))
    table = new_table(seed=1)
    import_campaign(table.store, GAMES, file, "#mecha")
    table.restart()
    table.say("<Cy> I said that I am not to be logged.")
    assert [one.nick for one in table.store.talk.of("#mecha", 1)] == ["Ann", "Bo"]
    public = table.say("<Ann> !notes; count; gun; table loot; recap; missions; roster")
    assert all(words in public for words in ("doom 2/4", "heat 2", "= 4", "rope", "The Dam", "for the raid"))  # fmt: skip
    assert not any(word in public for word in ("mole", "mistake", "Viper", "Raid", "Spare"))
    secret = table.say("<Mara> /msg notes; gmnotes Viper; mission Raid")
    assert all(words in secret for words in ("mole", "sister", "the end of round 8", "Viper for foes when round 8", "10 MBP"))  # fmt: skip
    for line, look, restored in (
        ("award Wren", "sheet Wren", "110 MBP"),
        ("count doom +1", "count", "doom 1/4"),
        ("delete Spare", "sheet Spare", "for waiting"),
        ("notes remove", "notes", "A mistake"),
    ):
        assert restored not in table.say(f"<Mara> /msg {look}")
        while line not in (said := table.say("<Mara> !undo")):
            assert "takes back" in said
        assert restored in table.say(f"<Mara> /msg {look}")


@pytest.mark.parametrize("is_rebuilt", [False, True])
@pytest.mark.parametrize(
    ("game", "fighter", "machine", "change"),
    [
        ("mjmecha", "wren", "foil", "json_remove(body, '$.parts[6]')"),
        ("mechastellar", "lark", "lark", "json_set(body, '$.performance', 5)"),
        ("pilz", "warden", "warden", "json_set(body, '$.weapons', 4)"),
        ("srw", "colossus", "colossus", "json_set(body, '$.upgrades.hp', 3)"),
    ],
)
def test_format_1_keeps_damage_unless_it_had_forgotten_it_for_a_new_machine(
    tmp_path, game, fighter, machine, change, is_rebuilt
):
    (path := tmp_path / "old.db").write_bytes(gzip.decompress(CAMPAIGNS[0].read_bytes()))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(f"UPDATE sheet SET body = {change} WHERE folded_name = ? AND ?", (machine, is_rebuilt))  # fmt: skip
    table = Table(path, 1, Config(channels={f"#{game}-over": ""}))
    assert (fighter in table.state.campaign.wear) != is_rebuilt
    table.store.close()


@pytest.mark.parametrize("tables", CAMPAIGNS[2:], ids=lambda path: path.name, indirect=True)
def test_from_format_4_macros_counters_tables_luck_and_a_seal_are_whole(tables):
    table = tables["#mjmecha-weapon"]
    assert table.say("<Ann> !gun") == "[Die 12] Ann rolls d1+3: [1]+3 = 4"
    assert table.say("<Cy> I find [[d1]]", "<Cy> !table loot").endswith(": rope")
    assert table.say("<Cy> !count") == "doom 1/4."
    assert "12 d6" in table.say("<Bo> !luck")
    assert table.unit("Swift").boosts[0].last_round == 3


def test_every_stored_table_passes_the_checks_of_an_import(tables, new_table, tmp_path):
    there = new_table()
    for channel, table in tables.items():
        export_campaign(table.store, channel, file := tmp_path / "moved")
        assert import_campaign(there.store, GAMES, file) == channel


def test_awarded_performance_is_not_over_budget_and_a_unit_that_was_plays_on(tmp_path):
    stored = CAMPAIGNS[0].with_name("format4-awards.gz")
    (path := tmp_path / "campaign.db").write_bytes(gzip.decompress(stored.read_bytes()))
    table = Table(path, 1)
    with table.store:
        assert table.sheet("Ash")["earned_performance"] == 3
        said = table.say("<Mara> !fight Ash vs Titan")
        assert "Titan is over budget by 5 Performance" in said
        assert "Ash is over" not in said
        table.say("<Mara> !undo", "<Mara> !undo")
        assert table.sheet("Ash")["earned_performance"] == 2


@pytest.mark.parametrize("game", QUESTIONS)
def test_a_season_in_its_second_job_is_whole_and_plays_on(tmp_path, game):
    stored = CAMPAIGNS[0].with_name("format5-seasons.gz")
    (path := tmp_path / "campaign.db").write_bytes(gzip.decompress(stored.read_bytes()))
    table = Table(path, 1, Config(channels={f"#{game}": ""}))
    with table.store:
        assert "Harpoon" in table.say("<Ann> !sheet")
        assert "With the party" in table.say("<Ann> !season")
        table.say("<Ann> !auto on", "<Bo> !auto on", "<Mara> !playout")
        season = table.state.campaign.season
        assert season.job == 3 and season.dilemma
        while table.state.campaign.season.job > 1:
            assert "takes back" in table.say("<Mara> !undo")
        assert table.state.fighting and not table.state.campaign.season.fortunes
