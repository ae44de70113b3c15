"""What a table feels while ten years of campaign are imported beside it, and then pruned.

Run it with `python -m benchmarks.upkeep`. It needs ngircd, and 3 GB of temporary disk.
"""

import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import count
from pathlib import Path

import click

from benchmarks import campaigns, revisions
from ircbot.store.moving.exporting import export_campaign
from tests.support import servers
from tests.support.irc import BotProcess, Client

_WEEKS_PLAYED = 4
#: Seconds between the GM's commands.
_PAUSE = 0.2


@click.command()
@click.option("--weeks", default=520)
def main(weeks: int) -> None:
    with tempfile.TemporaryDirectory() as name, servers.ngircd(folder := Path(name)) as server:
        old, file = campaigns.play_weeks(name, _WEEKS_PLAYED), folder / "moved"
        revisions.repeat(old.path, max(1, weeks // _WEEKS_PLAYED))
        export_campaign(old.store, "#mecha", file)
        click.echo(f"{weeks} weeks: {file.stat().st_size / 1e6:.0f} MB")
        bot = BotProcess(folder, server.port)
        try:
            bot.logs("Joined #mecha")
            gm = Client(server.port, "Mara", "#mecha")
            gm.link.settimeout(None)
            gm.ask("!game pilz")
            _play_beside(gm, bot, "campaign", "import", str(file), "--channel", "#new")
            with closing(sqlite3.connect(folder / "mecha.db")) as reader:
                reader.execute("BEGIN").execute("SELECT * FROM revision").fetchone()
                _play_beside(gm, bot, "prune")
        finally:
            bot.kill()


def _play_beside(gm: Client, bot: BotProcess, *command: str) -> None:
    started, waits, refused = time.monotonic(), [], 0
    ircbot = [sys.executable, "-m", "ircbot", "--config", str(bot.config)]
    with subprocess.Popen([*ircbot, *command]) as upkeep:
        for number in count():
            asked = time.monotonic()
            refused += "Each question" not in gm.ask(f"!clock {5 + number % 2}m")
            waits.append(time.monotonic() - asked)
            if upkeep.poll() is not None:
                break
            time.sleep(_PAUSE)
    click.echo(
        f"{' '.join(command[:2])}: {time.monotonic() - started:.0f} s. Of {len(waits)} commands, "
        f"{refused} were refused, and the longest waited {max(waits):.1f} s."
    )


if __name__ == "__main__":
    main()
