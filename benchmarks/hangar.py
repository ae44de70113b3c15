"""Building by tap in Chromium, in each game, for as many steps as a draft may have."""

import random
import re
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.board import web_server
from benchmarks.bots import OURS
from benchmarks.lab import Setup, open_lab
from benchmarks.report import Row
from ircbot.web.drafts import MOST_STEPS
from tests.support.chromium import phone_page
from tests.support.table import GAMES

_LIMIT_MS = 100
#: Taps on wares, for each group that is opened.
_TAPS_A_GROUP = 5
#: From the tap until the frame that holds the new page has been drawn.
_TIMED_TAP = """button => new Promise((done) => {
  const started = performance.now();
  const drawn = () => setTimeout(() => done(performance.now() - started));
  new MutationObserver(() => requestAnimationFrame(drawn)).observe(hangar, { childList: true });
  button.click();
})"""


def taps(setup: Setup) -> list[Row]:
    times: list[float] = []
    with open_lab(setup) as lab, sync_playwright() as playwright, phone_page(playwright) as page:
        bot = lab.bot(OURS)
        bot.run("samples")
        player = lab.player("Ann", bot.channel)
        with web_server(bot) as port:
            for game in GAMES:
                player.say(f"!game {game}; hangar", bot.channel)
                path = re.findall(r"/hangar/\w+", player.expect("/hangar/"))[0]
                page.goto(f"http://127.0.0.1:{port}{path}")
                page.locator("[name=pilot]").fill("Ash")
                page.locator("[type=submit]").click()
                page.wait_for_selector(".group")
                times += _tap_at_random(page, setup.count(MOST_STEPS))
    return [
        Row("Hangar: from a tap to the new page, p50", "ms", {OURS: median(times)}),
        Row(f"Hangar: the slowest of {len(times):,} taps", "ms", {OURS: max(times)}, _LIMIT_MS),
    ]


def _tap_at_random(page: Page, steps: int) -> list[float]:
    """It sells as often as it buys, as someone does who tries things out."""
    chance, times = random.Random(1), []

    def tap(selector: str) -> bool:
        if count := (buttons := page.locator(selector)).count():
            times.append(buttons.nth(chance.randrange(count)).evaluate(_TIMED_TAP))
        return count > 0

    for step in range(steps):
        if step % _TAPS_A_GROUP == 0:
            tap(".group[aria-expanded=false]")
        has_sold = chance.random() < 0.5 and tap("[id^=sell]")
        if not has_sold:
            tap("[id^=buy]")
    return times
