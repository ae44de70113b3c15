import pytest

from tests.missions.arena import CASTS, mission


@pytest.fixture(params=CASTS)
def game(request):
    return request.param


@pytest.fixture
def cast(game):
    return CASTS[game]


@pytest.fixture
def briefed(sampled, game, cast):
    """Ann plays the hero, and Cold Harbour is stored. The GM will run its units, so none shoots."""
    table = sampled(game)

    def store(*forces, **fields):
        table.load_text(mission(game, *forces, **fields))
        table.say(f"<Ann> !play {cast.hero}", f"<Mara> !auto {cast.foe} off; auto {cast.ward} off")
        return table

    return store
