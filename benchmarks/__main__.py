"""Measures our bot beside Sopel, Limnoria and an echo bot, and prints a Markdown table."""

import argparse
import compileall
import signal
import sys
import time

from benchmarks import (
    board,
    fights,
    growth,
    hangar,
    loop,
    missions,
    odds,
    pacing,
    reconnect,
    report,
    rolls,
    sharing,
    simulator,
    telling,
    venv,
)
from benchmarks.lab import Setup
from benchmarks.play import measures
from benchmarks.seasons import offers, winning
from tests.support.servers import NotInstalledError, program

MEASUREMENTS = {
    "roll": rolls.speed,
    "fight": fights.speed,
    "memory": rolls.memory,
    "fight-memory": fights.memory,
    "pacing": pacing.bursts,
    "sharing": sharing.shares,
    "loop": loop.longest_turn,
    "telling": telling.setbacks,
    "reconnect": reconnect.restart,
    "scale": fights.scale,
    "disk": fights.disk,
    "growth": growth.with_size,
    "odds": odds.slowest,
    "simulator": simulator.duels,
    "rounds": simulator.rounds,
    "board": board.watched,
    "hangar": hangar.taps,
    "play": measures.thinking_pays,
    "sizing": missions.sizing,
    "seasons": winning.who_wins,
    "offers": offers.chances,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=MEASUREMENTS, action="append", help="may be repeated")
    parser.add_argument("--quick", action="store_true", help="small counts, to try it out")
    options = parser.parse_args()
    if sys.platform != "linux":
        sys.exit("The benchmark needs Linux: it reads other processes' memory and CPU clocks.")
    # As an exception, a SIGTERM unwinds the stack and so stops every bot and server.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        program("ngircd")
        if "hangar" in (options.only or MEASUREMENTS):
            program("chromium")
        setup = Setup(venv.prepare(), options.quick)
    except (NotInstalledError, venv.VenvError) as error:
        sys.exit(f"The benchmark cannot run: {error}")
    for package in ("ircbot", "plugins"):  # As an installed bot is, and as its peers are.
        compileall.compile_dir(venv.ROOT / package, quiet=1)
    started, rows = time.monotonic(), []
    for name in options.only or MEASUREMENTS:
        print(f"[{time.monotonic() - started:3.0f} s] {name}", file=sys.stderr)
        rows += MEASUREMENTS[name](setup)
    print(report.table(rows), end="\n\n")
    print(f"{report.machine()} {venv.versions(setup.python)}.")
    caution = " These are quick counts, too small to publish." if options.quick else ""
    print(f"The run took {time.monotonic() - started:.0f} s.{caution}")


if __name__ == "__main__":
    main()
