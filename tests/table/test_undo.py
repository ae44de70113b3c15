"""`!undo` takes back the last change, whatever kind of thing it was."""

import gzip

import pytest

from ircbot.config import Config
from ircbot.store import pruning
from tests.store.test_stored_campaigns import CAMPAIGNS
from tests.support.table import Table


@pytest.mark.parametrize(
    ("change", "look"),
    [
        ("table w: a, b", "table"),
        ("macro gun 2d6", "macro"),
        ("session start Dust", "session"),
    ],
)
def test_it_takes_back_the_last_change_and_not_the_one_before(sampled, change, look):
    table = sampled()
    table.say("<Mara> !note The well is dry")
    before = table.say(f"<Mara> !{look}")
    table.say(f"<Mara> !{change}")
    assert table.say(f"<Mara> !{look}") != before
    assert change in table.say("<Mara> !undo")
    assert table.say(f"<Mara> !{look}") == before
    assert "The well is dry" in table.say("<Mara> !notes")


@pytest.mark.parametrize("channel", ["#srw-turn", "#mechastellar-turn"])
def test_opening_an_upgraded_store_is_no_step(tmp_path, channel):
    (path := tmp_path / "old.db").write_bytes(gzip.decompress(CAMPAIGNS[0].read_bytes()))
    table = Table(path, 1, Config(channels={channel: ""}))
    table.say("<Ann> !status", "<Ann> !look", "<Ann> !odds")
    assert "!fight" in table.say("<Mara> !undo")
    table.store.close()


def test_a_pruned_fight_is_refused_and_no_plugin_is_blamed(sampled, monkeypatch):
    table = sampled()
    table.say("<Mara> !fight Wren vs Grunt", "<Mara> !note one", "<Mara> !note two")
    table.say("<Mara> !repair all; fight Swift vs Grunt")
    monkeypatch.setattr(pruning, "KEPT_STEPS", 1)
    assert pruning.prune(table.store)
    table.say("<Mara> !undo")
    assert "pruned" in table.refused("<Mara> !amend 1: mod Wren +1")


def test_the_channel_is_told_when_an_undo_starts_or_stops_the_storing_of_talk(sampled):
    table = sampled()
    table.say("<Mara> !session start", "<Bo> We go at dawn.", "<Mara> !session end")
    assert "talk here is stored" in table.say("<Mara> !undo")
    said = table.say("<Mara> !undo")
    assert "no longer stored" in said and "1 line" in said
    assert "stored" not in table.say("<Mara> !undo")


def test_a_line_that_changes_nothing_is_no_step(sampled):
    table = sampled()
    table.say("<Mara> !count doom 2", "<Mara> !note The well is dry", "<Mara> !count doom +0")
    assert "note" in table.say("<Mara> !undo")
