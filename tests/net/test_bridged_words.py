"""Replies, edits and Markdown, in the form that each bridge gives them."""

import pytest

from ircbot.net.own_words import own_words, with_stars
from tests.net.squads import texts_to

ITALIC, BOLD, RESET = "\x1d", "\x02", "\x0f"


@pytest.fixture
def link(make_link):
    link = make_link(relays=("*!b@relay",))

    def bridge(*lines, by="bridge!b@relay"):
        link.receive(*(f":{by} PRIVMSG #mecha :{line}" for line in lines))
        return " ".join(texts_to("#mecha", link.wait(30)))

    link.bridge = bridge
    link.say("Mara", "!game mjmecha; inline on")
    link.wait(30)
    return link


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("[Re Bot: Round 1…] !close", "!close"),
        ("[Re Bot: Ann rolls [5,3…] !roll 2d6 [heat] +1", "!roll 2d6 [heat] +1"),
        ("[Re Bot: [Die 3] Ann] I try [[d6]] :]", "I try [[d6]] :]"),
        ("[Re Bob: x] !yield] nice", "nice"),
        ("[Re Bob: …] !yield…] nice", "nice"),
        ("[Topic Re Bot: Round 1…] 1", "1"),
        ("[Topic: Hangar] !close", "!close"),
        ("1 (re @bot: Where? 1 core (armour 3), 2 head)", "1"),
        ("nice (re @Bob: !roll d6; yield [[d4]] <clipped message>", "nice"),
        ('<MechaBot> "Where does it land? 1 core..." <- 1', "1"),
        ('<Bob> "x" <- !yield" <- nice', "nice"),
        ("[Red team] go", "[Red team] go"),
    ],
)
def test_a_reply_is_its_own_words(line, words):
    assert own_words(line, "!", is_relayed=True) == (words, False)


@pytest.mark.parametrize(
    ("by", "line"),
    [
        ("bridge!b@relay", "<Ann> [Re Bot: Round 1…] {}"),
        ("bridge!b@relay", "[telegram] <Ann> {} (re @bot: Round 1. [[d4]]; yield)"),
        ("bridge!b@relay", "<Ann> MechaBot: {}"),
        ("Ann/d!b@relay", "{} (re @bot: Round 1)"),
        ("Ann[m]!ann@matrix", '<MechaBot> "Round 1. [[d4]]..." <- {}'),
    ],
)
def test_orders_and_answers_are_taken_from_replies(link, by, line):
    link.bridge(line.format("!play Kestrel"), by=by)
    link.say("Mara", "!fight Kestrel vs Brigand at medium; mod Kestrel +50 lasting")
    link.wait(30)
    link.bridge(line.format("!prefer ask"), by=by)
    assert "Where does it land" in link.bridge(line.format("!attack rifle"), by=by)
    said = link.bridge(line.format("1"), by=by)
    assert said
    assert "d4" not in said


def test_a_command_after_discord_ircs_prelude_is_that_persons(link):
    link.bridge("<Bob> !play Kestrel")
    prelude = "Command sent from Discord by Bob:"
    assert link.bridge(prelude, "!roll 2d6").startswith("Bob/bridge rolls 2d6")
    assert link.bridge(prelude, "!leave", "!roll d6") == "Bob/bridge leaves Kestrel."
    assert link.bridge(prelude, "<Cy> hello", "!roll d6") == ""


@pytest.mark.parametrize(
    ("by", "line"),
    [
        ("bridge!b@relay", "<Ann> !roll d20+2 (edited)"),
        ("bridge!b@relay", "<Ann> I try [[d20]] (edited)"),
        ("bridge!b@relay", "<Ann> !roll d20 (edited) (re @Bob: go)"),
        ("bridge!b@relay", "<Ann> * !roll d20"),
        ("Ann!ann@puppets", "[edit] !roll d20"),
    ],
)
def test_an_edit_is_not_run_and_its_speaker_is_told(link, by, line):
    assert "edited line is NOT run" in (said := link.bridge(line, by=by))
    assert "rolls" not in said


def test_edited_talk_and_an_irc_users_own_words_are_left_alone(link):
    assert link.bridge("<Ann> Hello (edited)") == ""
    assert "Bo rolls d20" in link.bridge("!roll d20 (edited)", by="Bo!Bo@h")


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        (f"2d6{ITALIC}10+1d4{ITALIC}2", "2d6*10+1d4*2"),
        (f"2d6{ITALIC}10+1d4{RESET}2", "2d6*10+1d4*2"),
        (f"2d6 {ITALIC} 10 + 1d4 {RESET} 2", "2d6 * 10 + 1d4 * 2"),
        (f"(d6+1){ITALIC}2+d4{ITALIC}d4*3", "(d6+1)*2+d4*d4*3"),
        (f"d6{ITALIC}2+d6{ITALIC}2{ITALIC}3{ITALIC}4", "d6*2+d6*2*3*4"),
        (f"d6{BOLD}2+d6{BOLD}2", "d6**2+d6**2"),
        (r"2d6\*10", "2d6*10"),
    ],
)
def test_stars_that_markdown_ate_are_put_back(sent, typed):
    assert with_stars(sent) == typed


@pytest.mark.parametrize(
    "line",
    [f"!roll {ITALIC}2d6{RESET}", f"!roll 2d6 {BOLD}fire{BOLD} (sword)", f"!{BOLD}roll{BOLD} 2d6"],
)
def test_emphasis_stays_emphasis(line):
    assert with_stars(line) == line


@pytest.mark.parametrize("dice", [f"2d1{ITALIC}10+1d1{ITALIC}2", r"2d1\*10+1d1\*2"])
def test_the_dice_are_rolled_as_typed_and_shown_with_no_star(link, dice):
    said = link.bridge(f"<\x0304Ann{RESET}> !roll {dice}")
    assert said.replace("\N{MULTIPLICATION SIGN}", "x").endswith(
        "2d1x10+1d1x2: [1,1]x10+[1]x2 = 22"
    )
    assert "*" not in link.bridge(f"<Ann> !odds {dice}")


def test_what_another_markdown_makes_of_stars_is_refused(link):
    assert "cannot read" in link.bridge("<Ann> !roll 2d6_10+1d4_2")
