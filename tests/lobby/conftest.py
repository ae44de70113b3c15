import pytest

from tests.missions.arena import CASTS, mission
from tests.support.table import GAMES


@pytest.fixture(params=CASTS)
def game(request):
    return request.param


@pytest.fixture
def opened(new_table):
    """A table with no GM and a short campaign, at which those people have seats."""

    def make(*nicks, game="mjmecha"):
        table = new_table(seed=1)
        table.load(GAMES[game].samples)
        table.load_text(SKIRMISHES[game])
        table.say(f"<{nicks[0]}> !start {game}", *(f"<{nick}> !join" for nick in nicks[1:]))
        return table

    return make


@pytest.fixture
def voting(opened):
    """Those people have won a fight, and are asked which piece to salvage."""

    def make(*nicks, game="mjmecha"):
        table = opened(*nicks, game=game)
        table.say(*(f"<{nick}> !auto on; ready" for nick in nicks))
        assert len(table.state.lobby.vote.options) > 1
        return table

    return make


_WEAKLINGS = {
    "mjmecha": """
[[pilot]]
name = "Scarecrow"
secret = true
mecha = "Scarecrow rig"
body = 1
reactions = 1
perception = 1
knowledge = 1
psyche = 1
charisma = 1
mook = true
[[mecha]]
name = "Scarecrow rig"
parts = ["Drone core", "Light arm", "Light arm", "Standard legs", "Rifle", "Knife", "Verniers"]
""",
    "mechastellar": """
[[unit]]
name = "Scarecrow"
secret = true
performance = 1
hp = 100
weapons = ["machine gun", "beam rifle"]
""",
}


def _skirmishes(game):
    foe = "Scarecrow" if game in _WEAKLINGS else CASTS[game].foe
    force = {"side": "foes", "units": f"1 {foe}"}
    second = mission(game, force, name="Warm Harbour").partition("\n")[2]
    first = mission(game, force, next="Warm Harbour", reward=f"1 {GAMES[game].awards[0].one}")
    return first + second + _WEAKLINGS.get(game, "")


SKIRMISHES = {game: _skirmishes(game) for game in CASTS}
