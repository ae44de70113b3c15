import pytest
from click.testing import CliRunner
from hypothesis import settings

from ircbot.cli import main
from ircbot.simulation import sizing
from tests.support.table import DUEL, GAMES, Table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def new_table(tmp_path):
    tables = []

    def make(**options):
        tables.append(Table(tmp_path / f"table{len(tables)}.db", **options))
        return tables[-1]

    yield make
    for table in tables:
        table.store.close()


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture
def seated(table):
    """Mara is the GM, Ann plays Kestrel and Bo plays Brigand."""
    table.load(DUEL)
    table.say("<Mara> !game mjmecha", "<Ann> !play Kestrel", "<Bo> !play Brigand")
    return table


@pytest.fixture
def duel(seated):
    """Round 1 at Medium range. Kestrel has the initiative."""
    seated.say("<Mara> !fight Kestrel vs Brigand at medium", dice=[7, 4])
    return seated


@pytest.fixture
def asked(duel):
    """Kestrel's rifle has hit, and Ann is asked where."""
    duel.say("<Bo> !pass", "<Ann> !attack rifle", dice=[9, 2, 9, 2])
    return duel


@pytest.fixture
def sampled(new_table):
    """A table with a game's samples, seeded dice and Mara as GM."""

    def make(game="mjmecha", seed=1):
        table = new_table(seed=seed)
        table.load(GAMES[game].samples)
        table.say(f"<Mara> !game {game}")
        return table

    return make


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs `ircbot` in an empty folder. It returns what was printed, or with `fails` the error."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=None, fails=False):
        result = CliRunner().invoke(
            main, list(map(str, arguments)), input=stdin, catch_exceptions=False
        )
        assert bool(result.exit_code) == fails, result.output
        run.stderr = result.stderr
        return result.stderr if fails else result.stdout

    return run


@pytest.fixture(autouse=True)
def rough_sizes(monkeypatch):
    """How good a size is belongs to the benchmark."""
    monkeypatch.setattr(sizing, "MOST_FIGHTS", 80)
