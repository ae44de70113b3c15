"""Whole sessions, word for word.

In a transcript, lines that start with `<` or `/` are typed, `# ` lines set it up or comment, and
the rest are the bot's. To rewrite the bot's after a change: REWRITE=1 pytest -k transcript
"""

import os
from pathlib import Path

import pytest

from tests.support.table import GAMES, SHEETS

TRANSCRIPTS = sorted(Path(__file__).with_name("transcripts").glob("*.txt"))


def replay(path, new_table):
    lines = path.read_text(encoding="utf-8").splitlines()
    seeds = [int(line.split()[-1]) for line in lines if line.startswith("# seed:")]
    table, played = new_table(seed=seeds[0] if seeds else None), []
    for line in lines:
        word, _, rest = line.removeprefix("# ").partition(": ")
        if line.startswith(("<", "/")):
            played += [line, *table.console.feed(line)]
        elif line.startswith("# ") or not line:
            played.append(line)
            if word == "load":
                table.load(GAMES[rest].samples if rest in GAMES else SHEETS / rest)
            elif word == "missions":
                table.load(GAMES[rest].missions)
            elif word == "dice":
                table.dice.left += map(int, rest.split(","))
            elif word == "restart":
                table.restart()
    assert not table.dice.left
    return lines, played


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
def test_transcript(path, new_table):
    written, played = replay(path, new_table)
    if os.environ.get("REWRITE"):
        path.write_text("\n".join(played) + "\n", encoding="utf-8")
    assert played == written
