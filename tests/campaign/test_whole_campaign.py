"""The shipped campaign from first mission to last, by post, with a move half-way."""

from ircbot.store.moving.exporting import export_campaign
from ircbot.table.importing import import_campaign
from tests.support.table import GAMES


def fly(table):
    """Ann leaves her unit to the autopilot. Bo posts once a day, and each post ends a round."""
    table.say("<Ann> !auto on", "<Mara> !repair all", "<Mara> !mission start written; mod Wren +20 lasting; mod Bastion +20 lasting")  # fmt: skip
    while table.state.fighting:
        fight = table.fight
        foe = next((unit.name for unit in fight.units if unit.side and not unit.out), "")
        post = f"close {foe}; attack {foe} siege else shotgun else sword else pass"
        assert "Time is up" not in table.say("/wait 23h", f"<Bo> !{post if foe else 'pass'}")
        assert table.fight.over or table.fight.round > fight.round


def test_pilots_grow_and_machines_change_on_the_way_through_two_bots(new_table, tmp_path):
    table = new_table(seed=1)
    table.load(GAMES["mjmecha"].samples, GAMES["mjmecha"].missions)
    table.say("<Mara> !game mjmecha; clock 2d; rules salvage on; rules repairs paid")
    table.say("<Ann> !play Wren", "<Bo> !play Bastion")
    table.say("<Bo> !prefer hit core, cockpit; prefer auto")
    fly(table)
    fly(table)
    assert "MBP" in table.say("<Ann> !refit -chain whip, +rifle")
    export_campaign(table.store, "#mecha", file := tmp_path / "moved")
    table = new_table(seed=2)
    import_campaign(table.store, GAMES, file)
    table.restart()
    for _ in range(3):
        fly(table)
    assert table.state.campaign.missions_won[-1] == "The Last Account"
    assert table.sheet("Wren")["mbp"] == 185
    sheet = table.say("<Ann> !sheet")
    assert "Rifle" in sheet and "5 fights" in sheet
