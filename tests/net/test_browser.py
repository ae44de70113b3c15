"""The real bot, `ircbot web` and Chromium together."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.missions.arena import mission
from tests.net.conftest import started
from tests.support import servers
from tests.support.irc import ircbot

#: Chromium would otherwise call home.
OFFLINE = [
    "--disable-background-networking",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture
def phone():
    chromium = started(servers.program, "chromium")
    expect.set_options(timeout=1000 * servers.PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        yield browser.new_page(viewport={"width": 360, "height": 740})
        browser.close()


@pytest.fixture
def gm(ngircd, run_bot, connect):
    bot = run_bot(ngircd.port, bot=f"[web]\nport = {servers.free_port()}")
    bot.logs("Joined #mecha")
    assert ircbot("--config", bot.config, "samples").returncode == 0
    command = [sys.executable, "-m", "ircbot", "--config", bot.config, "web"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as web:
        try:
            assert "http://127.0.0.1:" in web.stdout.readline()
            yield connect(ngircd.port, "Mara", "#mecha")
        finally:
            web.terminate()


def test_orders_in_chat_change_the_open_page(phone, gm):
    faults, requests = [], []
    phone.on("pageerror", lambda error: faults.append(error))
    phone.on("request", lambda request: requests.append(request))
    address = re.search(r"http\S+", gm.ask("!game mechastellar; board", "http"))[0]
    phone.goto(address)
    expect(phone.locator(".banner")).to_contain_text("No fight yet")

    gm.say("!play Lark; fight Lark vs Anvil at 19")
    expect(phone.locator(".banner")).to_contain_text("Waiting for Mara")
    gm.say("!move B9")
    expect(phone.locator(".card.awaited")).to_contain_text("on B9")
    expect(phone.locator(".log li").first).to_contain_text("Lark moves to B9")

    for game, own, foe in (("mjmecha", "Swift", "Wren"), ("pilz", "Warden", "Adder"), ("srw", "Colossus", "Dart")):  # fmt: skip
        gm.say(f"!end; game {game}; play {own}; fight {own} vs {foe}")
        expect(phone.locator(".card.awaited")).to_contain_text(own)
        assert phone.evaluate("document.documentElement.scrollWidth") == 360

    light = phone.evaluate("getComputedStyle(document.body).backgroundColor")
    phone.emulate_media(color_scheme="dark")
    assert phone.evaluate("getComputedStyle(document.body).backgroundColor") != light

    gm.say("!board off")
    expect(phone.locator("#trouble")).to_contain_text("closed this board")
    expect(phone.locator(".card")).to_have_count(0)
    assert not faults
    assert sum(request.is_navigation_request() for request in requests) == 1
    assert all(request.url.startswith(address.partition("/board")[0]) for request in requests)


def test_a_gm_loads_a_mission_and_takes_the_campaign_away(phone, gm, tmp_path):
    phone.goto(re.search(r"http\S+", gm.ask("!game mjmecha; prep", "http"))[0])
    text = mission("mjmecha", {"side": "foes", "units": "2 Grunt"})
    phone.fill("textarea", text.replace("Grunt", "Grnut"))
    phone.get_by_role("button", name="Load").click()
    expect(phone.get_by_role("status")).to_contain_text("Did you mean Grunt?")
    phone.fill("textarea", "")
    (file := tmp_path / "week2.toml").write_text(text, encoding="utf-8")
    phone.set_input_files("input[type=file]", file)
    phone.get_by_role("button", name="Load").click()
    expect(phone.get_by_role("status")).to_contain_text("Done")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    assert gm.ask("!play Wren; mission start Cold Harbour", "Hold on")

    with phone.expect_download() as download:
        phone.get_by_text("The whole campaign").click()
    assert download.value.path().read_bytes().startswith(b"SQLite format 3")
    gm.ask("!prep off", "no longer works")
    assert phone.reload().status == 404
