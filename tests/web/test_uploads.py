"""An upload changes what its author changed, and is a change like any other."""

import html
import json
import re
import tomllib

import pytest
import tomli_w

from ircbot.store import Store
from ircbot.store.moving.exporting import export_campaign
from ircbot.table.importing import import_campaign
from ircbot.web.server import create_app
from tests.net.fake_link import FakeLink
from tests.support.table import GAMES, NOW
from tests.table.test_leaks import FILE, heard

STATS = "body,reactions,perception,knowledge,psyche,charisma"
ASH = {"name": "Ash", **dict(zip(STATS.split(","), (9, 8, 7, 6, 6, 7), strict=True))}
OTHER_WREN = f"name,{STATS}\nWren,1,1,1,1,1,1"


@pytest.fixture
def prep(sampled):
    table = sampled()
    table.say("<Ann> !play Wren")
    page = re.search(r"8067(/\S+)", table.say("<Mara> !prep"))[1]
    with Store(table.path) as store:
        client = create_app(store, GAMES, now=lambda: NOW).test_client()
        table.upload = lambda text, **more: client.post(page, data={"text": text, **more})
        table.download = lambda: client.get(f"{page}/sheets").text
        yield table


def agreed(response):
    """The fields that the page's button for replacing would send."""
    return {
        "replace": html.unescape(re.search(r'name="replace" value="([^"]*)"', response.text)[1])
    }


def with_changes(text, name, **changes):
    document = tomllib.loads(text)
    next(one for one in document["pilot"] if one["name"] == name).update(changes)
    return tomli_w.dumps(document)


def test_it_asks_before_it_replaces_a_players_pilot_tells_the_table_and_is_one_undo(prep):
    prep.say("<Mara> !award Wren 10 mbp", "<Mara> !note The well is dry")
    grown = prep.sheet("Wren")
    asked = prep.upload(OTHER_WREN)
    assert "Ann" in asked.text and prep.sheet("Wren") == grown
    assert prep.upload(OTHER_WREN, **agreed(asked)).status_code == 200
    assert prep.sheet("Wren") == grown | dict.fromkeys(STATS.split(","), 1)
    assert "Mara changes Wren" in heard(prep, "<Bo> hello")
    prep.say("<Mara> !undo")
    assert prep.sheet("Wren") == grown
    assert "The well is dry" in prep.say("<Ann> !notes")


def test_the_downloaded_file_changes_nothing_by_itself(prep):
    downloaded = prep.download()
    prep.say("<Mara> !award Wren 10 mbp; hide Swift", "<Ann> !refit -buckler")
    before = prep.store.sheets(), prep.store.state("#mecha")
    assert prep.upload(downloaded).status_code == 200
    assert (prep.store.sheets(), prep.store.state("#mecha")) == before


def test_an_edit_to_the_downloaded_file_keeps_what_changed_since(prep):
    downloaded = prep.download()
    prep.say("<Mara> !award Wren 10 mbp")
    grown = prep.sheet("Wren")
    assert prep.upload(with_changes(downloaded, "Wren", notes="Left-handed.")).status_code == 200
    assert prep.sheet("Wren") == grown | {"notes": "Left-handed."}
    assert [one.key[-1] for one in prep.store.sheets() if one.key.channel] == ["wren"]


def test_an_edit_to_a_field_that_has_changed_since_is_asked_about(prep):
    edited = with_changes(prep.download(), "Wren", mbp=300)
    prep.say("<Mara> !award Wren 10 mbp")
    grown, asked = prep.sheet("Wren"), prep.upload(edited)
    assert prep.sheet("Wren") == grown
    prep.upload(edited, **agreed(asked))
    assert prep.sheet("Wren")["mbp"] == 300


def test_a_row_with_no_secret_column_reveals_nothing(prep):
    prep.upload(FILE)
    villain = prep.sheet("Viper")
    prep.upload(f"name,{STATS}\nViper,9,8,7,6,6,7")
    assert prep.sheet("Viper") == villain | {"body": 9}
    assert not heard(prep, "<Bo> hello")


@pytest.mark.parametrize("where", [(), ("--channel", "mecha"), ("--channel", "")])
def test_nor_does_it_from_the_command_line(cli, tmp_path, where):
    (tmp_path / "viper.toml").write_text(FILE)
    (tmp_path / "viper.csv").write_text(f"name,{STATS}\nViper,9,8,7,6,6,7")
    cli("load", "viper.toml", *where)
    cli("load", "viper.csv", *where)
    (viper,) = tomllib.loads(cli("export"))["pilot"]
    assert (viper["body"], viper["secret"], viper["gm_notes"]) == (9, True, "She is Wren's sister.")
    assert "Fang" not in cli("console", stdin="<Mara> !game mjmecha\n<Ann> !parts")


def test_a_load_into_a_channel_is_an_undo_step(cli, tmp_path):
    (tmp_path / "wren.csv").write_text(OTHER_WREN)
    cli("samples")
    cli("console", stdin="<Mara> !game mjmecha\n<Mara> !award Wren 10 mbp")
    before = cli("export")
    cli("load", "wren.csv", "--channel", "mecha")
    assert cli("export") != before
    cli("console", stdin="<Mara> !undo")
    assert cli("export") == before


