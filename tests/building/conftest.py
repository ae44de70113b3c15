import pytest

from tests.building.players import PLAYERS


@pytest.fixture(params=PLAYERS)
def game(request):
    return request.param


@pytest.fixture
def player(game):
    return PLAYERS[game]


@pytest.fixture
def built(sampled, game, player):
    """Mara is the GM, and Ann has made Ash."""
    table = sampled(game)
    assert "Ann: " not in table.say(f"<Ann> !{player.start}")
    return table
