"""What SRW's rules ask of its seasons, beyond what `check-plugin` finds."""

import pytest

from ircbot.campaign.seasons.foes import built
from ircbot.campaign.seasons.loading import library_of
from ircbot.engine import by_name
from ircbot.engine.kernel.dice import RandomDice
from ircbot_plugins.srw.game import GAME
from ircbot_plugins.srw.sheets import profile, weapons
from ircbot_plugins.srw.sheets.types import UnitSheet
from tests.support.table import samples_of

LIBRARY = library_of(GAME)


def test_no_sheet_of_a_season_has_the_name_of_a_sample():
    assert not by_name(LIBRARY.shelf.all(UnitSheet)).keys() & by_name(samples_of(GAME)).keys()


@pytest.mark.parametrize("faction", LIBRARY.content.faction, ids=lambda one: one.name)
def test_a_veteran_foe_has_grown_and_can_still_attack_before_its_morale_rises(faction):
    first, grown = (built(GAME, LIBRARY, faction.cast["line"], rank)[-1] for rank in (0, 15))
    assert profile.stats(grown)["hp"] > profile.stats(first)["hp"]
    assert not all(weapons.build(attack, grown.type).morale for attack in grown.attack)


def test_a_unit_that_is_slowed_below_nothing_stays_where_it_is_and_fights_on(battle):
    table = battle()
    was = table.fight.units[0].at
    table.say("<Mara> !set Blue mobility -10", "<Ann> !look")
    table.dice.seeded = RandomDice(1)
    table.say("<Mara> !auto Blue on; auto Red on")
    assert table.fight.units[0].stats["mobility"] == -4
    assert table.fight.units[0].at == was
    assert table.fight.winner is not None
