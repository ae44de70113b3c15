"""Ways in which a player could get more than they paid for."""

from ircbot_plugins.mjmecha.rules import modifiers


def test_a_weapons_name_and_its_style_do_not_stack(sampled):
    table = sampled()
    table.say("<Mara> !edit Wren: aptitudes whip 2, aptitudes chain whip 3; play Wren; fight Wren vs Swift")  # fmt: skip
    unit = table.unit("Wren")
    whip = next(m for m in unit.machine.condition.mounts.values() if m.weapon.style == "whip")
    terms = modifiers.attack(table.fight, unit, whip)
    assert [bonus for name, bonus in terms.items() if "aptitude" in name] == [3]
