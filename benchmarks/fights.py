"""Duel commands, each of which is committed before its reply."""

from functools import partial

from benchmarks import revisions
from benchmarks.bots import OURS, SOPEL
from benchmarks.duel import Duel
from benchmarks.lab import Setup, open_lab
from benchmarks.report import Row, against_sopel
from benchmarks.rolls import FLAT_MIB
from benchmarks.sampling import interleave, median_ms

_REVISIONS_IN_A_CHANNEL = 200


def speed(setup: Setup) -> list[Row]:
    with open_lab(setup) as lab:
        duel, sopel = Duel(lab), lab.bot(SOPEL)
        roller = lab.player("Ann", sopel.channel)
        takers = {OURS: duel.time_round, SOPEL: partial(roller.time_roll, sopel)}
        interleave(takers, setup.count(100))
        trips = median_ms(interleave(takers, setup.count(1000)))
        _check_stored(duel)
    return [against_sopel("Fight command, against Sopel's roll: round trip p50", "ms", trips, 2)]


def memory(setup: Setup) -> list[Row]:
    early, total = setup.count(5000), setup.count(15_000)
    with open_lab(setup) as lab:
        duel, sopel = Duel(lab), lab.bot(SOPEL)
        roller = lab.player("Ann", sopel.channel)
        duel.play_until(early)
        before = duel.bot.resident_mib()
        duel.play_until(total)
        for _ in range(total):
            roller.time_roll(sopel)
        after = {bot.kind: bot.resident_mib() for bot in lab.bots}
    growth = {OURS: after[OURS] - before}
    return [
        against_sopel(f"Memory after {total:,} duel commands (Sopel: rolls)", "MiB", after, 0.9),
        Row(
            f"Memory growth over the last {total - early:,} duel commands", "MiB", growth, FLAT_MIB
        ),
    ]


def scale(setup: Setup) -> list[Row]:
    channels, turns = setup.count(500), setup.count(1000)
    with open_lab(setup) as lab:
        empty, full = Duel(lab, "Empty"), Duel(lab, "Full")
        _crowd(full, channels)
        stored = revisions.count(full.bot.database)
        takers = {"Empty": empty.time_round, "Full": full.time_round}
        interleave(takers, setup.count(50))
        before = {bot.nick: bot.cpu_seconds() for bot in lab.bots}
        trips = median_ms(interleave(takers, turns))
        cpu = {bot.nick: (bot.cpu_seconds() - before[bot.nick]) * 1000 / turns for bot in lab.bots}
    crowded = f"{channels} fights, {stored:,} revisions"
    return [
        row
        for what, ms in (("fight command p50", trips), ("CPU a round", cpu))
        for row in (
            Row(f"Empty store: {what}", "ms", {OURS: ms["Empty"]}),
            Row(f"{crowded}: {what}", "ms", {OURS: ms["Full"]}, 1.2, ms["Empty"]),
        )
    ]


def disk(setup: Setup) -> list[Row]:
    # The target is for this count, and it is quick as it is.
    commands = 1000
    with open_lab(setup) as lab:
        duel = Duel(lab)
        duel.play_until(commands)
        # Taken while the bot runs, because closing the store deletes its WAL.
        files = duel.bot.folder.glob(f"{duel.bot.database.name}*")
        megabytes = sum(file.stat().st_size for file in files) / 1e6
        _check_stored(duel)
    return [Row(f"Disk for {commands:,} duel commands, with the WAL", "MB", {OURS: megabytes}, 3)]


def _crowd(duel: Duel, channels: int) -> None:
    """Restarts the duel's bot in that many channels, with a long history and a fight in each."""
    bot, others = duel.bot, [f"#table{number}" for number in range(1, channels)]
    duel.play_until(_REVISIONS_IN_A_CHANNEL + 1)
    duel.ensure_fight()
    bot.stop()
    revisions.copy_to(bot.database, others)
    duel.gm.send(*(f"JOIN {channel}" for channel in others))
    duel.gm.sync()
    bot.start([duel.channel, *others])
    # The bot says where each fight stands, which also shows that the copies are sound.
    for _ in range(channels):
        duel.gm.expect(rf"^:{bot.nick}!.*The fight goes on")


def _check_stored(duel: Duel) -> None:
    stored = revisions.count(duel.bot.database)
    # The first `!repair` finds no damage, and so may store nothing.
    if stored < duel.commands - 1:
        raise RuntimeError(f"Only {stored} of {duel.commands} commands were stored")
