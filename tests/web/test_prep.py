"""The prep page, and who may use it."""

import html
import io
import re

import pytest
from markupsafe import escape

from ircbot.config import Config
from ircbot.store import Store
from ircbot.table.importing import import_campaign
from ircbot.web.server import create_app
from tests.missions.arena import CASTS, mission
from tests.support.table import GAMES, NOW

MISSION = mission("mjmecha", {"side": "foes", "units": "2 Grunt"})
PATHS = ("", "/campaign", "/sheets", "/log/1/text", "/report/1")


@pytest.fixture
def prep(sampled):
    table = sampled()
    table.say("<Mara> !session start; fight Wren vs Grunt")
    table.path_of = lambda line: re.search(r"8067(/\S+)", table.say(line))[1]
    table.page, table.now = table.path_of("<Mara> !prep"), NOW
    with Store(table.path) as store:
        table.client = create_app(store, GAMES, now=lambda: table.now).test_client()
        yield table


def box(response):
    return html.unescape(re.search(r"<textarea[^>]*>\n(.*?)</textarea>", response.text, re.DOTALL)[1])  # fmt: skip


def statuses(table):
    gets = {table.client.get(table.page + path).status_code for path in PATHS}
    return gets | {table.client.post(table.page, data={"text": MISSION}).status_code}


def test_a_pasted_mission_is_for_this_channel_and_can_be_played_at_once(prep):
    assert prep.client.post(prep.page, data={"text": MISSION, "check": ""}).status_code == 200
    assert not prep.sheet("Cold Harbour")
    prep.client.post(
        prep.page, data={"text": MISSION.replace("briefing", 'channel = "#other"\nbriefing')}
    )
    assert {one.key.channel for one in prep.store.sheets()} == {"", "#mecha"}
    assert "Hold on." in prep.say("<Ann> !play Swift", "<Mara> !mission start Cold Harbour")


def test_a_bad_file_gets_the_loaders_message_as_text_and_stores_nothing(prep):
    bad = io.BytesIO(MISSION.replace("2 Grunt", "2 <b>nobody").encode())
    data = {"text": MISSION.replace("Cold", "Warm"), "files": (bad, "week2.toml")}
    response = prep.client.post(prep.page, data=data)
    assert response.status_code == 422
    assert "week2.toml" in response.text and "&lt;b&gt;nobody" in response.text
    assert "Warm Harbour" in response.text
    assert not prep.sheet("Warm Harbour")


@pytest.mark.parametrize(("limit", "status"), [(2_000_000, 422), (4_000_000, 413)])
def test_a_file_past_the_limit_is_refused(prep, limit, status):
    data = {"text": MISSION, "files": (io.BytesIO(b"#" * (limit + 1)), "big.toml")}
    response = prep.client.post(prep.page, data=data)
    assert response.status_code == status
    assert f"at most {limit:,}" in response.text
    assert box(response) == MISSION


def test_what_it_downloads_can_be_loaded_again(prep, new_table, tmp_path):
    (file := tmp_path / "moved").write_bytes(prep.client.get(prep.page + "/campaign").data)
    assert import_campaign(new_table().store, GAMES, file) == "#mecha"
    sheets = prep.client.get(prep.page + "/sheets").text
    assert prep.client.post(prep.page, data={"text": sheets}).status_code == 200


@pytest.mark.parametrize("line", ["!prep off", "!prep", "!gm Bo", None])
def test_its_address_dies_with_time_a_new_one_or_the_chair(prep, line):
    assert statuses(prep) == {200}
    if line:
        prep.say("<Bo> hello", f"<Mara> {line}")
    else:
        prep.now += 30 * 60
    assert statuses(prep) == {404}


def test_only_the_gm_hears_it_and_the_boards_address_cannot_write(prep):
    assert "Only the GM" in prep.refused("<Ann> !prep")
    assert "/prep/" not in prep.client.get(prep.page + "/log/1/text").text
    board = prep.path_of("<Mara> !board")
    assert prep.client.post(board, data={"text": MISSION}).status_code == 405
    prep.page = board.replace("board", "prep")
    assert statuses(prep) == {404}


def test_the_admin_can_switch_it_off(prep, new_table):
    prep.client = create_app(prep.store, GAMES, prep=False, now=lambda: NOW).test_client()
    assert statuses(prep) <= {404, 405}
    table = new_table(config=Config(web_prep=False))
    assert "switched the prep page off" in table.say("<Mara> !game pilz", "<Mara> !prep")