def test_a_campaign_that_is_imported_beside_a_running_bot_is_played_at_once(sampled, tmp_path):
    old = sampled()
    old.say("<Ann> !play Wren", "<Mara> !session start", "<Mara> !fight Wren vs Grunt at short")
    export_campaign(old.store, "#mecha", file := tmp_path / "moved")
    link = FakeLink(tmp_path / "bot.db", send_interval=0)
    link.come_online("Bo")
    link.say("Bo", "!roll d6")
    with Store(link.store.path) as beside:
        import_campaign(beside, GAMES, file)
    link.receive(":Ann!ann@console JOIN #mecha", ":Ann!ann@console PRIVMSG #mecha :Here we go.")
    link.receive(":Ann!ann@console PRIVMSG #mecha :!attack whip")
    said = " ".join(link.wait(15))
    assert "#1" in said and "no game" not in said
    assert [one.text for one in link.store.talk.of("#mecha", 1)] == ["Here we go."]
    link.store.close()


def test_a_running_bot_tells_the_channel_of_a_load_once_with_no_line_to_prompt_it(cli, tmp_path):
    link = FakeLink(tmp_path / "mecha.db", send_interval=0)
    link.come_online("Mara")
    link.say("Mara", "!game mjmecha")
    link.wait(5)
    (tmp_path / "wren.csv").write_text(OTHER_WREN)
    cli("load", "wren.csv", "--channel", "mecha")
    link.receive("PING :s")
    told = link.wait(5)
    link.start_afresh()
    assert sum("makes Wren" in line for line in [*told, *link.come_online("Mara")]) == 1
    assert any("makes Wren" in line for line in told)
    link.store.close()


def test_a_co_gms_pilot_is_asked_about_too(prep):
    prep.say("<Mara> !gm add Ann")
    assert prep.upload(OTHER_WREN).status_code == 409


def test_it_names_the_sheets_that_stay_newer_than_the_file(prep):
    downloaded = prep.download()
    assert "download the sheets again" not in prep.upload(with_changes(downloaded, "Wren", charisma=4)).text  # fmt: skip
    assert "Wren changed here after the download" in prep.upload(downloaded).text


def told(response):
    status = response.text.partition('role="status">')[2].partition("</section>")[0]
    return [html.unescape(line) for line in re.findall("<p>(.*?)</p>", status)]


def test_one_changed_figure_is_one_line_that_says_what_changed(prep):
    was = prep.sheet("Swift")["body"]
    assert told(prep.upload(with_changes(prep.download(), "Swift", body=was - 1)))[0] == (
        f"Replaced mjmecha pilot Swift for #mecha (not secret): body from {was} to {was - 1}."
    )


def test_it_says_what_is_secret_and_what_no_longer_is(prep):
    assert [line.endswith("(secret).") for line in told(prep.upload(FILE)) if "Stored" in line] == [True] * 3  # fmt: skip
    (line, *_) = told(prep.upload(with_changes(prep.download(), "Viper", secret=False)))
    assert "(no longer secret): secret from yes to no" in line


def test_a_question_says_all_that_a_yes_would_change(prep):
    swift = prep.sheet("Swift")
    question, *changes = told(prep.upload(f"{OTHER_WREN}\nSwift,1,1,1,1,1,1"))
    assert ("Wren" in question, "Swift" in question, prep.sheet("Swift")) == (True, False, swift)
    assert [line.split()[4] for line in changes if "charisma from" in line] == ["Wren", "Swift"]


def test_a_load_that_changes_nothing_or_is_for_another_game_says_so(prep):
    assert "Nothing has changed" in prep.upload(prep.download()).text
    response = prep.upload('game = "mechastellar"\n[[unit]]\nname = "Nova"')
    assert "MechaStellar, which is not being played" in response.text
    assert "<h2>Loaded" in response.text


@pytest.mark.parametrize("marked", [True, False])
def test_its_own_download_loads_after_the_budget_is_lowered(prep, marked):
    prep.say("<Mara> !rules mbp 80")
    text = with_changes(prep.download(), "Swift", notes="Left-handed.")
    response = prep.upload(text if marked else re.sub("downloaded = .*", "", text))
    assert response.status_code == 200
    assert sum("Replaced" in line for line in told(response)) == 1
    assert prep.sheet("Swift")["notes"] == "Left-handed."


@pytest.mark.parametrize(
    "text",
    [
        f"Name,{STATS}\r\nAsh,9,8,7,6,6,7\r\n".replace(",", "\t"),
        f"sep=,\nWeek 2 [draft]\n\nname,{STATS},notes\nAsh,9,8,7,6,6,7,luck = 2\n".replace(
            ",", ";"
        ),
        json.dumps({"pilot": [ASH]}, indent=1),
        "\ufeff# Week 2, name, notes\n" + tomli_w.dumps({"pilot": [ASH]}),
    ],
)
def test_what_is_pasted_is_read_by_its_look(prep, text):
    assert prep.upload(text).status_code == 200
    assert prep.sheet("Ash")["body"] == 9
