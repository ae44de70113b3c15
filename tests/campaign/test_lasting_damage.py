"""Damage follows the parts, whatever is done to the sheet."""

import pytest


@pytest.mark.parametrize(
    ("game", "pilot", "wreck", "changes"),
    [
        ("mjmecha", "Wren", "core cockpit 0", ["refit -jammer", "refit +jammer"]),
        ("mjmecha", "Wren", "core cockpit 0", ["refit -medium core, +heavy core"]),
        ("mjmecha", "Wren", "core cockpit 0", ["build Skua"]),
        ("srw", "Tern", "hp 0", ["weapon pistol: damage -1"]),
        ("srw", "Tern", "hp to -4000", ["upgrade hp -2", "upgrade hp 2"]),
        ("pilz", "Adder", "torso slots 0", ["specialty coils in tail: evasion"]),
        ("pilz", "Adder", "torso slots 0", ["unmount spitter"]),
    ],
)
def test_no_change_to_a_sheet_mends_a_wreck(sampled, game, pilot, wreck, changes):
    table = sampled(game)
    table.say(f"<Bo> !play {pilot}", f"<Mara> !set {pilot} {wreck}")
    before = table.store.sheets()
    table.say(*(f"<Bo> /msg {change}" for change in changes))
    assert table.store.sheets() != before
    assert "still a wreck" in table.refused(f"<Mara> !fight {pilot} vs 1 {pilot}")


def test_a_gms_change_to_the_sheet_mends_nothing_either(sampled):
    table = sampled("mechastellar")
    table.say("<Mara> !set Lark hp 100; set Lark performance 5; set Lark max hp 3000")
    assert "100/3000 HP" in table.say("<Mara> !status Lark")
    table.say("<Mara> !set Lark max hp 50")
    assert "50/50 HP" in table.say("<Mara> !status Lark")


def test_a_part_keeps_its_damage_off_the_machine_and_in_another_place(sampled):
    table = sampled()
    table.say("<Bo> !play Wren; refit -verniers, -flak turret, +buckler in left arm")
    table.say("<Mara> !set Wren left arm buckler 0", "<Bo> !refit -buckler")
    assert "Still damaged" not in table.say(
        "<Mara> !fight Wren vs Grunt; auto Grunt off", "<Mara> !end"
    )
    table.say("<Bo> !refit -jammer, +buckler in right arm")
    assert "Right arm armour 7 (buckler destroyed)" in table.say("<Bo> !status Wren")
    table.say("<Bo> !refit -buckler", "<Mara> !repair Wren", "<Bo> !refit +buckler")
    assert "destroyed" not in table.say("<Bo> !status Wren")
