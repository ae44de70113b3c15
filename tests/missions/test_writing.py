"""A GM writes a mission in chat."""

import msgspec
import pytest

from ircbot.sheets.collection import Collection
from tests.missions.arena import mission
from tests.support.table import GAMES


def test_a_mission_is_written_in_private_and_played(sampled, game, cast):
    table = sampled(game)
    table.say(f"<Ann> !play {cast.hero}", f"<Mara> !auto {cast.foe} off")
    said = table.lines(
        f"<Mara> /msg mission new New Dawn: 2 {cast.foe} scales",
        f"<Mara> /msg mission force new dawn: {cast.ward} for allies when round 2 say Wait; for me, at last!",
        "<Mara> /msg mission set New Dawn: briefing Go on; it is late.",
        f"<Mara> /msg mission set New Dawn: win Round 4, {cast.foe}s out",
        f"<Mara> /msg mission set New Dawn: lose {cast.ward[:4]} is out",
    )
    assert all(line.startswith("-> Mara: ") for line in said)
    assert written(table, "New Dawn") == {
        "name": "New Dawn",
        "secret": True,
        "briefing": "Go on; it is late.",
        "win": ["round 4", f"{cast.foe} out"],
        "lose": [f"{cast.ward} out"],
        "force": [
            {"side": "foes", "units": f"2 {cast.foe}", "scales": True},
            {
                "side": "allies",
                "units": cast.ward,
                "when": "round 2",
                "say": "Wait; for me, at last!",
            },
        ],
    }
    assert "No mission is stored" in table.say("<Ann> !missions")
    assert "Force 2" in table.say("<Mara> /msg mission New Dawn")
    assert table.say("<Mara> /msg mission start New Dawn written").startswith("Mission: New Dawn.")
    assert "Go on; it is late." in table.say("<Ann> !mission")


def written(table, name="Raid"):
    """As a file would have it."""
    collection = Collection(table.store, GAMES)
    return msgspec.to_builtins(collection.as_written(*collection.find(name)).sheet)


@pytest.fixture
def drafted(sampled):
    table = sampled("mechastellar")
    table.say("<Mara> /msg mission new Raid: 2 Levy")
    return table


@pytest.mark.parametrize(
    ("force", "fields"),
    [
        ("Levy, Heron at C4", {"side": "foes", "units": "Levy, Heron", "at": "C4"}),
        ("Levy at C4, Heron at D5", {"side": "foes", "units": "Levy at C4, Heron at D5"}),
        ("Levy for pirates at C4", {"side": "pirates", "units": "Levy", "at": "C4"}),
        ("Levy at C4 for allies", {"side": "allies", "units": "Levy", "at": "C4"}),
        ("Levy scales when hold c4 to d5 for 2 rounds", {"side": "foes", "units": "Levy", "when": "hold C4-D5 for 2 rounds", "scales": True}),
        ("when gm say It scales.", {"when": "gm", "say": "It scales."}),
    ],
)  # fmt: skip
def test_a_force_is_read_from_a_line(drafted, force, fields):
    drafted.say(f"<Mara> /msg mission force Raid: {force}")
    assert written(drafted)["force"][1] == fields


def test_a_force_is_changed_and_dropped_and_a_field_is_cleared(drafted):
    drafted.say("<Mara> /msg mission force Raid: Heron; mission set Raid: win round 3")
    drafted.say("<Mara> /msg mission force Raid: change 2 to 3 Anvil; mission force Raid: drop 1")
    drafted.say("<Mara> /msg mission set Raid: win none")
    assert written(drafted) == {"name": "Raid", "secret": True, "force": [{"side": "foes", "units": "3 Anvil"}]}  # fmt: skip


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("new Raid: Heron", "There is a mission Raid already"),
        ("new Sortie", "a colon"),
        ("force Raid: drop 1", "A mission needs a force of foes"),
        ("force Raid: drop 2", "The limits for the force are 1 and 1"),
        ("force Raid: scales", "A force has units"),
        ("force Raid: Heron at Z99", "force 2, at:"),
        ("set Raid: colour red", "The fields are briefing, at"),
        ("set Raid: win", 'Give a value for win, or "none"'),
        ("set Rad: win gm", "Did you mean Raid?"),
    ],
)
def test_a_slip_is_refused_in_private_even_in_the_channel(drafted, line, told):
    said = drafted.refused(f"<Mara> !mission {line}")
    assert said.startswith("-> Mara: ") or "Usage" in said
    assert told in said


