import pytest
from click.testing import CliRunner

from ircbot.cli import main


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
