import json
import re
import tomllib
from pathlib import Path

import pytest

from tests.support.irc import ircbot
from tests.support.table import DUEL

TEXT = DUEL.read_text()
ROSTER = "Name,Mecha,Body,Reactions,Perception,Knowledge,Psyche,Charisma\nZoë,Lancer,5,6,7,8,9,4\n"


def saved(name, text, encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


def listed(cli, *options):
    return {row["name"]: row for row in json.loads(cli("list", "--json", *options))}


def test_load_list_show_and_remove(cli):
    assert "Stored mjmecha pilot Kestrel" in cli("load", DUEL)
    assert "Replaced mjmecha pilot Kestrel" in cli("load", DUEL)
    rows = listed(cli)
    assert rows["Kestrel"].items() >= {"game": "mjmecha", "kind": "pilot", "ready": True}.items()
    assert not rows["Lancer"]["ready"]
    assert "Body 7" in cli("show", "kes")
    assert "Did you mean Kestrel" in cli("remove", "Kestr", fails=True)
    assert "Kestrel needs Lancer" in cli("remove", "Lancer", fails=True)
    cli("remove", "kestrel", "Lancer")
    assert list(listed(cli)) == ["Brigand", "Mauler"]


def test_a_dry_run_stores_nothing(cli):
    assert "Would store" in cli("load", DUEL, "--dry-run")
    assert listed(cli) == {}


@pytest.mark.parametrize(
    ("wrong", "right", "message"),
    [
        ('component = "rigth arm"', 'component = "right arm"', 'mecha "Lancer": weapon "rifle", component: There is no component "rigth arm". Did you mean right arm?'),
        ("percepton = 8", "perception = 8", 'pilot "Kestrel": There is no field "percepton". Did you mean perception?'),
        ('body = "strong"', "body = 7", 'pilot "Kestrel": body: Give a whole number'),
        ("body = 7.5", "body = 7", "body: Give a whole number"),
        ("body = true", "body = 7", "body: Give a whole number"),
        ("body = 9223372036854775807", "body = 7", "body: The limits"),
        ("", "body = 7,", "body: It is missing"),
        ("body = 7, BODY = 8", "body = 7", "body: It is given twice"),
        ('mecha = "Lanser"', 'mecha = "Lancer"', "Did you mean Lancer?"),
        ('"meele"', '"melee"', 'weapon "sword", ranges: There is no value "meele". Did you mean melee?'),
        ('held_by = "foot"', 'held_by = "hand"', "held_by: There is no hand or hardpoint"),
        ('kind = "system"', 'kind = "cockpit"', "one cockpit"),
        ('name = "core"', 'name = "head"', '"core" is already in use'),
        ('name = "kestrel"', 'name = "Brigand"', "It is also at"),
        ('name = "Us vs Them"', 'name = "Brigand"', 'name: A name cannot hold " vs "'),
        ('game = "mjmeca"', 'game = "mjmecha"', "Did you mean mjmecha?"),
        ("pilto = [", "pilot = [", "Did you mean pilot?"),
        ("pilot = [[[", "pilot = [", "not valid TOML"),
    ],
)  # fmt: skip
def test_a_bad_sheet_names_the_file_the_sheet_and_the_field_and_stores_nothing(
    cli, wrong, right, message
):
    error = cli("load", saved("bad.toml", TEXT.replace(right, wrong, 1)), fails=True)
    assert "bad.toml: " in error
    assert message in error
    assert listed(cli) == {}


@pytest.mark.parametrize(
    ("name", "text", "encoding", "message"),
    [
        ("a.toml", "", "utf-8", "holds no sheets"),
        ("a.toml", TEXT, "utf-16", "Save the file as UTF-8"),
        ("a.toml", "#" * 2_000_001, "utf-8", "at most 2,000,000 bytes"),
        ("a.json", "[" * 100_000, "utf-8", "not valid JSON"),
        ("a.json", '{"game": 1, "game": 2}', "utf-8", "given twice"),
        ("a.csv", ROSTER, "cp1252", "Line 2 is not UTF-8"),
        ("a.csv", "Zoë,Lancer,5", "utf-8", "No row is a header"),
        ("a.csv", ROSTER.replace(",5,", ",,"), "utf-8", 'line 2, pilot "Zoë": body: It is missing'),
        ("a.csv", ROSTER.replace(",5,", ",5.000,"), "utf-8", 'for it, not "5.000"'),
        ("a.csv", ROSTER.replace(",4", ",4,9"), "utf-8", "no heading"),
        ("a.csv", ROSTER.replace("Psyche", "Bod"), "utf-8", "Two columns"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_names_its_cause(cli, name, text, encoding, message):
    assert message in cli("load", DUEL, saved(name, text, encoding), fails=True)
    assert listed(cli) == {}


def test_a_missing_file_is_named(cli):
    assert "nope.toml: It cannot be read" in cli("load", "nope.toml", fails=True)


def shouted(text):
    text = re.sub(r"\b[a-z_]+(?= = )|(?<=\[\[)mecha", lambda word: word[0].upper(), text)
    return re.sub(r'(?<!NAME = )"[\w ]+"(?=[,\]\n]| })', lambda value: value[0].upper(), text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.toml", "\ufeff" + TEXT.replace("\n", "\r\n")),
        ("a.toml", shouted(TEXT)),
        ("a.JSON", "\ufeff" + json.dumps(tomllib.loads(TEXT))),
    ],
    ids=["bom and crlf", "letter case", "json"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(cli, name, text):
    cli("load", DUEL)
    clean = cli("export")
    Path("mecha.db").unlink()
    cli("load", saved(name, text))
    assert cli("export") == clean


@pytest.mark.parametrize(
    "text",
    [
        ROSTER,
        "\ufeff" + ROSTER.replace(",", ";").replace("\n", "\r\n"),
        ROSTER.replace(",", "\t"),
        ROSTER.replace(",5,6,", ',5.0,"6,00",'),
        ROSTER + "Total,,5,6,7,8,9,4\nAverage,,5.5,6,7,8,9,4\n",
        "Friday's game; season 2,,\n\n" + ROSTER.replace("\n", ",\n,,,\n"),
        'name; MECH; Bod; Rea; Per; Kno; Psy; Cha; Habitat\n"Zoë"; lancer; 5; 6; 7; 8; 9; 4;\n',
    ],
)
def test_a_roster_as_spreadsheets_save_it(cli, text):
    cli("load", DUEL, saved("pilots.csv", text))
    assert "Body 5, Reactions 6, Perception 7, Knowledge 8, Psyche 9, Charisma 4" in cli(
        "show", "Zoë"
    )
    assert listed(cli)["Zoë"]["ready"]
    assert "Total" not in listed(cli)


def test_export_load_export_gives_the_same_bytes(cli):
    cli("samples")
    cli("load", DUEL, "--channel", "#Side")
    cli("new", "Ash: random", "--seed", 4)
    first = cli("export")
    Path("mecha.db").unlink()
    cli("load", saved("all.toml", first))
    assert cli("export") == first
    assert listed(cli)["Kestrel"]["channel"] == "#side"


def test_a_named_export_brings_what_it_needs(cli):
    cli("load", DUEL)
    exported = tomllib.loads(cli("export", "Kestrel"))
    assert [sheet["name"] for sheet in exported["pilot"] + exported["mecha"]] == [
        "Kestrel",
        "Lancer",
    ]


def test_a_channels_sheet_covers_the_librarys_and_a_doubt_is_asked_about(cli):
    cli("load", DUEL)
    cli("load", saved("own.toml", TEXT.replace("body = 7", "body = 9")), "--channel", "mecha")
    assert "--channel '#mecha'" in cli("show", "Kestrel", fails=True)
    assert "Body 9" in cli("console", stdin="<Ann> !game mj; sheet Kestrel")
    assert "Body 7" in cli("show", "Kestrel", "--channel", "#other")


def test_samples_never_replace_a_users_sheet(cli):
    cli("load", saved("own.toml", TEXT.replace("Kestrel", "Wren")))
    assert "Left 1 sheet" in cli("samples")
    assert "Lancer" in cli("show", "Wren", "--game", "mjmecha")


def test_new_never_overwrites(cli):
    cli("new", "Ash: random")
    before = cli("export")
    assert "There is already" in cli("new", "ash: random", fails=True)
    assert cli("export") == before


@pytest.mark.parametrize(
    ("name", "text", "limit"),
    [
        ("wide.csv", "name," + ",".join(f"c{n}" for n in range(200_000)), "200,001 columns, and the limit is 1,000"),
        ("long.csv", "name,body\n" + "A,1\n" * 10_001, "more than 10,000 rows"),
        ("dotted.toml", "\n" + "a." * 300_000 + "a = 1", "Line 2 has a key of more than 32 parts"),
        ("quoted.toml", "[" + '"\\"" . \'b\'.' * 30_000 + "a]", "more than 32 parts"),
        ("many.toml", "[[pilot]]\n" * 10_001, "at most 10,000 sheets"),
    ],
    ids=lambda value: value[:12],
)  # fmt: skip
def test_a_file_that_would_take_long_is_refused_by_a_limit(cli, name, text, limit):
    Path(name).write_text(text)
    assert limit in cli("load", name, fails=True)


def test_empty_columns_and_dots_in_text_meet_no_limit(cli):
    stats = "body,reactions,perception,knowledge,psyche,charisma"
    Path("a.csv").write_text(f"name,{stats}{',' * 16_000}\nAsh,1,2,3,4,5,6{',' * 16_000}\n")
    Path("a.toml").write_text(
        f'game = "srw"\n[[unit]]\nname = "A"\ntype = "real"\nnotes = "{"Go on. " * 40}"'
    )
    assert cli("load", "a.csv").startswith("Stored")
    assert cli("load", "a.toml").startswith("Stored")


def test_load_and_show_mark_a_sheet_that_is_over_budget(tmp_path):
    (tmp_path / "t.toml").write_text('game = "mechastellar"\n[[unit]]\nname = "Titan"\nhp = 9999')
    for arguments in (("load", "t.toml"), ("show", "Titan")):
        assert "Titan is over budget by" in ircbot(*arguments, cwd=tmp_path).stdout


def test_a_roster_with_a_column_of_remarks_loads_with_a_warning(cli):
    stats = "body,reactions,perception,knowledge,psyche,charisma"
    Path("a.csv").write_text(f"name,{stats},Remarks,remarks\nAsh,8.0,8E+00,3,4,5,6,owes me,money\n")
    assert "were not used: remarks." in ircbot("load", "a.csv").stderr
    assert "Body 8, Reactions 8," in cli("show", "Ash")


def test_a_misspelt_column_is_still_refused(cli):
    Path("a.csv").write_text("name,boddy\nAsh,8\n")
    assert "Did you mean body?" in cli("load", "a.csv", fails=True)
