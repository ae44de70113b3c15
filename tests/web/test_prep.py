"""The prep page, and who may use it."""

import io
import re

import pytest

from ircbot.config import Config
from ircbot.store import Store
from ircbot.table.importing import import_campaign
from ircbot.web.server import create_app
from tests.missions.arena import mission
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
    response = prep.client.post(
        prep.page, data={"files": (io.BytesIO(b"#" * (limit + 1)), "big.toml")}
    )
    assert response.status_code == status
    assert f"{limit:,}" in response.text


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
