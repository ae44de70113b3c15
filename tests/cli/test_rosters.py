"""A spreadsheet's rows are all loaded, or the file is refused with the cause."""

import tomllib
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


PILZ = "name,weapons,piloting,operating,engineering"


def mecha(header, row):
    (one,) = read_files([Upload("squad.csv", f"{PILZ}{header}\n{row}".encode())], GAMES, "pilz")
    body = {part.name: part.slots for part in one.sheet.part}
    return body, [(g.name, g.part, g.type, g.level, g.subtype) for g in one.sheet.gear]


def test_a_row_of_traits_is_a_humanoid_mecha_in_pilz():
    body, gear = mecha("", "Moth,4,2,3,3")
    assert (sum(body.values()), "left arm" in body, gear) == (10, True, [])


@pytest.mark.parametrize("heading", ["Body", "parts", "part"])
def test_a_pilz_row_has_its_body_and_gear_in_the_words_of_chat(heading):
    row = (
        'Ox,3,3,3,3,"head 1, torso 5, arms 4","lance in arms: railgun 2, shaped 1; screen: shield"'
    )
    assert mecha(f",{heading},gear", row) == (
        {"head": 1, "torso": 5, "arms": 4},
        [("lance", "arms", "railgun", 2, "shaped"), ("screen", "torso", "shield", 1, "")],
    )


def test_gear_with_no_name_is_called_by_its_type():
    _, gear = mecha(",gear", 'Ox,3,3,3,3,"flak 2 in head, flak"')
    assert gear == [("flak", "head", "flak", 2, ""), ("flak 2", "torso", "flak", 1, "")]


@pytest.mark.parametrize(
    ("cells", "cause"), [("serpnet,", "serpent"), (",railgnu 2", "railgun"), ("weapons 2,", "column")]
)  # fmt: skip
def test_a_bad_cell_of_a_pilz_row_is_named_with_its_line(cells, cause):
    with pytest.raises(Refusal, match=f"line 2.*{cause}"):
        mecha(",body,gear", f"Ox,3,3,3,3,{cells}")


@pytest.mark.parametrize(("columns", "cells"), [("", ""), (",body,gear,reaction", ",,,")])
def test_a_row_leaves_the_fields_that_it_has_no_cell_for(cli, columns, cells):
    cli("samples")
    before = cli("export", "Adder")
    Path("squad.csv").write_text(f"{PILZ}{columns},notes\nAdder,4,2,3,3{cells},Sly\n")
    cli("load", "squad.csv", "--game", "pilz")
    old, new = (tomllib.loads(text)["mecha"][0] for text in (before, cli("export", "Adder")))
    assert new == old | {"weapons": 4, "piloting": 2, "operating": 3, "engineering": 3, "notes": "Sly"}  # fmt: skip


def test_the_manuals_spreadsheet_of_mecha_loads(cli):
    manual = Path(__file__).parents[2].joinpath("docs", "pilz.md").read_text(encoding="utf-8")
    Path("squad.csv").write_text(manual.partition("```csv\n")[2].partition("```")[0])
    assert cli("load", "squad.csv", "--game", "pilz").count("Stored") == 2
