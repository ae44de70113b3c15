"""Stances, the punch, and what Seishin cost. A plain hit with the cannon deals 546."""

import pytest

from ircbot.engine import intent_of
from ircbot_plugins.srw.sheets.tables import TABLES
from ircbot_plugins.srw.tactics import seishin, situation
from ircbot_plugins.srw.tactics.style import STYLES


def meet(battle, stance, *dice, **options):
    table = battle(dice=(5, 15), **options)
    table.say(f"<Bo> !defend {stance}; pass")
    table.restart()
    return table, table.say("<Ann> !attack", dice=dice)


def test_evading_is_three_more_defence(battle):
    assert "misses Red, 14 v 15" in meet(battle, "evade", 7)[1]


def test_defending_takes_35_percent_less(battle):
    assert "355 damage" in meet(battle, "", 10)[1]


def test_countering_fires_back_for_half_once_a_round(battle):
    table, said = meet(battle, "counter", 10, 10, blue={"actions": 2, "unlimited": True})
    assert "hits Blue (Ann), 17 v 12: 273 damage" in said
    assert "hits Blue" not in table.say("<Ann> !attack", dice=[10])


def test_a_stance_takes_the_place_of_the_rule_for_counterattacks(battle):
    table = battle(dice=(5, 15))
    table.say("<Mara> !rules counterattacks on", "<Bo> !defend evade; pass")
    assert "Counterattack" not in table.say("<Ann> !attack", dice=[10])
    table.say("<Bo> !defend counter; pass")
    assert "Counterattack" in table.say("<Ann> !attack", dice=[10])


@pytest.mark.parametrize(
    ("rule", "orders", "damage"),
    [
        ("off", "pass", 0),
        ("off", "defend counter; pass", 273),
        ("on", "pass", 546),
        ("on", "defend counter; pass", 546),
        ("on", "defend evade; pass", 0),
    ],
)
def test_the_autopilot_expects_the_counter_that_the_rules_allow(battle, rule, orders, damage):
    table = battle(dice=(5, 15))
    table.say(f"<Mara> !rules counterattacks {rule}", f"<Bo> !{orders}")
    fight, blue = table.fight, table.fight.units[0]
    pairings = situation.pairings(fight, blue, intent_of(fight, blue), STYLES[""])
    idle, attacking = (seishin.danger_to(fight, blue, pairings, to) for to in (None, pairings[0]))
    assert (attacking.whole - idle.whole) * blue.stats["hp"] == pytest.approx(damage, abs=1)


def test_each_casting_costs_more_than_the_last(battle):
    table = battle()
    for left in (36, 26, 11):
        assert f"({left} SP left)" in table.say("<Ann> !cast focus; pass", "<Bo> !pass")
    assert "20 SP" in table.refused("<Ann> !cast focus")
    table.say("<Mara> !end; fight Blue vs Red", dice=(15, 5))
    assert "(36 SP left)" in table.say("<Ann> !cast focus")


def test_help_gives_each_seishins_price(battle):
    said = battle().say("<Ann> !help cast")
    assert f"at morale {TABLES.house['morale_for_valor']}" in said
    for name, spirit in TABLES.seishin.items():
        assert f"{name.title()} {spirit['sp']}" in said


def test_yell_lasts_for_the_fight(battle):
    table = battle()
    table.say("<Ann> !cast yell; pass", "<Bo> !pass")
    assert "628 damage" in table.say("<Ann> !attack", dice=[10])


def test_valor_needs_morale_and_waits_for_a_hit(battle):
    table = battle()
    assert "Valor needs morale 35, and Blue has 20" in table.refused("<Ann> !cast valor")
    table.say("<Mara> !set Blue morale 35", "<Ann> !cast valor; attack", "<Bo> !pass", dice=[1])
    assert "1092 damage" in table.say("<Ann> !attack", "<Bo> !pass", dice=[10])
    assert "546 damage" in table.say("<Ann> !attack", dice=[10])


def test_a_mech_with_nothing_to_fire_can_punch(battle):
    table = battle(at="1")
    assert "can punch only with no weapon" in table.refused("<Ann> !attack punch")
    table.say("<Mara> !set Blue gun ammo 0")
    assert "You can attack Red (punch)" in table.refused("<Ann> !attack")
    assert "Blue's punch hits Red" in table.say("<Ann> !attack punch", dice=[15])


def test_valor_doubles_what_yell_has_added_and_is_never_a_critical(battle):
    table = battle()
    assert "needs morale 35" in table.refused("<Ann> !cast yell; cast valor")
    table.say("<Mara> !set Blue morale 25")
    assert "1256 damage" in table.say("<Ann> !cast yell; cast valor; attack", dice=[20])