def test_a_player_writes_no_mission(drafted):
    assert "Only the GM" in drafted.refused("<Ann> /msg mission new Mine: Levy")


def test_a_player_who_takes_a_secret_foes_name_does_not_replace_the_foe(sampled):
    table = sampled("mechastellar")
    table.say("<Mara> /msg new Ogre: 9, heavy")
    table.say("<Mara> /msg mission new Raid: Levy, 2 Ogre at C4, Heron")
    table.say(
        "<Mara> /msg mission force Raid: Levy when 1 Ogre hurt; mission set Raid: win Ogre out"
    )
    table.say("<Bo> !new Ogre: 1, light")
    raid = written(table)
    assert raid["force"][0]["units"] == "Levy, 2 Secret Ogre at C4, Heron"
    assert (raid["force"][1]["when"], raid["win"]) == ("1 Secret Ogre hurt", ["Secret Ogre out"])


def test_revealing_a_mission_reveals_none_of_its_foes(sampled):
    table = sampled()
    table.say("<Mara> /msg hide Cipher")
    table.load_text(mission("mjmecha", {"side": "foes", "units": "Cipher"}, secret=True))
    table.say("<Mara> !reveal Cold Harbour")
    assert "Cold Harbour" in table.say("<Ann> !missions")
    assert "Cipher" not in table.say("<Ann> !roster")
    assert "There is no sheet" in table.say("<Ann> !sheet Hemlock")


def test_preparing_takes_a_line_for_each_step_and_repeats_nothing(sampled, game, cast):
    table = sampled(game)
    for line in (
        f"copy {cast.foe} as Baron",
        "edit Baron: actions 2",
        "mission new Raid: Baron say A wreck stirs.",
        "mission set Raid: briefing Last until dawn.",
        f"mission force Raid: 2 {cast.foe} when round 3",
        "mission set Raid: win Baron out",
        "mission force Raid: drop 2",
    ):
        (said,) = table.lines(f"<Mara> /msg {line}")
        assert "dawn" not in said and ("stirs" in said) == ("stirs" in line)


def test_next_may_name_a_mission_that_is_written_later(sampled, cast):
    table = sampled()
    table.say("<Ann> !join", "<Mara> /msg mission new Raid: Grunt")
    assert "not written yet" in table.say("<Mara> /msg mission set Raid: next the dawn")
    table.say(
        "<Mara> !mission start Raid",
        "<Mara> !end Wren wins",
        "<Mara> /msg mission new The Dawn: Grunt",
    )
    assert "Raid (won, secret) and The Dawn (next, secret)" in table.say("<Mara> /msg missions")


def test_a_file_whose_next_mission_is_missing_loads_with_a_word_on_that(cli, tmp_path):
    cli("samples")
    text = mission("mjmecha", {"side": "foes", "units": "Grunt"}, next="Dead Pmups")
    (tmp_path / "one.toml").write_text(text, encoding="utf-8")
    assert "not written yet. Did you mean Dead Pumps?" in cli("load", "one.toml")


def test_a_goal_goes_with_the_force_that_it_was_about(sampled):
    table = sampled()
    table.say(
        "<Ann> !join",
        "<Mara> /msg mission new Raid: Picket",
        "<Mara> /msg mission set Raid: win Picket out, round 9",
    )
    assert "Picket out" in table.say("<Mara> /msg mission force Raid: change 1 to Grunt")
    assert "To win: the end of round 8" in table.say("<Mara> !mission start Raid")
