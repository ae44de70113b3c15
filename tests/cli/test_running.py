from importlib.resources import files
from pathlib import Path

import pytest

from ircbot.config import Config, read_config
from tests.support.irc import ircbot
from tests.support.table import DUEL

START = "<Mara> !game mjmecha\n<Ann> !play Kestrel\n<Bo> !play Brigand\n<Mara> !fight Kestrel vs Brigand\n"


def test_init_writes_the_defaults_and_never_overwrites(cli):
    cli("init")
    assert read_config(Path("config.ini")) == Config()
    assert "already exists" in cli("init", fails=True)


def test_the_checkouts_config_is_the_one_that_init_writes():
    assert (Path(__file__).parents[2] / "config.ini").read_text() == (
        files("ircbot") / "config.ini"
    ).read_text()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[irc]\nprot = 1", 'no key "prot". Did you mean port?'),
        ("[irc]\nprefix = .", "belongs under [bot]"),
        ("[irk]", "Did you mean irc?"),
        ("[irc]\nport = 99999", "port: Give a number from 1 to 65535"),
        ("[irc]\ntls = maybe", "yes or no"),
        ("[irc]\nchannels = mecha", "not a channel's name"),
        ("[irc]\naccount = me", "needs a password"),
        ("[irc]\npassword hunter2", "Line 2 is not of the form"),
        ("[bot]\nplugins = mjmeca", "Did you mean mjmecha?"),
        ("[bot]\ndatabase = no/such/folder.db", "cannot be opened"),
    ],
)
def test_a_bad_config_names_its_cause(cli, text, message):
    Path("config.ini").write_text(text)
    error = cli("list", fails=True)
    assert message in error
    assert "hunter2" not in error


def test_a_config_as_people_save_it_with_paths_relative_to_it(tmp_path):
    path = tmp_path / "bot.ini"
    path.write_bytes(
        "\ufeff[IRC]\r\n  Channels = #A key, #b #c\r\n    password = 100%\r\n".encode()
    )
    config = read_config(path)
    assert (config.channels, config.password) == ({"#a": "key", "#b": "", "#c": ""}, "100%")
    assert config.database == tmp_path / "mecha.db"


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("[bot]\nadmins = mara #the GM", "admins", ("mara",)),
        ("[bot]\nadmins = ; none yet", "admins", ()),
        ('[bot]\nprefix = "."  ; not !', "prefix", "."),
        ("[bot]\nprefix = #", "prefix", "#"),
        ("[irc]\nchannels = '#a #b' # ours", "channels", {"#a": "", "#b": ""}),
        ('[irc]\npassword = "a # b"', "password", '"a # b"'),
    ],
)
def test_comments_and_quotes_are_no_part_of_a_value_but_for_a_password(tmp_path, line, key, value):
    (path := tmp_path / "bot.ini").write_text(line)
    assert getattr(read_config(path), key) == value


def test_the_console_keeps_people_and_fights_from_run_to_run(cli):
    cli("load", DUEL)
    cli("console", "--dice", "7,4,9", stdin=START)
    assert "left over: 9" in cli.stderr
    assert "run out" in cli("console", "--dice", "", stdin="<Bo> !pass\n<Ann> !pass\n")
    assert (
        cli("console", stdin="nonsense\n<bo> !yield\n")
        == "Brigand (bo) yields. Won-lost: Kestrel 1-0, Brigand 0-1. Kestrel wins.\n"
    )
    assert "Line 1 is skipped" in cli.stderr


def test_one_seed_gives_one_result(cli):
    rolls = [cli("console", "--seed", seed, stdin="<Ann> !roll 9d100") for seed in (1, 1, 2)]
    assert rolls[0] == rolls[1] != rolls[2]


def test_log_prints_a_fight_without_what_was_private_or_undone(cli):
    cli("load", DUEL)
    assert "No fight" in cli("log", fails=True)
    play = "<Ann> /msg !attack aim 3\n<Ann> !gmroll d20 sneak\n<Ann> !yield\n<Mara> !undo\n<Bo> !yield\n"
    cli("console", "--dice", "7,4,13", stdin=START + play)
    log = cli("log", "#mecha")
    assert "Round 1" in log
    assert log.endswith(
        "<Bo> !yield\nBrigand yields. Won-lost: Kestrel 1-0, Brigand 0-1. Kestrel wins.\n"
    )
    assert not any(secret in log for secret in ("aim 3", "= 13", "Brigand wins"))
    assert "= 13" in cli("log", "--private")


def test_a_backup_taken_while_the_store_is_open_is_whole(cli, asked):
    Path("config.ini").write_text(f"[bot]\ndatabase = {asked.path}")
    assert "the store itself" in cli("backup", asked.path, fails=True)
    cli("backup", "copy.db")
    Path("config.ini").write_text("[bot]\ndatabase = copy.db")
    assert "Where does it land" in cli("console", stdin="<Ann> !status")


def test_the_demo_plays_its_own_suggestions_and_ends_with_its_input(tmp_path):
    welcome = ircbot("demo", "--port", 0, input="", cwd=tmp_path).stdout
    typed = "".join(f"{line.strip()}\n" for line in welcome.splitlines() if line.startswith("  !"))
    run = ircbot("demo", "--port", 0, input=f"hello\n{typed}!roll 42\n!board\n", cwd=tmp_path)
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.index("Mission: First Water.") < run.stdout.index("Round 1")
    assert run.stdout.count("only lines that start with !") == 1
    assert "= 42\n" in run.stdout
    assert "http://127.0.0.1:" in run.stdout
    assert list(tmp_path.iterdir()) == []


def test_dice_and_one_game_have_all_of_the_tables_commands(cli, tmp_path):
    (tmp_path / "config.ini").write_text("[bot]\nplugins = rolls, mjmecha\n")
    cli("samples")
    lines = "<Mara> !roll d1\n<Mara> !game mjmecha\n<Ann> !play Wren\n<Mara> !mission start\n<Mara> !game srw"
    said = cli("console", stdin=lines)
    assert all(words in said for words in ("= 1", "First Water", 'no game "srw"'))
