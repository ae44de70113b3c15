"""What seasons ask of Pilz: pulls, pasts and slow growth."""

import pytest
from msgspec.structs import replace

from ircbot.campaign.seasons.loading import library_of
from ircbot.engine import Shelf
from ircbot_plugins.pilz.game import GAME
from ircbot_plugins.pilz.rules.attacks import form_engage
from ircbot_plugins.pilz.rules.orders import Move
from ircbot_plugins.pilz.rules.pulling import pull
from ircbot_plugins.pilz.sheets.pasts import PASTS, past_of
from ircbot_plugins.pilz.sheets.types import Mecha
from ircbot_plugins.pilz.tactics.autopilot import best_order
from tests.support.table import samples_of


@pytest.fixture
def battle(sampled):
    """Warden, Adder and Lantern are all in the Pit, and Adder has Lantern in an Engage."""
    table = sampled("pilz")
    table.say("<Ann> !play Warden", "<Mara> !auto Adder off; auto Lantern off")
    table.say("<Mara> !map Ridge - Pit - Road; fight Warden, Adder vs Lantern")
    fight = table.fight
    for unit in fight.units:
        unit.zone, unit.engage = "Pit", 0
    form_engage(fight, *fight.units[1:])
    return fight


def test_a_pull_within_a_zone_takes_a_foe_off_an_ally_and_floors_it(battle):
    warden, adder, lantern = battle.units
    assert pull(battle, warden, lantern, 1)
    assert battle.engage_of(warden) == [warden, lantern]
    assert lantern.down and not battle.engage_of(adder)
    assert not pull(battle, warden, lantern, 1)


def test_a_pull_from_the_next_zone_starts_no_engage(battle):
    warden, _, lantern = battle.units
    warden.zone = "Ridge"
    assert pull(battle, warden, lantern, 1)
    assert lantern.zone == "Ridge" and not battle.engage_of(lantern)


def test_a_foe_is_driven_toward_its_own_end_and_a_brace_keeps_it_up(battle):
    _, adder, lantern = battle.units
    lantern.braced = True
    assert pull(battle, adder, lantern, -2)
    assert (lantern.zone, lantern.down, lantern.braced) == ("Road", False, False)


def test_an_unarmed_coward_does_not_go_looking_for_a_fight(battle):
    warden = battle.units[0]
    warden.zone, warden.systems, warden.moved = "Ridge", [], False
    assert best_order(battle, warden) == [Move("Pit")]
    warden.manner = "coward"
    assert Move("Pit") not in best_order(battle, warden)


def test_a_past_is_how_a_mecha_is_built():
    adder = Shelf(samples_of(GAME)).get(Mecha, "Adder")
    assert set(past_of(adder)) == {"tail", "melee", "solid", "shield", "operating", "fast"}
    assert {"heavy"} <= set(past_of(replace(adder, tuning={"weight": 1}))) <= set(PASTS)


def test_no_one_shield_stops_all_of_an_enemys_weapons():
    content, shelf, _ = library_of(GAME)
    for name in (name for faction in content.faction for name in faction.cast.values()):
        weapons = GAME.unit(shelf.get(Mecha, name), shelf).arsenal.values()
        assert len({one.gear.kind.family for one in weapons}) >= 2, name


def test_five_lessons_make_a_trait_point(sampled):
    table = sampled("pilz")
    table.say("<Ann> !play Warden")
    assert "3 of the 5" in table.say("<Mara> !award Warden 3 lessons")
    assert "3 of the 5" in table.say("<Ann> !sheet")
    table.refused("<Ann> !train weapons")
    table.refused("<Ann> !edit Warden: lessons 4")
    assert "makes 1 trait point" in table.say("<Mara> !award Warden 3 lessons")
    table.say("<Ann> !train weapons")
    assert (table.sheet("Warden")["weapons"], table.sheet("Warden")["lessons"]) == (4, 1)


def test_enough_weapon_points_let_a_weapon_grow_fiercer(sampled):
    table = sampled("pilz")
    table.say("<Ann> !play Adder", "<Mara> !award Adder 70 weapon points")
    assert "combat point" in table.refused("<Ann> !mount fangs: imbued 3")
    assert "1 combat point" in table.say("<Mara> !award Adder 5 weapon points")
    table.say("<Ann> !mount fangs: imbued 3")
