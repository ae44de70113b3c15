from collections import Counter

import pytest

from ircbot.engine.missions import sizes
from ircbot.simulation import appraising
from ircbot.simulation.tally import Tally
from tests.support.table import GAMES


@pytest.fixture(params=sorted(GAMES))
def game(request):
    return request.param


class Trials:
    """Stands in for the simulator. Every job is sized to one edge, and goes as it was wanted to."""

    def __init__(self):
        self.edge, self.sized, self.tried = 0, [], []

    def size(self, game, fight, wanted, sampler, edge):
        self.sized.append(fight)
        ladder, steps = sizes.ladders_for(game, fight)[0], game.edge.steps
        return ladder.sizes[ladder.start]._replace(edge=max(steps[0], min(steps[-1], self.edge)))

    def play(self, bout, size, numbers):
        self.tried.append(bout.now)
        wins, fights = round((bout.wanted or 0.5) * len(numbers)), len(numbers)
        return Tally(Counter({0: wins, 1: fights - wins}), Counter({5: fights}))


@pytest.fixture
def trials(monkeypatch):
    fake = Trials()
    monkeypatch.setattr(appraising, "rough_size", fake.size)
    monkeypatch.setattr(appraising.Appraiser, "_play", fake.play)
    return fake


@pytest.fixture
def alone(new_table, trials):
    """A season at a table with no GM, at which those people have seats."""

    def make(*nicks, game="mjmecha", seed=1):
        table = new_table(seed=seed)
        table.load(GAMES[game].samples)
        table.heard = table.say(
            f"<{nicks[0]}> !start {game} season", *(f"<{nick}> !join" for nick in nicks[1:])
        )
        return table

    return make


@pytest.fixture
def run(sampled, trials):
    """Mara runs a season for Ann and Bo."""

    def make(game="mjmecha", seed=1):
        table = sampled(game, seed)
        table.heard = table.say("<Ann> !join", "<Bo> !join", "<Mara> !season start")
        return table

    return make
