import pytest

from ircbot.campaign.seasons.checking import faults_in
from ircbot.campaign.seasons.foes import built
from ircbot.campaign.seasons.loading import library_of
from ircbot.engine import GridMap, Sheet, by_name
from ircbot.engine.kits.squares import area_named
from ircbot_plugins.mechastellar.game import GAME
from ircbot_plugins.mechastellar.sheets import prices
from ircbot_plugins.mechastellar.sheets.tables import TABLES, figures
from ircbot_plugins.mechastellar.sheets.types import Suit

LIBRARY = library_of(GAME)
FOES = by_name(LIBRARY.shelf.all(Suit))


def test_the_content_has_no_fault():
    assert faults_in(GAME) == []


@pytest.mark.parametrize(
    ("suit", "past"),
    [
        (Suit(name="Plain"), ["medium"]),
        (Suit(name="Keen", frame="light", ace=True, sniper=True), ["light", "ace", "sniper"]),
    ],
)
def test_a_past_is_the_frame_and_the_pilots_talents(suit, past):
    assert GAME.seasons.past(suit) == past


def test_no_sheet_has_the_name_of_one_that_is_shipped():
    shipped = GAME.samples.read_text(encoding="utf-8") + GAME.missions.read_text(encoding="utf-8")
    assert not [one.name for one in LIBRARY.shelf.all(Sheet) if f'name = "{one.name}"' in shipped]


@pytest.mark.parametrize("name", FOES)
def test_a_foe_has_too_little_left_to_leap_at_its_first_rank(name):
    suit = FOES[name]
    assert 0 <= TABLES.prices.budget + suit.earned_points - prices.cost(suit) <= 10


@pytest.mark.parametrize("name", sorted(FOES.keys() - {"Lighter", "Outpost"}))  # Those are friends.
def test_a_veteran_foe_can_still_be_hit(name):
    veteran = built(GAME, LIBRARY, name, LIBRARY.content.growth.veteran)[-1]
    assert figures(veteran).evade <= figures(FOES[name]).evade + 4


@pytest.mark.parametrize("ground", LIBRARY.content.ground, ids=lambda one: one.at)
def test_a_grounds_places_have_neither_wall_nor_cover(ground):
    rows = LIBRARY.shelf.get(GridMap, ground.at).rows
    for place in (ground.near, ground.far, ground.flank, ground.middle):
        assert not {rows[y][x] for x, y in area_named(place).squares()} & set("#+")
