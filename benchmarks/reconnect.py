"""A server that dies, and is started again a second later."""

import math
import time

from benchmarks.bots import LIMNORIA, OURS, SOPEL
from benchmarks.lab import Setup, open_lab
from benchmarks.report import Row

_OUTAGE = 1
_PATIENCE = 40


def restart(setup: Setup) -> list[Row]:
    # The peers take long, and the target does not depend on them. The echo bot never returns.
    kinds = (OURS,) if setup.quick else (OURS, SOPEL, LIMNORIA)
    with open_lab(setup) as lab:
        absent = [lab.bot(kind, paced=True) for kind in kinds]
        back = dict.fromkeys(kinds, math.inf)
        died = time.monotonic()
        lab.server.stop()
        time.sleep(_OUTAGE)
        lab.server.start()
        watcher = lab.player("Ann", *(bot.channel for bot in absent))
        while absent and time.monotonic() - died < _PATIENCE:
            for bot in [bot for bot in absent if watcher.sees(bot)]:
                back[bot.kind] = time.monotonic() - died
                absent.remove(bot)
            time.sleep(0.01)
    return [Row("Back in the channel after a one-second restart", "s", back, 3)]
