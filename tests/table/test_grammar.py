"""The usage that help shows is what parses, and a known name is never split."""


def test_a_name_that_holds_with_is_added_whole(sampled):
    table = sampled()
    table.say("<Mara> !copy Grunt as Man with Gun", "<Ann> !play Wren", "<Mara> !fight Wren vs Grunt")  # fmt: skip
    table.say("<Mara> !add Man with Gun", "<Mara> !add 1 Man with Gun with Wren at long")
    assert [(unit.name, unit.side) for unit in table.fight.units[2:]] == [
        ("Man with Gun", 2),
        ("Man with Gun 1", 0),
    ]


def test_a_name_that_holds_for_is_fielded_whole(sampled):
    table = sampled()
    table.say("<Mara> !copy Grunt as Wait for Me")
    assert "2 Wait for Me for foes." in table.say("<Mara> !mission new Raid: 2 Wait for Me")
    assert "Wait for Me for allies." in table.say("<Mara> !mission force Raid: Wait for Me for allies")  # fmt: skip
