"""Whether work grows faster than its job: each is done at one size, and at ten times that."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean

from click.testing import CliRunner

from benchmarks import campaigns, revisions
from benchmarks.bots import OURS
from benchmarks.lab import Setup
from benchmarks.report import Row
from ircbot.cli import main as ircbot
from ircbot.store import Store, pruning
from tests.support.table import Table

#: Ten times the work may take so many times as long. Linear is 10, and quadratic 100.
_LIMIT = 15
_PILOT = """
[[pilot]]
name = "Cadet {number}"
mecha = "Ride {number}"
secret = {secret}
body = 7
reactions = 7
perception = 7
knowledge = 7
psyche = 7
charisma = 7
[[mecha]]
name = "Ride {number}"
parts = ["Medium core", "Standard head", "Standard arm", "Sprinter legs", "Beam sabre"]
"""
_WEEKS_PLAYED = 4
_TURNS = 8


def with_size(setup: Setup) -> list[Row]:
    few, many = setup.count(1000), setup.count(9999)
    with _loaded(few) as (small_load, small), _loaded(many) as (large_load, large):
        # In turns, since the machine's speed drifts. Each turn is the same amount of work.
        turns = [(_play(small, times=10), _play(large, times=1)) for _ in range(_TURNS)]
    small_play, large_play = map(mean, zip(*turns, strict=True))
    weeks = setup.count(52)
    short, long = _prune(weeks), _prune(10 * weeks)
    return [
        *_rows("`load`", f"{few:,} pilots", small_load, f"{many:,} pilots", large_load),
        *_rows("`!play`", f"{few:,} pilots", small_play, f"{many:,} pilots", large_play),
        *_rows("`prune`", f"{weeks} weeks", short, f"{10 * weeks} weeks", long),
    ]


def _rows(what: str, small: str, short: float, large: str, long: float) -> list[Row]:
    return [
        Row(f"{what} with {small}: CPU", "s", {OURS: short}),
        Row(f"{what} with {large}: CPU", "s", {OURS: long}, _LIMIT, short),
    ]


def _cpu(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


@contextmanager
def _loaded(pilots: int) -> Iterator[tuple[float, Table]]:
    """The CPU for loading so many, and a table that has them."""
    with tempfile.TemporaryDirectory() as folder:
        table, files = Table(Path(folder, "mecha.db")), _files_of(folder, pilots)
        (config := Path(folder, "config.ini")).write_text("", encoding="utf-8")

        def load() -> None:
            result = CliRunner().invoke(ircbot, ["--config", str(config), "load", *files])
            if result.exit_code:
                raise RuntimeError(result.output)

        loading = _cpu(load)
        table.say("<Mara> !game mjmecha")
        with table.store:
            yield loading, table


def _play(table: Table, times: int) -> float:
    """The CPU for taking a pilot."""
    seconds = _cpu(lambda: table.say(*["<Ann> !play Cadet N7"] * times))
    if not table.state.campaign.seat("Cadet N7").person:
        raise RuntimeError("The pilots were not loaded.")
    return seconds / times


def _files_of(folder: str, pilots: int) -> list[str]:
    """Each has a machine, and one in ten is secret. One file would be past the limit of size."""
    files = [Path(folder, f"cadets{place}.toml") for place in range(3)]
    for place, file in enumerate(files):
        sheets = (
            _PILOT.format(number=f"N{number}", secret="false" if number % 10 else "true")
            for number in range(place, pilots, len(files))
        )
        file.write_text('game = "mjmecha"\n' + "".join(sheets), encoding="utf-8")
    return list(map(str, files))


def _prune(weeks: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = campaigns.play_weeks(folder, _WEEKS_PLAYED).path
        revisions.repeat(path, max(1, weeks // _WEEKS_PLAYED))
        with Store(path) as store:
            return _cpu(lambda: pruning.prune(store))
