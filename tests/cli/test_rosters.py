"""A spreadsheet's rows are all loaded, or the file is refused with the cause."""

import zipfile
from pathlib import Path

import pytest

from ircbot.engine import Refusal
from ircbot.sheets.files import MAX_SHEETS, Upload, read_files
from tests.support.table import GAMES

HEADER = "name,body,reactions,perception,knowledge,psyche,charisma,notes"


def read(*notes, above="", below="", separator=","):
    rows = [f"Cadet N{number},7,7,7,7,7,7,{note}" for number, note in enumerate(notes)]
    text = above + "\n".join([HEADER, *rows]).replace(",", separator) + below
    return [one.sheet for one in read_files([Upload("roster.csv", text.encode())], GAMES)]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(
    ("notes", "line"),
    [
        (('"open', "lost", "lost"), 2),
        (("kept", '"open', '"closed"'), 3),
        (("kept", '"open', '"open too'), 3),
        (("kept", '"open'), 3),
        (('"open', "lost", 'barrel 12"', "kept"), 2),
        (('"open', *["lost" * 50] * 1000), 2),
    ],
)
def test_a_quote_that_is_not_closed_is_refused_with_its_line(notes, line, separator):
    with pytest.raises(Refusal, match=f"Line {line} .*quote"):
        read(*notes, separator=separator)


def test_a_cell_can_still_hold_a_line_break_or_a_stray_quote():
    assert len(read('"two\nlines"', '"Ace" to friends', 'six foot 2"')) == 3


def test_titles_and_totals_do_not_count_towards_the_limit():
    assert len(read(*[""] * MAX_SHEETS, above="Cadets\n", below="\nTotal,70\n")) == MAX_SHEETS
    with pytest.raises(Refusal, match="more than 10,000 rows"):
        read(*[""] * (MAX_SHEETS + 1))


@pytest.mark.parametrize("name", ["roster.xlsx", "roster.ODS", "renamed.csv"])
def test_a_workbook_is_to_be_saved_as_csv(cli, name):
    with zipfile.ZipFile(Path(name), "w") as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
    assert "Save it as CSV" in cli("load", name, fails=True)
