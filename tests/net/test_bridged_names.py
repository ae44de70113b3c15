"""A name that only a line's text vouches for can play and build, and no more."""

from dataclasses import replace

import pytest

from ircbot.table.contents.state import decode_table
from tests.net.squads import texts_to
from tests.support.table import GAMES, load

BRIDGE = "*!b@relay"


@pytest.fixture
def link(make_link):
    link = make_link(relays=(BRIDGE,))

    def bridge(*lines):
        link.receive(*(f":bridge!b@relay PRIVMSG #mecha :{line}" for line in lines))
        return " ".join(texts_to("#mecha", link.wait(30)))

    def ask(nick, text):
        link.say(nick, text)
        return bridge()

    link.bridge, link.ask = bridge, ask
    return link


def configure(link, **settings):
    link.config = replace(link.config, **settings)
    link.start_afresh()
    link.come_online("Mara", "Op")
    link.receive(":s MODE #mecha +o Op")


def gms(link):
    people = decode_table(link.store.state("#mecha")[1]).gms
    return [link.store.nicks(people)[person] for person in people]


def test_it_cannot_take_the_chair_or_be_given_it(link):
    assert "cannot be the GM" in link.bridge("<Ann> !game mjmecha")
    link.ask("Mara", "!game mjmecha")
    for line in "!gm Ann/bridge", "!gm add Ann/bridge":
        assert "safe_relays" in link.ask("Mara", line)
    assert gms(link) == ["Mara"]


@pytest.mark.parametrize("lists", [{"relays": ()}, {}], ids=["moved", "in both"])
def test_an_admin_can_declare_a_bridge_safe_and_its_people_keep_their_seats(link, lists):
    link.ask("Mara", "!game mjmecha")
    link.bridge("<Ann> !play Kestrel")
    configure(link, safe_relays=(BRIDGE,), **lists)
    assert "leaves Kestrel" in link.bridge("<Ann> !leave")
    link.ask("Mara", "!gm Ann/bridge")
    assert "5 min" in link.bridge("<Ann> !clock 5m")


@pytest.mark.parametrize(
    "line", ["@draft/relaymsg=bridge :Ann/d!b@relay PRIVMSG #mecha :", ":Ann!ann@puppets PRIVMSG #mecha :"]
)  # fmt: skip
def test_a_name_that_the_server_vouches_for_can_be_the_gm(link, line):
    link.receive(f"{line}!game mjmecha", f"{line}!clock 5m")
    assert "5 min" in link.bridge()


@pytest.fixture(params=GAMES)
def once_the_gm(link, request):
    """Ann became the GM while her bridge was trusted, and has started a fight."""
    load(link.store, GAMES[request.param].samples)
    configure(link, safe_relays=(BRIDGE,))
    link.bridge(f"<Ann> !game {request.param}")
    hero, foe = {"mjmecha": ("Wren", "Swift"), "mechastellar": ("Lark", "Heron"), "pilz": ("Warden", "Adder"), "srw": ("Paladin", "Colossus")}[request.param]  # fmt: skip
    link.ask("Mara", f"!play {hero}")
    assert "Round 1" in link.bridge(f"<Ann> !fight {hero} vs {foe}")
    configure(link, safe_relays=())
    link.hero = hero
    return link


@pytest.mark.parametrize(
    "lines",
    [
        ("<Bob> hello", "<Ann> !gm Bob/bridge"),
        ("<Bob> hello", "<Ann> !gm Bob/bridge; roll d6 x> hello"),
        ("Command sent from Discord by Ann:", "!gm add Mara"),
        ("<Ann> !gm Mara", "<Ann> !undo", "<Ann> !end", "<Ann> !game pilz", "<Ann> !yield"),
        ("<Ann> !as {hero}: yield", "<Ann> !set {hero} hp 1", "<Ann> !delete {hero}"),
    ],
)
def test_a_stored_gm_behind_such_a_bridge_has_none_of_a_gms_powers(once_the_gm, lines):
    before = once_the_gm.store.state("#mecha")
    assert once_the_gm.bridge(*(line.format(hero=once_the_gm.hero) for line in lines))
    assert once_the_gm.store.state("#mecha") == before


@pytest.mark.parametrize("once_the_gm", ["mjmecha"], indirect=True)
def test_nor_can_she_change_a_players_machine(once_the_gm):
    assert "not yours" in once_the_gm.bridge("<Ann> !refit Wren: -whip")


def test_she_is_told_why_and_an_operator_can_name_another(once_the_gm):
    assert "could use your name" in once_the_gm.bridge("<Ann> !end")
    once_the_gm.ask("Op", "!gm Mara")
    assert gms(once_the_gm) == ["Mara"]


def test_it_builds_and_destroys_nothing(link):
    link.ask("Mara", "!game mjmecha; session start")
    link.bridge("<Ann> Hello.")
    assert "makes Ash" in link.bridge(
        "<Ann> !new Ash: random", "<Ann> !note The well", "<Ann> Hello."
    )
    before = link.store.state("#mecha")
    for line in "delete Ash", "notes remove 1", "stash drop rifle":
        assert "Ask the GM" in link.bridge(f"<Ann> !{line}"), line
    assert "!session forget Ann/bridge" in link.bridge("<Ann> !session forget me", "<Ann> No more.")
    assert (link.store.state("#mecha"), len(link.store.talk.of("#mecha", 1))) == (before, 1)
    link.ask("Mara", "!session forget Ann/bridge")
    assert link.store.talk.of("#mecha", 1) == []


@pytest.mark.parametrize(
    ("name", "nick"),
    [("Kit <3", "Kit_3"), (">_< Lou", "Lou"), (">_> Lou", "Lou"), ("<Lou>", "Lou"), ("Di -> Swift", "Di_-_Swift"), ("🔥", "🔥"), ("👩‍🚀 Jo", "👩‍🚀_Jo"), ("किरण", "किरण")],
)  # fmt: skip
def test_an_odd_name_is_heard_and_can_be_given_a_seat(link, name, nick):
    link.ask("Mara", "!game mjmecha")
    assert link.bridge(f"<{name}> !roll d1 > 0").startswith(f"{nick}/bridge rolls d1")
    link.ask("Mara", f"!seat Kestrel {nick}/bridge")
    assert "leaves Kestrel" in link.bridge(f"<{name}> !leave")


@pytest.mark.parametrize(
    "names", [("🔥", "🌊"), ("???", "!!!"), ("Kit <3", "Kit 3"), ("ann", "Ann")]
)
def test_two_names_are_told_apart(link, names):
    first, second, *again = (link.bridge(f"<{name}> !roll d1").split()[0] for name in names * 2)
    assert first.lower() != second.lower()
    assert again == [first, second]


def test_someone_with_a_seat_keeps_their_nick_over_a_restart(link):
    link.ask("Mara", "!game mjmecha")
    link.bridge("<Ann> !play Kestrel")
    configure(link)
    assert link.bridge("<ann> !roll d1").startswith("ann-")
    assert link.bridge("<Ann> !leave") == "Ann/bridge leaves Kestrel."


def test_a_wish_not_to_be_logged_outlasts_a_change_in_what_we_call_them(link):
    link.ask("Mara", "!game mjmecha; session start")
    assert "Kit_3-" in link.bridge("<Kit <3> hello", "<Kit 3> !session forget me")
    configure(link)
    link.bridge("<Kit 3> One.")
    link.bridge("<Kit 3> Two.")
    assert link.store.talk.of("#mecha", 1) == []
