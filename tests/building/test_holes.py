"""Ways in which a player could get more than they paid for."""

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
