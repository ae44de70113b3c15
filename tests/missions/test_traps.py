"""No slip, and no line that the bot itself suggests, costs a turn or a mission."""

import msgspec

from ircbot.table.contents.state import decode_table


def test_the_autopilot_has_a_players_unit_for_one_fight(briefed, cast):
    table = briefed({"side": "foes", "units": cast.foe})
    table.say("<Ann> !auto on", "<Mara> !mission start")
    assert table.state.player_of(table.unit(cast.hero)) is None
    table.say("<Mara> !end; repair all", "<Mara> !mission start")
    assert table.state.player_of(table.unit(cast.hero))


def test_an_autopilot_that_an_earlier_release_left_on_is_off():
    campaign = {"seats": {"wren": {"person": "ann", "autopilot": True}}}
    fight = {"number": 1, "running": False, "machines": [], "body": {"units": [{"name": "Wren"}]}}
    stored = msgspec.json.encode([2, {"game": "g", "campaigns": {"g": campaign}, "fight": fight}])
    assert decode_table(stored).campaign.seat("Wren").autopilot is None


def test_the_line_that_the_bot_suggests_works_after_a_clean_win(briefed, cast):
    table = briefed({"side": "foes", "units": cast.foe})
    table.say("<Mara> !rules repairs paid", "<Mara> !repair all; mission start")
    assert table.state.fighting
