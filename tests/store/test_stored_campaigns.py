"""Stores that were written by released formats open whole, and their fights can be finished."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ircbot.config import Config
from ircbot.sheets.collection import Collection
from ircbot.web.report import render_report
from ircbot.web.server import create_app
from tests.support.table import GAMES, Table

CAMPAIGNS = sorted((Path(__file__).parent.parent / "campaigns").glob("*.db.gz"))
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
            last = table.lines("<Ann> !auto on", "<Bo> !auto on")[-1]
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
    board = create_app(store, GAMES).test_client().get(f"/board/{store.board_token(channel)}")
    assert "wins" in board.text
