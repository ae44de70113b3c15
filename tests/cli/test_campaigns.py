"""`ircbot campaign` and `ircbot prune`."""

from pathlib import Path

import pytest


@pytest.fixture
def played(cli):
    cli("samples")
    lines = ["<Mara> !game pilz", "<Ann> !play Warden", *["<Mara> !stash +1; stash -1; clock 5m", "<Mara> !clock 6m"] * 60]  # fmt: skip
    cli("console", stdin="\n".join(lines))
    return cli


def test_a_table_moves_to_another_channel_but_never_over_one(played):
    assert "secrets" in played("campaign", "export", "#mecha", "-o", "out")
    assert "already has a table" in played("campaign", "import", "out", fails=True)
    assert "Imported #new" in played("campaign", "import", "out", "--channel", "#new")


def test_an_export_replaces_only_an_earlier_export(played):
    for _ in range(2):
        played("campaign", "export", "#mecha", "-o", "out")
    Path("notes.txt").write_text("Mine")
    assert "is no campaign" in played("campaign", "export", "#mecha", "-o", "notes.txt", fails=True)
    assert Path("notes.txt").read_text() == "Mine"


def test_pruning_leaves_the_last_hundred_lines_to_undo(played):
    assert played("prune").startswith("Pruned 21 lines: ")
    said = played("console", stdin="<Mara> !undo\n" * 105 + "<Mara> !status")
    assert (said.count("takes back"), said.count("has pruned")) == (100, 5)
    assert "Ann plays Warden" in said