def test_a_check_keeps_the_text_and_the_files_and_does_not_look_like_a_load(prep):
    file = io.BytesIO(MISSION.replace("Cold", "Warm").encode()), "week2.toml"
    checked = prep.client.post(prep.page, data={"text": MISSION, "files": file, "check": ""})
    assert "Nothing is stored yet" in checked.text and "banner loaded" not in checked.text
    assert not prep.sheet("Warm Harbour")
    held = html.unescape(re.search(r'name="held" value="([^"]*)"', checked.text)[1])
    loaded = prep.client.post(prep.page, data={"text": box(checked), "held": held.replace("\n", "\r\n")})  # fmt: skip
    assert prep.sheet("Cold Harbour") and prep.sheet("Warm Harbour")
    assert (box(loaded), "Hold on." in loaded.text) == ("", True)


def test_it_says_when_it_expires_and_then_gives_the_text_back(prep):
    prep.now += 11 * 60
    assert re.search(r">19</span> min,\s+at 18:16 UTC", prep.client.get(prep.page).text)
    prep.now += 19 * 60
    late = prep.client.post(prep.page, data={"text": (text := f"\n</textarea>{MISSION}")})
    assert (late.status_code, box(late)) == (404, text)
    assert "#mecha" not in late.text and not prep.sheet("Cold Harbour")


@pytest.mark.parametrize("is_a_file", [False, True])
@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("a.toml", '[[pilot]]\r\nname = "Ash"\r\nbody = <7>\r\n', "body = <7>"),
        ("a.json", '{\n"pilot": [\n{"name" <7>}]}', '{"name" <7>}]}'),
        ("a.csv", "name,body\n\nAsh,<7>\n", "Ash,<7>"),
    ],
)
def test_a_problem_quotes_its_line(prep, name, text, line, is_a_file):
    data = {"files": (io.BytesIO(text.encode()), name)} if is_a_file else {"text": text}
    quote = re.search(r'<p class="quote">.*', prep.client.post(prep.page, data=data).text)[0]
    assert "Line 3" in quote and f"<code>{escape(line)}</code>" in quote
    assert ("data-line" in quote) != is_a_file


@pytest.mark.parametrize("game", CASTS)
def test_the_example_loads_and_plays_with_no_samples_and_the_fields_are_listed(new_table, game):
    table = new_table(seed=1)
    path = re.search(r"8067(/\S+)", table.say(f"<Mara> !game {game}", "<Mara> !prep"))[1]
    with Store(table.path) as store:
        client = create_app(store, GAMES, now=lambda: NOW).test_client()
        page = client.get(path).text
        example = html.unescape(re.search(r'id="example">(.*?)</pre>', page, re.DOTALL)[1])
        assert client.post(path, data={"text": example}).status_code == 200
    assert GAMES[game].title in page
    for kind in GAMES[game].kinds:
        listed = page.partition(f"<code>[[{kind.name}]]</code>")[2].partition("</details>")[0]
        assert all(f"<code>{name}</code>" in listed for name in kind.form.__struct_encode_fields__)
    table.load(GAMES[game].samples)
    table.restart()
    table.say(f"<Ann> !play {CASTS[game].hero}")
    assert "Marauder 1" in table.say("<Mara> !mission start Night Raid")


def test_reports_are_named_and_one_that_was_taken_back_is_not_offered(prep):
    prep.say("<Ann> !play Swift", "<Mara> !fight Swift vs Picket", "<Mara> !undo")
    prep.say("<Mara> !fight Swift vs 2 Grunt")
    links = re.findall(r'/report/\d">(.*?)</a>', prep.client.get(prep.page).text)
    assert links == ["3. Swift vs Grunt 1/2", "1. Wren vs Grunt"]
    gone = prep.client.get(f"{prep.page}/report/2")
    assert (gone.status_code, "taken back" in gone.text, "time is up" in gone.text) == (404, True, False)  # fmt: skip


def test_the_brief_log_is_offered(prep):
    assert "/log/1/text?brief" in prep.client.get(prep.page).text
    full, brief = (prep.client.get(f"{prep.page}/log/1/text{how}").text for how in ("", "?brief"))
    assert ("#1 " in full, "#1 " in brief, "wins" in brief) == (True, False, True)
