"""A duel while people watch its board."""

import http.client
import re
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

from benchmarks.bots import OURS, Bot
from benchmarks.duel import Duel
from benchmarks.lab import Setup, open_lab
from benchmarks.report import Row
from benchmarks.sampling import Samples, median_ms

_PAGES = 50
#: As in board.js.
_POLL_SECONDS = 0.5
_SPELLS = 10


def watched(setup: Setup) -> list[Row]:
    trips: Samples = {"alone": [], "watched": []}
    with open_lab(setup) as lab:
        duel = Duel(lab)
        duel.gm.say("!board", duel.channel)
        path = re.findall(r"/board/\w+", duel.gm.expect("/board/"))[0]
        with web_server(duel.bot) as port:
            for _ in range(_SPELLS):
                trips["alone"] += (duel.time_round() for _ in range(setup.count(200)))
                with _polling(port, f"{path}/live"):
                    trips["watched"] += (duel.time_round() for _ in range(setup.count(200)))
    ms = median_ms(trips)
    return [
        Row("Board unwatched: fight command p50", "ms", {OURS: ms["alone"]}),
        Row(
            f"Board open on {_PAGES} pages: fight command p50",
            "ms",
            {OURS: ms["watched"]},
            baseline=ms["alone"],
        ),
    ]


@contextmanager
def web_server(bot: Bot) -> Iterator[int]:
    """Gives its port."""
    with bot.spawn("web", "--port", "0") as web:
        try:
            assert web.stdout
            yield int(re.findall(r"127\.0\.0\.1:(\d+)", web.stdout.readline())[0])
        finally:
            web.kill()


@contextmanager
def _polling(port: int, path: str) -> Iterator[None]:
    """Asks as often as all the pages together would, and for the whole board each time."""
    done = threading.Event()

    def poll() -> None:
        with closing(http.client.HTTPConnection("127.0.0.1", port)) as link:
            due = time.monotonic()
            while not done.wait(max(0, due - time.monotonic())):
                link.request("GET", path)
                response = link.getresponse()
                if b"<svg" not in response.read():
                    raise RuntimeError(f"The board answered {response.status} with no picture")
                due += _POLL_SECONDS / _PAGES

    with ThreadPoolExecutor(1) as pool:
        poller = pool.submit(poll)
        try:
            yield
        finally:
            done.set()
        poller.result()
