"""The real bot, `ircbot web`, nginx and two browsers together."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.missions.arena import mission
from tests.net.conftest import started
from tests.support import servers
from tests.support.chromium import phone_page
from tests.support.irc import ircbot
from tests.support.webkit import webkit


@pytest.fixture
def phone():
    started(servers.program, "chromium")
    expect.set_options(timeout=1000 * servers.PATIENCE)
    with sync_playwright() as playwright, phone_page(playwright, width=360) as page:
        yield page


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
    phone.wait_for_load_state()
    phone.fill("textarea", "")
    (file := tmp_path / "week2.toml").write_text(text, encoding="utf-8")
    phone.set_input_files("input[type=file]", file)
    phone.get_by_role("button", name="Load").click()
    expect(phone.get_by_role("status")).to_contain_text("Loaded")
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


def test_an_upload_through_nginx_reaches_the_running_bot_and_nothing_typed_is_lost(phone, gm, tmp_path):  # fmt: skip
    phone.goto(prep_of(gm, "game pilz; prep"))
    phone.fill("textarea", cells := "name\tweapons\tpiloting\toperating\tengineering\nMoth\t4\t2\t3\t3\n")  # fmt: skip
    text = mission("pilz", {"side": "foes", "units": "2 Adder"})
    (file := tmp_path / "week2.toml").write_text(text + "#" * 9_000_000, encoding="utf-8")
    phone.set_input_files("input[type=file]", file)
    phone.get_by_role("button", name="Load").click()
    expect(phone.get_by_role("alert")).to_contain_text("Nothing was sent")

    # More than nginx takes by default.
    file.write_text(text + "#" * 1_500_000, encoding="utf-8")
    phone.set_input_files("input[type=file]", file)
    address = prep_of(gm, "prep")
    phone.get_by_role("button", name="Load").click()
    expect(phone.get_by_role("status")).to_contain_text("has expired")
    expect(phone.locator("textarea")).to_have_value(cells)

    phone.goto(address)
    expect(phone.locator("textarea")).to_have_value(cells)
    phone.set_input_files("input[type=file]", file)
    phone.get_by_role("button", name="Only check").click()
    expect(phone.get_by_role("status")).to_contain_text("Would store pilz mecha Moth")
    phone.get_by_role("button", name="Load").click()
    expect(phone.get_by_role("status")).to_contain_text("Stored pilz mission Cold Harbour")
    phone.wait_for_load_state()
    gm.from_bot("Mara makes .*Moth")
    assert gm.ask("!play Moth; mission start Cold Harbour", "Hold on")
    phone.goto(address)
    expect(phone.locator("textarea")).to_have_value("")


def test_the_prep_page_numbers_its_lines_and_counts_down(phone, gm):
    phone.clock.install()
    phone.goto(prep_of(gm, "game srw; prep"))
    phone.get_by_text("An example").click()
    phone.get_by_role("button", name="Put it in the box").click()
    phone.fill("textarea", phone.input_value("textarea").replace("secret = true", "secret = yes"))
    phone.get_by_role("button", name="Load").click()
    number = (button := phone.locator("[data-line]")).get_attribute("data-line")
    phone.wait_for_load_state()
    button.click()
    selected = "box => box.value.slice(box.selectionStart, box.selectionEnd)"
    assert phone.locator("textarea").evaluate(selected) == "secret = yes"
    expect(phone.locator("#gutter")).to_contain_text(number)
    phone.clock.fast_forward("31:00")
    expect(phone.get_by_role("alert")).to_contain_text("has expired")


def test_each_tab_of_the_prep_page_keeps_its_own_text(phone, gm):
    phone.goto(address := prep_of(gm, "game pilz; prep"))
    with phone.context.expect_page() as opened:
        phone.evaluate("address => open(address, '', 'noopener')", address)
    (other := opened.value).wait_for_load_state()
    other.fill("textarea", "# half a mission")
    phone.fill("textarea", "name,weapons,piloting,operating,engineering\nMoth,4,2,3,3")
    phone.get_by_role("button", name="Load").click()
    expect(phone.get_by_role("status")).to_contain_text("Loaded")
    phone.wait_for_load_state()
    other.reload()
    expect(other.locator("textarea")).to_have_value("# half a mission")
    phone.goto(prep_of(gm, "prep"))
    expect(phone.locator("textarea")).to_have_value("# half a mission")


def test_what_is_typed_before_the_script_arrives_is_not_overwritten(phone, gm):
    phone.goto(address := prep_of(gm, "game pilz; prep"))
    phone.fill("textarea", "# old")
    held = []
    phone.route("**/prep.js", lambda route: held.append(route))
    with phone.expect_request("**/prep.js"):
        phone.goto(address, wait_until="commit")
    phone.fill("textarea", "# new")
    held[0].continue_()
    expect(phone.locator("#gutter")).to_have_text("1")
    expect(phone.locator("textarea")).to_have_value("# new")


def prep_of(gm, line):
    return re.search(r"http\S+", gm.ask(f"!{line}", "http"))[0]


def board_of(gm, line):
    return re.search(r"http\S+", gm.ask(f"!{line}; board", "http"))[0]


def test_a_player_in_a_crowd_has_all_that_matters_on_the_first_screen(phone, gm):
    phone.set_viewport_size({"width": 390, "height": 720})
    phone.goto(board_of(gm, "game mjmecha; play Swift; prefer auto") + "/")
    gm.say("!fight Wren, Halcyon, Drover, Swift vs 36 Grunt at disengaging")
    phone.get_by_role("button", name="Swift").click()
    gm.say("!pass")
    expect(phone.locator(".round")).to_have_text("Round 2")
    phone.reload()
    own = phone.locator("#own")
    for words in ("Swift", "undamaged", "Gr36"):
        expect(own).to_contain_text(words)
    expect(own.locator(".news li").first).to_be_in_viewport(ratio=1)
    expect(phone.locator("#awaited")).to_be_in_viewport(ratio=1)
    assert phone.evaluate("document.getElementById('log').offsetTop") < 3 * 720
    own.get_by_text("Gr36", exact=True).click()
    expect(phone.locator("#copied")).to_have_text(re.compile("Copied: !(close|attack) Grunt 36"))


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


def test_a_large_grid_opens_on_ones_unit_and_a_tap_copies_an_order_that_works(phone, gm):
    phone.set_viewport_size({"width": 390, "height": 720})
    phone.goto(board_of(gm, "game mechastellar; play Lark; map Plain: 26x26, wall R19"))
    gm.say("!fight Lark at S20 vs Anvil at V20 at Plain; mod Lark +20 initiative")
    phone.get_by_role("button", name="Mara: Lark").click()
    expect(phone.locator("#awaited")).to_contain_text("Your turn")
    expect(phone).to_have_title(re.compile("^Your turn"))
    expect(phone.locator(".pan")).to_be_in_viewport(ratio=1)
    for shown in (".in-view", ".numbers li:text-is('20')", ".letters li:text-is('S')"):
        expect(phone.locator(shown)).to_be_in_viewport(ratio=0.99)
    square = phone.locator("[data-place=S19]").bounding_box()
    assert square["width"] >= 30
    phone.mouse.click(square["x"] - 15, square["y"] + 15)
    expect(phone.locator("#toast")).to_contain_text("cannot move there")
    expect(phone.locator("#copied")).to_be_hidden()

    phone.locator("[data-place=S19]").click()
    expect(phone.locator("#copied")).to_have_text("Copied: !move S19")
    phone.get_by_label("Zoom in").uncheck()
    gm.ask("!move S19", "moves to S19")
    expect(phone.locator("#own header")).to_contain_text("on S19")
    expect(phone.get_by_label("Zoom in")).not_to_be_checked()
    phone.locator(".field .token.side1").click()
    phone.locator("#instead").get_by_role("button", name="machine gun").click()
    assert "machine gun" in gm.ask(phone.locator("#copied code").inner_text(), "#")


def test_a_long_nick_does_not_make_the_page_scroll_sideways(phone, gm, ngircd, connect):
    phone.goto(board_of(gm, "game mjmecha"))
    player = connect(ngircd.port, nick := "W" * 30, "#mecha")
    player.ask("!play Wren", "plays Wren")
    gm.say("!fight Wren vs Grunt at extreme")
    for then in ("Waiting for", "Your turn"):
        expect(phone.locator("#awaited")).to_contain_text(then)
        expect(phone.locator("#unit0")).to_contain_text(nick)
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        phone.locator("[data-pick]").click()


@pytest.mark.parametrize(
    ("setup", "fight", "taps"),
    [
        ("mechastellar; play Lark", "Lark at B2 vs Anvil at F2; mod Lark +20 initiative", [("[data-place=C2]", "moves to C2"), (".field .side1", "Lark's beam rifle")]),
        ("mjmecha; play Swift", "Swift vs Bastion at medium; mod Swift +40 lasting", [("[data-foe]", "Where does it land"), (".options button", "the core")]),
    ],
)  # fmt: skip
def test_what_a_tap_copies_in_webkit_can_be_pasted_into_chat(gm, tmp_path, setup, fight, taps):
    started(servers.program, "WebKitWebDriver")
    with webkit(tmp_path) as browser:
        browser.goto(board_of(gm, f"game {setup}"))
        gm.say(f"!fight {fight}")
        browser.wait_for("#picker", "Mara")
        browser.click("[data-pick]")
        browser.wait_for("#awaited", "Your turn")
        for selector, result in taps:
            browser.tap(selector)
            browser.wait_for("#copied", "Copied: !")
            before = browser.text("#log")
            gm.ask(browser.clipboard(), result)
            servers.wait_until(lambda was=before: browser.text("#log") != was, "the board")


def test_webkit_follows_a_fight(gm, tmp_path):
    started(servers.program, "WebKitWebDriver")
    with webkit(tmp_path) as browser:
        browser.goto(board_of(gm, "game mjmecha; play Bastion; prefer auto"))
        gm.say("!fight Bastion vs 6 Grunt at extreme")
        browser.wait_for("#awaited", "Waiting for Mara")
        browser.click("[data-pick]")
        browser.wait_for("#awaited", "Your turn")
        browser.evaluate("document.getElementById('others').open = true")
        place = "document.getElementById('unit0').getBoundingClientRect().top"
        browser.evaluate(f"scrollBy(0, {place} - innerHeight / 4)")
        before = browser.evaluate(place)
        gm.say("!pass")
        browser.wait_for(".round", "Round 2")
        assert "Bastion" in browser.text("#own h3")
        assert abs(browser.evaluate(place) - before) <= 1
        gm.say("!board off")
        browser.wait_for("#trouble", "closed this board")


def hangar_of(player):
    return re.search(r"http\S+", player.ask("!hangar", "http"))[0]


def tap(phone, group, ware):
    heading = phone.locator(".group", has=phone.get_by_text(group, exact=True))
    if heading.get_attribute("aria-expanded") == "false":
        heading.click()
    phone.get_by_label(f"Take {ware}", exact=True).click()


@pytest.mark.parametrize(
    ("game", "taps", "part"),
    [
        ("mjmecha", [("Cores", "Medium core"), ("Arms", "Heavy arm"), ("Weapons", "Rifle")], "Rifle"),
        ("mechastellar", [("Frame", "light"), ("Weapons", "cannon")], "cannon"),
        ("pilz", [("Weapons", "railgun"), ("Your railgun", "railgun level")], "railgun 2"),
        ("srw", [("Mech", "hp"), ("Weapons", "longshot")], "rifle"),
    ],
)  # fmt: skip
def test_a_newcomer_builds_by_tap_and_the_work_outlasts_the_address(phone, gm, tmp_path, game, taps, part):  # fmt: skip
    faults = []
    phone.on("pageerror", lambda error: faults.append(error))
    phone.set_viewport_size({"width": 390, "height": 720})
    gm.ask(f"!game {game}", "as GM")
    phone.goto(hangar_of(gm))
    phone.get_by_label("What is your pilot called?").fill("Ash")
    phone.get_by_role("button", name="Start building").click()
    for group, ware in taps:
        tap(phone, group, ware)
    expect(phone.locator("#change")).to_contain_text(part)
    expect(phone.locator("#save")).to_be_in_viewport(ratio=1)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    phone.screenshot(path=tmp_path / f"{game}-wares.png")

    phone.reload()
    expect(phone.locator("#recipe")).to_contain_text(part)
    address = hangar_of(gm)
    phone.get_by_role("button", name="Save").click()
    expect(phone.locator("#news")).to_contain_text("your work is kept")
    phone.goto(address)
    expect(phone.locator("#recipe")).to_contain_text(part)
    phone.screenshot(path=tmp_path / f"{game}-top.png")

    phone.get_by_role("button", name="Save").click()
    gm.expect("Mara makes Ash")
    expect(phone.locator("#save")).to_be_disabled()
    assert part.lower() in gm.ask("!sheet", part[1:]).lower()
    assert not faults


def test_a_tapped_ware_stays_in_place_and_an_illegal_build_can_be_taken_back(phone, gm, tmp_path):
    phone.set_viewport_size({"width": 390, "height": 720})
    gm.ask("!game mjmecha; play Wren", "plays Wren")
    phone.goto(hangar_of(gm))
    tap(phone, "Arms", "Gun arm")
    expect(phone.locator("#change")).to_contain_text("+Gun arm")
    phone.locator(".group", has_text="Wings").first.click()
    row = phone.locator(".ware", has_text="Thruster wing")
    row.evaluate("row => scrollBy(0, row.getBoundingClientRect().top - 200)")
    row.get_by_label("Take Thruster wing").dblclick()
    expect(row.locator("output")).to_have_text("2")
    assert abs(row.bounding_box()["y"] - 200) <= 1
    expect(phone.locator(".fault")).to_contain_text("Not legal yet")
    expect(phone.locator(".warning").first).to_contain_text("Strain")
    phone.screenshot(path=tmp_path / "illegal.png")
    for _ in range(3):
        phone.get_by_role("button", name="Undo").click()
    expect(phone.locator(".fault")).to_have_count(0)
    phone.get_by_role("button", name="Test flight").click()
    expect(phone.locator("#flight")).to_contain_text("Halcyon")
    phone.emulate_media(color_scheme="dark")
    phone.screenshot(path=tmp_path / "flight.png")


def test_webkit_builds_and_saves(gm, tmp_path):
    started(servers.program, "WebKitWebDriver")
    gm.ask("!game pilz", "as GM")
    with webkit(tmp_path) as browser:
        browser.goto(address := hangar_of(gm))
        browser.type("[name=pilot]", "Ash")
        browser.click("[type=submit]")
        browser.wait_for(".warning", "no weapon")
        for selector, shown in (("[data-group=Weapons]", "railgun"), ("[aria-label='Take flak']", "+flak")):  # fmt: skip
            browser.evaluate(f"document.querySelector({selector!r}).scrollIntoView()")
            browser.click(selector)
            browser.wait_for("#hangar", shown)
        assert browser.evaluate("document.documentElement.scrollWidth") <= 390
        (tmp_path / "webkit.png").write_bytes(browser.screenshot())
        browser.goto(address)
        browser.wait_for("#recipe", "flak 1")
        browser.click("#save")
        gm.expect("Mara makes Ash")
