"""Plain rolls in a channel with no game, with pacing off."""

from collections.abc import Callable
from functools import partial

from benchmarks.bots import ALL
from benchmarks.lab import Lab, Setup, open_lab
from benchmarks.report import Row, against_sopel
from benchmarks.sampling import interleave, median_ms

#: Memory counts as flat if it grows by no more than this once caches have filled.
FLAT_MIB = 1


def speed(setup: Setup) -> list[Row]:
    turns = setup.count(3000)
    with open_lab(setup) as lab:
        rollers = _rollers(lab)
        interleave(rollers, setup.count(200))
        before = {bot.kind: bot.cpu_seconds() for bot in lab.bots}
        trips = median_ms(interleave(rollers, turns))
        cpu = {bot.kind: (bot.cpu_seconds() - before[bot.kind]) * 1000 / turns for bot in lab.bots}
    return [
        against_sopel("Roll: round trip p50", "ms", trips, 0.5),
        against_sopel("Roll: CPU a command", "ms", cpu, 0.25),
    ]


def memory(setup: Setup) -> list[Row]:
    early, total = setup.count(5000), setup.count(15_000)
    with open_lab(setup) as lab:
        rollers = _rollers(lab)
        interleave(rollers, early)
        before = {bot.kind: bot.resident_mib() for bot in lab.bots}
        interleave(rollers, total - early)
        after = {bot.kind: bot.resident_mib() for bot in lab.bots}
    growth = {kind: after[kind] - before[kind] for kind in after}
    return [
        against_sopel(f"Memory after {total:,} rolls", "MiB", after, 0.9),
        Row(f"Memory growth over the last {total - early:,} rolls", "MiB", growth, FLAT_MIB),
    ]


def _rollers(lab: Lab) -> dict[str, Callable[[], float]]:
    return {
        bot.kind: partial(lab.player(f"Ann{bot.kind}", bot.channel).time_roll, bot)
        for bot in map(lab.bot, ALL)
    }
