"""Ways in which a player could get more than they paid for."""

from ircbot_plugins.mechastellar.sheets import prices
from ircbot_plugins.mechastellar.sheets.types import Suit, Weapon
from ircbot_plugins.mjmecha.rules import modifiers


def test_a_weapons_name_and_its_style_do_not_stack(sampled):
    table = sampled()
    table.say("<Mara> !edit Wren: aptitudes whip 2, aptitudes chain whip 3; play Wren; fight Wren vs Swift")  # fmt: skip
    unit = table.unit("Wren")
    whip = next(m for m in unit.machine.condition.mounts.values() if m.weapon.style == "whip")
    terms = modifiers.attack(table.fight, unit, whip)
    assert [bonus for name, bonus in terms.items() if "aptitude" in name] == [3]


def test_performance_comes_only_by_the_tables_rule_and_by_awards(sampled):
    table = sampled("mechastellar")
    assert "may have Performance 4" in table.refused("<Ann> !new Ash: 5")
    table.refused("<Ann> !new Ash: 5, earned performance 1")
    table.say("<Mara> !rules performance 5", "<Ann> !new Ash: 5, evade 5")
    assert "over budget" not in table.say("<Mara> !award Ash 3 performance; sheet Ash")
    assert (table.sheet("Ash")["performance"], table.sheet("Ash")["evade"]) == (8, 7)


def points(**fields):
    return prices.cost(Suit(name="Ash", performance=4, melee_damage=0, **fields))


def test_shooting_that_makes_up_for_a_guns_accuracy_is_no_cheaper_than_the_accuracy():
    true, wild = (Weapon(name="ray", damage=900, accuracy=one, range=8) for one in (0, -5))
    assert points(weapon=[wild], shooting=16) > points(weapon=[true])


def test_a_gun_is_not_free_for_having_the_name_of_a_salvaged_one():
    gun = Weapon(name="ray", damage=9000, range=8)
    assert points(weapon=[gun], salvaged={"ray": 70}) == points(weapon=[gun]) - 70
