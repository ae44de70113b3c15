"""A GM makes, copies, changes and deletes sheets in chat."""

import pytest

from tests.missions.arena import CASTS


def test_a_part_is_made_and_can_be_bought(sampled):
    table = sampled()
    table.say(
        "<Mara> !make part Harpoon: type weapon, mbp 3, handheld yes, weapon kind ranged, "
        "weapon penetration 6, weapon range Short/medium",
        "<Mara> !copy Jammer as Big jammer: mbp 9, subsystems 1 ecm 2",
        "<Ann> !play Wren; refit -chain whip, +harpoon",
    )
    assert table.sheet("Harpoon")["weapon"] == {"kind": "ranged", "penetration": 6, "ranges": ["short", "medium"]}  # fmt: skip
    assert table.sheet("Big jammer")["subsystems"] == [{"kind": "system", "ecm": 2}]
    assert "harpoon (Short-Medium)" in table.say("<Ann> !status Wren")
    assert "needs Harpoon" in table.refused("<Mara> !delete Harpoon")


@pytest.mark.parametrize(
    ("game", "changes", "field", "value"),
    [
        ("mjmecha", "aptitudes hard to kill 2, aptitudes blade none", "aptitudes", {"whip": 1, "recon": 4, "sniper": 4, "hard to kill": 2}),
        ("mechastellar", "weapons drop machine gun, weapons add cannon", "weapons", ["beam rifle", "cannon"]),
        ("mechastellar", "weapon ion lance damage 900, weapon ion lance range 3", "weapon", [{"name": "ion lance", "damage": 900, "range": 3}]),
        ("pilz", "gear railgun none, gear hammer none, gear screen part torso", "gear", [{"name": "screen", "part": "torso", "type": "shield"}]),
        ("srw", "attack beam rifle none, attack pistol buy damage 90, attack pistol options none", "attack", [{"name": "pistol", "kind": "firearm", "property": "conventional", "buy": {"range": 2, "ammo": 4, "damage": 90}}]),
    ],
)  # fmt: skip
def test_a_foe_is_copied_changed_fielded_and_deleted_in_private(
    sampled, game, changes, field, value
):
    table, hero = sampled(game), CASTS[game].hero
    said = table.lines(f"<Mara> /msg copy {hero} as Ogre", f"<Mara> /msg edit Ogre: {changes}")
    assert table.sheet("Ogre")[field] == value
    assert "Ogre" not in table.say("<Bo> !roster")
    assert "wins" in table.say(f"<Mara> !fight Ogre vs {hero}")
    said += table.lines("<Mara> /msg delete Ogre")
    assert all(line.startswith("-> Mara: ") for line in said)
    assert table.sheet("Ogre") is None
    table.say("<Mara> !undo")
    assert table.sheet("Ogre")[field] == value


def test_a_map_is_copied_and_deleted(sampled):
    table = sampled("pilz")
    table.say("<Mara> !copy map Quarry as Mine: links add Lake - Shaft")
    assert table.sheet("Mine")["links"][-1] == "Lake - Shaft"
    assert table.say("<Mara> !delete map Mine") == "Mara deletes Mine."


def test_deleting_the_channels_copy_brings_back_the_librarys(sampled):
    table = sampled()
    assert "only an admin" in table.refused("<Mara> !delete Grunt")
    table.say("<Mara> !edit Grunt: body 9")
    assert "Body 5" in table.say("<Mara> /msg delete Grunt; sheet Grunt")


def test_a_sheet_that_is_deleted_and_made_in_one_line_is_undone_to_the_first(sampled):
    table = sampled("mechastellar")
    table.say("<Bo> !new Ash: 4", "<Bo> !delete Ash; new Ash: 3", "<Mara> !undo")
    assert table.sheet("Ash")["performance"] == 4


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("<Bo> !edit Lark: hp 9", "Only the GM"),
        ("<Bo> !copy Lark as Mine", "Only the GM"),
        ("<Bo> !make unit Mine: hp 9", "Only the GM"),
        ("<Bo> !delete Spare", "not yours to delete"),
        ("<Mara> !delete Spa", "Give the name in full: Spare"),
        ("<Mara> !make cake Mine: hp 9", "There is no kind of sheet"),
        ("<Mara> !copy Lark as Heron", "There is a unit Heron already"),
        ("<Mara> !edit Lark: evad 9", "Did you mean evade?"),
        ("<Mara> !edit Lark: hp", "Give a value for hp"),
        ("<Mara> !edit Lark: hp lots", "hp: Give a whole number"),
        ("<Mara> !edit Lark: weapon zapper", "give an entry's name, a field and a value"),
        ("<Mara> !edit Lark: weapon zapper range 3", "damage: It is missing"),
        ("<Mara> !edit Lark: weapons drop cannon", "There is no entry"),
        ("<Mara> !edit Lark: name Finch", "use !copy"),
    ],
)
def test_a_slip_is_refused(sampled, line, told):
    (table := sampled("mechastellar")).say("<Mara> !copy Levy as Spare")
    assert told in table.refused(line)


def test_a_unit_in_the_fight_is_not_deleted(sampled):
    table = sampled("mechastellar")
    table.say("<Bo> !new Ash: 4", "<Mara> !fight Ash vs Levy")
    assert "is in the fight" in table.refused("<Bo> !delete Ash")
