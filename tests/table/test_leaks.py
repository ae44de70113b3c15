"""Ways in which a secret once reached the table."""

import pytest

from ircbot.web.report import render_report
from tests.story.villains import heard_by_players
from tests.support.table import GAMES

VIPER = "new Viper: Classic, Urchin, Otaku, Advanced, Civilian, Noble"
FILE = """
game = "mjmecha"
[[pilot]]
name = "Viper"
secret = true
gm_notes = "She is Wren's sister."
mecha = "Fang"
body = 7
reactions = 8
perception = 7
knowledge = 6
psyche = 6
charisma = 7
[[mecha]]
name = "Fang"
parts = ["Medium core", "Standard arm", "Standard legs", "Stinger"]
[[part]]
name = "Stinger"
type = "weapon"
mbp = 7
handheld = true
weapon = { kind = "ranged", penetration = 6, ranges = ["short"] }
"""


def heard(table, *lines):
    return " ".join(heard_by_players(table.lines(*lines)))


def test_a_secret_mission_that_comes_next_is_not_briefed(sampled):
    table = sampled()
    table.say("<Ann> !play Wren", "<Mara> /msg mission new Ambush: Grunt")
    table.say("<Mara> /msg mission set Ambush: briefing The bridge is mined.")
    table.say("<Mara> /msg mission new Raid: Grunt; mission set Raid: next Ambush; reveal Raid")
    table.say("<Mara> !mission start Raid", "<Mara> !end Wren wins")
    said = heard(table, "<Ann> !mission", "<Ann> /msg mission", "<Ann> !missions", "<Mara> !mission")  # fmt: skip
    assert "mined" not in said and "Ambush" not in said
    assert "mined" in table.say("<Mara> !mission")


def test_a_secret_fighters_counter_is_secret_until_she_is_revealed(sampled):
    table = sampled()
    table.say(f"<Mara> /msg {VIPER}")
    assert not heard(table, "<Mara> /msg count Viper heat 3")
    assert "Viper" not in heard(table, "<Ann> !count", "<Mara> !count")
    table.say("<Mara> !reveal Viper")
    assert "heat 3" in table.say("<Ann> !count")


def test_a_random_table_that_is_made_in_private_is_secret(sampled):
    table = sampled()
    before = heard(table, "<Ann> !table", "<Ann> !table traitor")
    table.say("<Mara> /msg table traitor: Ueda, Ueda")
    assert heard(table, "<Ann> !table", "<Ann> !table traitor") == before
    assert not heard(table, "<Mara> !table traitor")
    table.say("<Mara> !reveal traitor")
    assert "Ueda" in table.say("<Ann> !table traitor")


def test_a_part_that_only_a_secret_machine_uses_is_secret(sampled):
    table = sampled()
    table.load_text(FILE)
    assert "Stinger" not in heard(table, "<Ann> !parts weapon", "<Ann> !parts sting")
    table.say("<Mara> !delete Viper")
    assert "Stinger" not in heard(table, "<Ann> !parts weapon", "<Ann> !parts sting")


def test_a_player_who_takes_a_secrets_name_gets_none_of_its_past(sampled):
    table = sampled()
    table.say(f"<Mara> /msg {VIPER}", "<Mara> /msg award Viper 10 mbp, for poisoning the well")
    table.say("<Mara> /msg count Viper venom 3")
    said = heard(table, "<Ann> !new Viper: random", "<Ann> !sheet", "<Ann> !recap", "<Ann> !count")
    assert "poisoning" not in said and "venom" not in said
    kept = table.say("<Mara> /msg sheet Secret Viper; count")
    assert "poisoning" in kept and "venom" in kept


def test_a_plain_load_keeps_a_villain_from_other_channels(cli, tmp_path):
    (tmp_path / "viper.toml").write_text(FILE)
    cli("samples")
    said = cli("load", "viper.toml")
    assert "#mecha" in said and "--channel ''" in said
    (tmp_path / "second.ini").write_text("[irc]\nchannels = #dice\n")
    lines = "<Eve> !game mjmecha\n<Eve> /msg sheet Viper\n<Eve> /msg sheet Fang; parts weapon"
    there = cli("--config", "second.ini", "console", stdin=f"{lines}\n<Eve> /msg sheet Gaffhand")
    assert "sister" not in there and "Stinger" not in there
    assert "It is secret" in there, "the samples' foes are every GM's"
    assert "sister" in cli("console", stdin="<Mara> !game mjmecha\n<Mara> /msg sheet Viper")


