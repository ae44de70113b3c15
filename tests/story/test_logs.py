"""A session's log reads like a story, holds no secret, and keeps people's text as text."""

import re
from html.parser import HTMLParser

import pytest
from click.testing import CliRunner

from ircbot.cli import main
from ircbot.story.formats import FORMATS
from ircbot.story.telling import story_of
from ircbot.table.contents.things import sessions_of
from ircbot.web.server import create_app
from tests.story import villains
from tests.support.table import GAMES

TRICKS = "<script>x</script> [url=http://e.example]a[/url] **b** _c_ `d` [e](f) # &amp; {who}"


def log(table, form="text", brief=False):
    session = sessions_of(table.store, "#mecha")[0]
    return FORMATS[form].render(story_of(table.store, GAMES, "#mecha", session, brief=brief))


@pytest.fixture
def evening(seated):
    seated.say("<Mara> !scene Too early.", "<Mara> !session start The Dam")
    seated.say("<Mara> /msg scene Rain.", "<Ann> Wet.", "<Mara> /msg say Ueda: Late.")
    seated.say("<Bo> /me shrugs.", "<Ann> !check charisma vs 9", "<Bo> !status", dice=[5])
    seated.say("<Mara> /msg ask all perception vs 5 secret", dice=[3, 4])
    seated.say("<Mara> /msg note Hush.", "<Bo> !note Mind the gate.", "<Mara> !scene Oops.")
    seated.say("<Mara> !undo", "<Mara> !fight Kestrel vs Brigand at medium", dice=[7, 4])
    seated.say("<Bo> /msg pass", "<Ann> Take this!", "<Ann> !attack rifle", dice=[3, 9, 7, 4])
    seated.say("<Mara> !amend 1: mod Brigand +1 evasion cover", "<Bo> !yield")
    seated.say("<Mara> !session end", "<Mara> !scene Too late.")
    return seated


def test_talk_actions_checks_and_both_versions_of_a_fight_come_in_order(evening):
    expected = [
        "Session 1, “The Dam”", "#mecha, 20", "[Scene] Rain.", "<Ann> Wet.", "[NPC] Ueda: “Late.”",
        "* Bo shrugs.", "Kestrel checks vs 9: [5] + charisma 7 = 12, success",
        "[Note by Bo] Mind the gate.", "== Fight: Kestrel vs Brigand ==", "Round 1",
        "Brigand will hold", "<Ann> Take this!", "#1 Kestrel's rifle misses Brigand, 15 v 21", "Round 2",
        "Mara amends the fight from just before #1.", "#1 Kestrel's rifle misses Brigand, 15 v 22",
        "Round 2", "Now: #1", "Brigand yields. Kestrel wins.",
    ]  # fmt: skip
    lines = [line.strip() for line in log(evening).splitlines() if line]
    assert [line[: len(start)] for line, start in zip(lines, expected, strict=False)] == expected
    assert len(lines) == len(expected)


def test_in_brief_a_fight_is_its_sides_and_its_outcome(evening):
    brief = log(evening, brief=True)
    assert "Round" not in brief
    for kept in ("Fight: Kestrel vs Brigand", "Take this!", "Kestrel wins.", "checks vs 9"):
        assert kept in brief


@pytest.mark.parametrize("form", FORMATS)
def test_a_log_holds_no_secret(sampled, game, form):
    table = sampled(game)
    table.load_text(villains.villain(game))
    villains.seat_players(table, game)
    table.say("<Mara> !session start", "<Mara> /msg gmnotes Tyrant: hush", "<Mara> /msg note hush")
    table.say("<Mara> /msg npc Hush", "<Mara> /msg as Hush check 2", "<Mara> /msg roll d6 hush")
    villains.call_fight(table, game)
    table.say("<Mara> /msg status Tyrant; sheet Tyrant; roll d6", "<Mara> !end")
    text = log(table, form).lower()
    assert "tyrant" in text
    for secret in ("hush", villains.UNUSED, villains.NOTES.lower()):
        assert secret not in text


@pytest.fixture
def tricky(seated):
    seated.say(f"<Mara> !session start {TRICKS[:80]}", f"<[b]_Cy_> {TRICKS}", f"<Cy> /me {TRICKS}")
    seated.say(*(f"<Mara> !{how} {TRICKS}" for how in ("scene", "say Ueda:", "note")))
    seated.say(f"<Ann> !roll d6 for {TRICKS}", dice=[1])
    return seated


def test_html_has_only_our_tags(tricky):
    tags, texts = set(), []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attrs):
            tags.add(tag)

        handle_data = staticmethod(texts.append)

    Reader().feed(log(tricky, "html"))
    assert tags == {"html", "head", "meta", "title", "style", "body", "h1", "p", "b", "i"}
    assert "".join(texts).count(TRICKS) == 6


def test_bbcode_has_only_our_tags(tricky):
    text = log(tricky, "bbcode")
    assert set(re.findall(r"\[/?([a-z]+)", text)) == {"b", "i", "u", "color"}
    assert text.count("[b]") == text.count("[/b]")
    assert text.replace("\u200b", "").count(TRICKS) == 6


def test_markdown_has_only_our_marks(tricky):
    text = log(tricky, "markdown")
    assert not re.search(r"[<`\[\]_&]|://", re.sub(r"\\.", "", text))
    assert re.sub(r"\\(.)", r"\1", text).count(TRICKS) == 6
    assert FORMATS["markdown"].escape("1. Go - now.") == "1\\. Go - now."


def test_the_gm_gets_an_address_in_private_and_can_revoke_it(evening):
    [told] = evening.lines("<Mara> !session log")
    assert told.startswith("-> Mara: ")
    path = re.search(r"/log/\w+", told)[0]
    evening.restart()
    assert path in evening.say("<Mara> !session log 1")
    with type(evening.store)(evening.path) as store:
        client = create_app(store, GAMES).test_client()
        page = client.get(path)
        assert page.text == log(evening, "html")
        assert "'unsafe-inline'" in page.headers["Content-Security-Policy"]
        forum = client.get(f"{path}?format=bbcode&brief")
        assert (forum.mimetype, forum.text) == ("text/plain", log(evening, "bbcode", brief=True))
        assert client.get(f"{path}?format=pdf").status_code == 404
        evening.say("<Mara> !session log off")
        assert "no log at this address" in client.get(path).text


def test_the_command_line_prints_the_same(evening, tmp_path):
    config = tmp_path / "config.ini"
    config.write_text(f"[bot]\ndatabase = {evening.path}\n")

    def run(*options):
        return CliRunner().invoke(main, ["--config", str(config), "log", "mecha", *options]).output

    assert run("--session", "1") == log(evening)
    assert run("--format", "markdown", "--brief") == log(evening, "markdown", brief=True)
    assert "has no session 2. Its last is 1." in run("--session", "2")
    assert "are for a fight's log" in run("--session", "1", "--private")
    assert run().count("#1 Kestrel's rifle misses") == 3
