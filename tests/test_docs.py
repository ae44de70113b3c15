"""The docs' examples work as they are written."""

import os
import re
from pathlib import Path

import pytest

from tests.support.irc import ircbot

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "text", [text for page in PAGES for text in blocks(page, "toml")], ids=lambda text: text[:22]
)
def test_a_sheet_in_the_docs_loads(table, text):
    table.load_text(text)
    assert table.store.sheets()


def test_the_plugin_in_the_docs_is_found_outside_the_project(tmp_path):
    (tmp_path / "ircbot_plugins").mkdir()
    (tmp_path / "ircbot_plugins" / "coins.py").write_text(
        blocks(ROOT / "docs" / "plugins.md", "python")[0]
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    run = ircbot("console", "--dice", "1,2", input="<Ann> !flip 2", cwd=tmp_path, env=environment)
    assert run.stdout == "heads, tails\n"


def test_the_readmes_exchange_is_from_a_transcript():
    transcript = (ROOT / "tests" / "transcripts" / "first_round.txt").read_text()
    for line in blocks(PAGES[0], "")[0].splitlines():
        assert re.sub(r"^<\w+>", "", line).strip() in transcript


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists()