def test_where_secrets_wait_only_an_operator_takes_the_chair(cli, tmp_path):
    (tmp_path / "viper.toml").write_text(FILE)
    cli("load", "viper.toml", "--channel", "mecha")
    said = cli(
        "console", stdin="<@Mara> hello\n<Eve> !game pilz\n<Mara> !game mjmecha"
    ).splitlines()
    assert said[0].startswith("Eve: ") and "operator" in said[0]
    assert "Mara as GM" in said[1]


def test_no_record_quotes_a_line_that_was_undone(sampled):
    table = sampled()
    table.say("<Ann> !play Wren", "<Mara> !fight Wren vs Grunt")
    table.say("<Mara> !scene Ueda is the traitor.", "<Mara> !undo", "<Mara> !end")
    report = render_report(table.store, GAMES, table.store.history("#mecha", 1))
    assert "traitor" not in report + table.say("<Ann> !log")


@pytest.mark.parametrize(
    ("more", "hidden"),
    [
        ('[[mission]]\nname = "Ambush"\n[[mission.force]]\nside = "foes"\nunits = "Viper"', "Viper"),
        ('[[npc]]\nname = "Ueda"\ngm_notes = "He is the mole."', "mole"),
    ],
)  # fmt: skip
def test_a_plain_load_keeps_from_the_library_what_would_give_a_secret_away(cli, tmp_path, more, hidden):  # fmt: skip
    (tmp_path / "viper.toml").write_text(f"{FILE}\n{more}")
    cli("load", "viper.toml")
    assert hidden not in cli("export", "--channel", "dice")
    assert hidden in cli("export", "--channel", "mecha")


@pytest.mark.parametrize("channel", ["", "mecha"])
def test_removing_a_villain_does_not_reveal_her_machine(cli, tmp_path, channel):
    (tmp_path / "viper.toml").write_text(FILE)
    cli("load", "viper.toml", "--channel", channel)
    cli("remove", "Viper")
    said = cli("console", stdin="<Mara> !game mjmecha\n<Ann> !parts\n<Ann> !parts weapon")
    assert "Fang" not in said and "Stinger" not in said
    cli("remove", "Stinger", "Fang", "Fang")
    assert "Fang" not in cli("export")


def test_a_counter_that_the_gm_starts_in_private_on_a_players_unit_is_secret(sampled):
    table = sampled()
    table.say("<Ann> !play Wren")
    assert not heard(table, "<Mara> /msg count Wren infection 2", "<Mara> /msg count Wren infection +1")  # fmt: skip
    assert "infection" not in heard(table, "<Ann> !count", "<Ann> /msg count")
    table.say("<Mara> !reveal Wren infection")
    assert "infection 3" in table.say("<Ann> !count")


def at_the_table(cli, nick, line):
    return cli("console", stdin=f"<Mara> !game mjmecha\n<{nick}> /msg {line}")


def test_a_plain_load_reveals_a_villain_where_she_was_secret(cli, tmp_path):
    (file := tmp_path / "viper.toml").write_text(FILE)
    cli("load", file)
    file.write_text(FILE.replace("secret = true", "secret = false").replace("body = 7", "body = 3"))
    cli("load", file)
    said = at_the_table(cli, "Ann", "sheet Viper")
    assert "Body 3" in said and "sister" not in said


def test_a_plain_load_reaches_the_copy_that_holds_the_notes_and_names_one_that_it_does_not(cli, tmp_path):  # fmt: skip
    def load(body, more=""):
        stats = "reactions = 7\nperception = 7\nknowledge = 7\npsyche = 7\ncharisma = 7"
        (tmp_path / "ash.toml").write_text(f'game = "mjmecha"\n[[pilot]]\nname = "Ash"\nbody = {body}\n{stats}\n{more}')  # fmt: skip
        return cli("load", "ash.toml"), at_the_table(cli, "Mara", "sheet Ash; gmnotes Ash")

    load(3, 'gm_notes = "a traitor"')
    _, sheet = load(4)
    assert "Body 4" in sheet and "traitor" in sheet
    _, sheet = load(5, 'gm_notes = ""')
    assert "Body 5" in sheet and "traitor" not in sheet
    at_the_table(cli, "Mara", "set Ash body 9")
    said, sheet = load(6)
    assert "#mecha keeps its own Ash" in said and "Body 9" in sheet
