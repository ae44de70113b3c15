"""Records a store that later releases must open: python -m tests.store.record_campaign FILE

Each game gets one channel for each kind of question, paused there, and one whose fight is over.
"""

import gzip
import itertools
import sys
import tempfile
from pathlib import Path

from ircbot.config import Config
from ircbot.engine import FighterSheet
from ircbot.engine.kernel import agenda
from ircbot.engine.kernel.dice import RandomDice
from ircbot.sheets.files import read_files
from ircbot.table.fights.seating import Seating
from tests.support.table import GAMES, Table

#: For questions that the default rules never ask.
RULES = {"srw": "rules counterattacks on"}
#: Pilz questions that need a homing weapon, by its level. No sample is sure to be asked them.
HOMING_LEVELS = {"homing": 2, "location": 3}
SEEKER = """
game = "pilz"
[[mecha]]
name = "NAME"
weapons = 5
piloting = 3
operating = 2
engineering = 2
reaction = 2
tactics = 2
part = [{ name = "head", slots = 2 }, { name = "torso", slots = 8 }]
[[mecha.gear]]
name = "darts"
part = "torso"
type = "payload"
subtype = "homing"
subtype_level = LEVEL
"""


def pause_at(table, game, names, wanted):
    """Lets the autopilot play a person's units up to a wanted question, and returns its kind."""
    whim = RandomDice(1)

    def answer(seating, play, question):
        if wanted(question.kind) and seating.awaited_person(play.fight.units[question.unit]):
            return False
        agenda.answer_at_random(game, play, question, whim)
        if play.fight.round > 30:
            play.knock_out(play.fight.units[question.unit], "yields")
        return True

    Seating.answer, original = answer, Seating.answer
    table.say(f"<Mara> !game {game.id}; clock 20m; board; {RULES.get(game.id, '')}")
    table.say(f"<Ann> !play {names[0]}", f"<Bo> !play {names[1]}")
    table.say(f"<Mara> !fight {names[0]} vs {names[1]}, 1 {names[0]}")
    Seating.answer = original
    return table.question.kind if table.state.fighting else "over"


def record(path):
    for game in GAMES.values():
        sheets = (placed.sheet for placed in read_files([game.samples], GAMES))
        names = [sheet.name for sheet in sheets if isinstance(sheet, FighterSheet)]
        seen = set(HOMING_LEVELS)
        for seed, pair in enumerate(itertools.permutations(names, 2)):
            trial = play(path.with_name(f"{game.id}{seed}.db"), "#trial", game, pair, seed, seen)
            if trial not in seen:
                play(path, f"#{game.id}-{trial.replace(' ', '-')}", game, pair, seed, seen)
                seen.add(trial)
    # Only a person leaves a weapon out of range.
    table = Table(path, 1, Config(channels={"#mjmecha-weapon": ""}))
    table.say("<Mara> !game mjmecha", "<Ann> !play Swift", "<Bo> !play Halcyon")
    table.say("<Mara> !fight Swift vs Halcyon", "<Bo> !pass", "<Ann> !attack sword")
    table.say("<Ann> !macro gun d1+3", "<Mara> !table loot: rope", "<Mara> !count doom 1/4")
    table.say("<Mara> !inline on; mod Swift -1 smoke for 3 rounds", "<Mara> !seal")
    table.say("<Bo> !seal stir blue", "<Bo> !roll 12d6")
    table.store.close()
    for kind, level in HOMING_LEVELS.items():
        name = f"{kind.title()} Seeker"
        table = Table(path, 1, Config(channels={f"#pilz-{kind}": ""}))
        table.load_text(SEEKER.replace("NAME", name).replace("LEVEL", str(level)))
        pause_at(table, GAMES["pilz"], (name, "Adder"), kind.__eq__)
        table.store.close()


def play(path, channel, game, pair, seed, seen):
    table = Table(path, seed, Config(channels={channel: ""}))
    table.load(game.samples)
    kind = pause_at(table, game, pair, lambda kind: kind not in seen)
    if game.id == "mjmecha":
        table.say("<Cy> !new Ash: random", "<Cy> !build Trooper", "<Di> !new Half", "<Di> /msg 1")
    table.store.close()
    return kind


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        record(store := Path(folder, "campaign.db"))
        Path(sys.argv[1]).write_bytes(gzip.compress(store.read_bytes(), mtime=0))
