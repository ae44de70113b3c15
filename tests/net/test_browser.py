"""The real bot, `ircbot web`, nginx and two browsers together."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.missions.arena import mission
from tests.net.conftest import started
from tests.support import servers
from tests.support.irc import ircbot
from tests.support.webkit import webkit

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
        yield browser.new_page(viewport={"width": 360, "height": 720}, ignore_https_errors=True)
        browser.close()


@pytest.fixture
def proxy(tmp_path):
    board_port = servers.free_port()
    with started(servers.nginx, tmp_path, board_port) as server:
        server.board_port = board_port
        yield server


@pytest.fixture
def gm(ngircd, proxy, run_bot, connect):
    """Every address that the bot gives out is behind the proxy."""
    web = f"[web]\nport = {proxy.board_port}\nurl = https://127.0.0.1:{proxy.port}/mecha"
    bot = run_bot(ngircd.port, bot=web)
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

    gm.ask("!award Wren 5 mbp", "An award")
    stats = "body,reactions,perception,knowledge,psyche,charisma"
    (file := tmp_path / "wren.csv").write_text(f"name,{stats}\r\nWren,1,1,1,1,1,1\r\n")
    phone.set_input_files("input[type=file]", file)
    phone.get_by_role("button", name="Load").click()
    expect(phone.get_by_role("status")).to_contain_text("This would replace Wren")
    phone.get_by_role("button", name="Replace them").click()
    expect(phone.get_by_role("status")).to_contain_text("Replaced")
    assert gm.ask("!sheet Wren", "Body 1,")

    with phone.expect_download() as download:
        phone.get_by_text("The whole campaign").click()
    assert download.value.path().read_bytes().startswith(b"SQLite format 3")
    gm.ask("!prep off", "no longer works")
    assert phone.reload().status == 404


def board_of(gm, line):
    return re.search(r"http\S+", gm.ask(f"!{line}; board", "http"))[0]


def test_a_player_in_a_crowd_has_all_that_matters_on_the_first_screen(phone, gm):
    phone.set_viewport_size({"width": 390, "height": 720})
    phone.goto(board_of(gm, "game mjmecha; play Wren; play Swift; prefer auto") + "/")
    gm.say("!fight Wren, Halcyon, Drover, Swift vs 36 Grunt at disengaging")
    phone.get_by_role("button", name="Swift").click()
    gm.say("!as Wren pass; as Swift pass")
    expect(phone.locator(".round")).to_have_text("Round 2")
    phone.reload()
    own = phone.locator(".own:visible")
    for words in ("Swift", "undamaged", "Gr36"):
        expect(own).to_contain_text(words)
    expect(own.locator(".news")).to_be_in_viewport(ratio=1)
    expect(phone.locator("#awaited")).to_be_in_viewport(ratio=1)
    assert phone.evaluate("document.getElementById('log').offsetTop") < 3 * 720
    own.get_by_text("Gr36", exact=True).click()
    expect(phone.locator("#copied")).to_have_text("Copied: !attack Grunt 36")


def test_an_update_leaves_what_is_being_read_where_it_was(phone, gm):
    phone.goto(board_of(gm, "game mjmecha; play Bastion; prefer auto"))
    gm.say("!fight Bastion, Wren vs 20 Grunt at medium; mod Bastion +90 lasting")
    phone.locator("#others > summary").click()
    card = phone.locator("#unit15")
    card.click()
    phone.evaluate("scrollBy(0, document.getElementById('unit15').getBoundingClientRect().top - 220)")  # fmt: skip
    before = card.bounding_box()["y"], phone.evaluate("scrollY")
    gm.say("!pass")
    expect(phone.locator(".round")).to_have_text("Round 2")
    expect(card).to_have_attribute("open", "")
    assert abs(card.bounding_box()["y"] - before[0]) <= 1
    assert phone.evaluate("scrollY") != before[1]


def test_a_large_grid_can_be_zoomed_and_a_tap_copies_the_order(phone, gm):
    phone.add_init_script("delete AbortSignal.timeout")
    phone.goto(board_of(gm, "game mechastellar; play Lark; map Plain: 26x26"))
    gm.say("!auto Levy off; fight Lark at B2 vs Levy at D4 at Plain")
    phone.get_by_label("Zoom in").check()
    squares = phone.locator(".squares")
    side = squares.bounding_box()["width"] / 26
    assert side >= 30
    squares.click(position={"x": 2.5 * side, "y": 6.5 * side})
    expect(phone.locator("#copied")).to_have_text("Copied: !move C7")
    gm.say("!set Levy square E5")
    expect(phone.locator("#unit1")).to_contain_text("on E5")
    expect(phone.get_by_label("Zoom in")).to_be_checked()
    phone.locator(".field .token.side1").click()
    expect(phone.locator("#copied")).to_have_text("Copied: !attack Levy")


def test_webkit_follows_a_fight(gm, tmp_path):
    started(servers.program, "WebKitWebDriver")
    with webkit(tmp_path) as browser:
        browser.goto(board_of(gm, "game mjmecha; play Bastion; prefer auto"))
        gm.say("!fight Bastion vs 6 Grunt at extreme")
        browser.wait_for("#awaited", "Waiting for Mara")
        browser.click("[data-pick=Bastion]")
        browser.click("[data-foe='Grunt 2']")
        browser.wait_for("#copied", "Copied: !attack Grunt 2")
        browser.evaluate("document.getElementById('others').open = true")
        place = "document.getElementById('unit0').getBoundingClientRect().top"
        browser.evaluate(f"scrollBy(0, {place} - innerHeight / 4)")
        assert browser.evaluate("innerWidth") < 860
        before = browser.evaluate(place)
        gm.say("!pass")
        browser.wait_for(".round", "Round 2")
        assert "Bastion" in browser.text(".own:not([hidden]) h3")
        assert abs(browser.evaluate(place) - before) <= 1
        gm.say("!board off")
        browser.wait_for("#trouble", "closed this board")
