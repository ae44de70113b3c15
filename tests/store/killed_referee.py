"""Run by the kill test: forks referees that play one long campaign, and kills each at random.

It prints a line for each death, with the serial last announced and the one found in the store.
"""

import os
import random
import signal
import sys
import time
from pathlib import Path

from ircbot.config import Config
from ircbot.console import Console
from ircbot.engine.kernel.agenda import open_question
from ircbot.engine.kernel.dice import RandomDice
from ircbot.store import Store
from ircbot.table.contents.state import decode_table
from tests.support.table import GAMES, PLUGINS


def next_line(store):
    table = decode_table(store.state("#mecha")[1])
    if not table.fighting:
        return "<Mara> !repair all; fight Kestrel vs Brigand at short"
    if open_question(table.fight.open(GAMES["mjmecha"])).options:
        return "<Mara> !pick 1"
    # It writes a sheet and the table together, so half of it would show.
    count = store.state("#mecha")[0]
    return f"<Mara> !as Kestrel, Brigand: pass; clock {count}s; new Tally: destiny none, random"


def referee(path, pipe):
    store = Store(path)
    console = Console(Config(), store, PLUGINS, RandomDice())
    while True:
        line = next_line(store)
        console.feed(line.replace("pass", "attack") if random.random() < 0.8 else line)
        os.write(pipe, b"%d\n" % store.state("#mecha")[0])


def main(path, deaths):
    moments = random.Random(1)
    for _ in range(deaths):
        read, write = os.pipe()
        if not (child := os.fork()):
            referee(path, write)
        os.close(write)
        with os.fdopen(read) as pipe:
            announced = pipe.readline()
            time.sleep(moments.uniform(0, 0.006))  # This picks the moment, and awaits nothing.
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            announced += pipe.read()
        with Store(path) as store:
            print(announced.split()[-1], store.state("#mecha")[0], flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
