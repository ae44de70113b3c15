"""The docs' examples work as they are written."""

import dataclasses
import re
from pathlib import Path

import pytest

from ircbot import engine, referee

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "text",
    [text for page in PAGES for text in blocks(page, "toml") if "[project]" not in text],
    ids=lambda text: text[:22],
)
def test_a_sheet_in_the_docs_loads(table, text):
    table.load_text(text)
    assert table.store.sheets()


def test_the_readmes_exchange_is_from_a_transcript():
    transcript = (ROOT / "tests" / "transcripts" / "first_mission.txt").read_text(encoding="utf-8")
    for line in blocks(PAGES[0], "")[0].splitlines():
        assert all(part.strip() in transcript for part in re.sub(r"^<\w+>", "", line).split("..."))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists()


def test_every_public_name_has_its_line():
    page = (ROOT / "docs" / "plugins.md").read_text(encoding="utf-8")
    listed = set(re.findall(r"\w+", " ".join(re.findall("`([^`\n]+)`", page))))
    records = (engine.Game, engine.Autopilot, engine.Narrator, engine.Forecaster, engine.Kind)
    public = {*engine.__all__, *referee.__all__, *vars(referee.Call)}
    public |= {field.name for record in records for field in dataclasses.fields(record)}
    assert {
        name
        for name in public - listed - {"speaking_for", "go_on_with", "written"}
        if name[0] != "_"
    } == set()
