"""A table in the console, with scripted dice that fall back on seeded ones."""

from pathlib import Path

import msgspec

from ircbot.chat.plugin import games_of
from ircbot.config import Config
from ircbot.console import Console
from ircbot.engine import Shelf
from ircbot.engine.kernel.agenda import open_question
from ircbot.engine.kernel.dice import RandomDice, ScriptedDice
from ircbot.referee.discovery import load_plugins
from ircbot.sheets.collection import Collection, by_place
from ircbot.sheets.files import read_files, read_samples
from ircbot.sheets.merging import checked
from ircbot.store import Store
from ircbot.table.contents.state import decode_table

SHEETS = Path(__file__).parent.parent / "sheets"
DUEL = SHEETS / "duel.toml"
#: An evening in March 2030.
NOW = 1_900_000_000
PLUGINS = load_plugins()
GAMES = games_of(PLUGINS)


class LoadedDice(ScriptedDice):
    """With a seed, they roll on once the script is used up. Without, that is a refusal."""

    def __init__(self, seed=None):
        super().__init__([])
        self.seeded = None if seed is None else RandomDice(seed)

    def _face(self, sides):
        return super()._face(sides) if self.left or not self.seeded else self.seeded.die(sides)

    def take_back(self):
        super().take_back()
        if self.seeded:
            self.left.clear()


def load(store, *paths):
    """To the library, secrets and all."""
    collection = Collection(store, GAMES)
    for game, _, sheets in by_place(read_files(paths, GAMES)):
        collection.save(collection.for_the_library(game, sheets))


def samples_of(game):
    """With its missions, as they are stored."""
    return [one.sheet for one in checked(game, read_samples(game), Shelf((), game.rules({})))]


class Table:
    def __init__(self, path, seed=None, config=None, plugins=PLUGINS, dice=None):
        self.path, self.config, self.plugins = path, config or Config(), plugins
        self.dice = dice or LoadedDice(seed)
        self.store = None
        self.restart()

    def restart(self):
        if self.store:
            self.store.close()
        self.store = Store(self.path, patience=0.01)
        self.store._db.synchronous = "off"
        self.console = Console(
            self.config, self.store, self.plugins, self.dice, lambda: NOW, processes=0
        )

    def load(self, *paths):
        load(self.store, *paths)

    def load_text(self, text):
        path = self.path.with_name("more.toml")
        path.write_text(text, encoding="utf-8")
        self.load(path)

    def lines(self, *lines, dice=()):
        """The replies to the lines. Any dice given must be used up by them."""
        self.dice.left = list(dice)
        replies = [reply for line in lines for reply in self.console.feed(line)]
        said = "\n".join(replies)
        assert "dice have run out" not in said, said
        assert not self.dice.left, f"dice left over: {self.dice.left}\n{said}"
        return replies

    def say(self, *lines, dice=()):
        said = "\n".join(self.lines(*lines, dice=dice))
        assert "That command failed" not in said
        return said

    def refused(self, line):
        """The refusal of a line, having checked that it changed nothing."""
        before = self.store.state(self.config.first_channel), self.store.sheets()
        said = self.say(line)
        assert said, "there was no reply"
        assert (self.store.state(self.config.first_channel), self.store.sheets()) == before, said
        return said

    @property
    def state(self):
        return decode_table(self.store.state(self.config.first_channel)[1])

    @property
    def fight(self):
        state = self.state
        return state.fight.open(GAMES[state.game])

    @property
    def question(self):
        return open_question(self.fight)

    def unit(self, name):
        return next(unit for unit in self.fight.units if unit.name == name)

    def sheet(self, name, kind=None):
        found = [
            stored
            for stored in self.store.sheets()
            if stored.key.id == name.lower() and kind in (None, stored.key.kind)
        ]
        return msgspec.json.decode(found[-1].body) if found else None
