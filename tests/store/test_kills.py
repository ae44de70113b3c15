import subprocess
import sys
from pathlib import Path

DEATHS = 200


def test_kill_9_at_random_points_loses_nothing_announced_and_leaves_nothing_half_made(seated):
    seated.store.close()
    command = [sys.executable, "-m", "tests.store.killed_referee", seated.path, str(DEATHS)]
    root = Path(__file__).parents[2]
    run = subprocess.run(command, capture_output=True, text=True, cwd=root, timeout=300)
    assert run.stderr == ""
    deaths = [tuple(map(int, line.split())) for line in run.stdout.splitlines()]
    assert len(deaths) == DEATHS
    assert all(stored - announced in (0, 1) for announced, stored in deaths)
    assert deaths[-1][1] > DEATHS

    seated.restart()
    store = seated.store
    assert store._db.pragma("integrity_check") == "ok"
    history = [
        r for n in range(1, store.last_fight("#mecha") + 1) for r in store.history("#mecha", n)
    ]
    assert [revision.serial for revision in history] == list(range(4, deaths[-1][1] + 1))
    query = "SELECT serial, until FROM thing WHERE channel = '#mecha' AND game != '' ORDER BY rowid"
    serials, untils = zip(*store._db.execute_sql(query), strict=True)
    assert untils == (*serials[1:], 0)
