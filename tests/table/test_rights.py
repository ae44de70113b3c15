"""What one person does must not cost another their work or their turn."""

import pytest

from tests.net.fake_link import FakeLink


@pytest.mark.parametrize("call", ["mission start Raid", "fight Wren vs 2 Grunt"])
def test_a_borrowed_pilots_refit_leaves_the_gms_forces_armed(sampled, call):
    table = sampled()
    table.say("<Ann> !play Wren", "<Mara> /msg mission new Raid: 2 Grunt")
    table.say("<Eve> !play Grunt; refit -Rifle; leave", f"<Mara> !{call}")
    assert "rifle" in table.say("<Ann> !status Grunt 1").lower()


@pytest.mark.parametrize("order", ["pass", "attack"])
def test_a_gm_whose_unit_is_out_spends_nobodys_turn(sampled, order):
    table = sampled("srw")
    table.say("<Mara> !play Tern", "<Ann> !play Merlin", "<Mara> !fight Tern, Merlin vs Dart at 3")
    table.say("<Mara> !remove Tern")
    assert "!as" in table.refused(f"<Mara> !{order}")
    assert "speaks for Merlin" in table.say("<Mara> !as Merlin: pass")


def test_an_amendment_does_not_play_out_a_fight_that_waits(sampled):
    table = sampled("srw")
    table.say("<Mara> !session start", "<Ann> !play Tern", "<Bo> !play Merlin")
    table.say("<Mara> !fight Tern, Merlin vs 2 Paladin at 4; mod Paladin -30 lasting")
    while table.fight.last_action_number < 2 or table.fight.units[table.question.unit].name != "Tern":  # fmt: skip
        table.say("<Mara> !pass")
    table.say("/wait 10m", "<Mara> !remove Tern", "<Bo> /msg auto on")
    waiting = table.fight.round
    assert "!playout" in table.say("<Mara> !amend 1: mod Merlin +1")
    assert (table.state.fighting, table.fight.round) == (True, waiting)
    table.say("<Mara> !playout")
    assert table.fight.over


@pytest.fixture
def link(tmp_path):
    link = FakeLink(tmp_path / "bot.db", send_interval=0)
    link.come_online("Mara", "Ann", "Eve")
    link.say("Mara", "!game mjmecha; link #dice; session start")
    link.wait(5)
    yield link
    link.store.close()


def said(link, nick, text, to="#mecha"):
    link.say(nick, text, to)
    return " ".join(link.wait(5))


def test_a_player_cannot_break_a_link_by_starting_a_game(link):
    assert "#mecha" in said(link, "Eve", "!game pilz", "#dice")
    assert "Kestrel" in said(link, "Eve", "!roster", "#dice")


@pytest.mark.parametrize("word", ["parts", "catalogue"])
def test_a_side_channel_takes_a_look_by_any_of_its_names(link, word):
    assert "Designs" in said(link, "Eve", f"!{word}", "#dice")


def talk_of(link):
    return [one.text for one in link.store.talk.of("#mecha", 1)]


def at(link, address, text):
    link.receive(f":{address} JOIN #mecha", f":{address} PRIVMSG #mecha :{text}")
    return " ".join(link.wait(15))


def test_forget_me_from_a_new_address_says_what_it_could_not_remove(link):
    at(link, "Cy!cy@home", "a regret")
    link.receive(":Cy!cy@home QUIT :bye")
    assert "1 line" in at(link, "Cy!cy@phone", "!session forget me")
    assert talk_of(link) == ["a regret"]
    said(link, "Mara", "!session forget Cy")
    assert talk_of(link) == []


def test_people_who_share_a_gateway_are_forgotten_and_remembered_apart(link):
    at(link, "Cy!web@gate", "Cy's first")
    at(link, "Di!web@gate", "Di's first")
    at(link, "Cy!web@gate", "!session forget me")
    at(link, "Di!web@gate", "!session remember me")
    at(link, "Cy!web@gate", "Cy's second")
    at(link, "Di!web@gate", "Di's second")
    assert talk_of(link) == ["Di's first", "Di's second"]


def test_talk_follows_a_change_of_nick(link):
    at(link, "Cy!cy@home", "a regret")
    link.receive(":Cy!cy@home NICK Cyd", ":Cyd!cy@home PRIVMSG #mecha :!session forget me")
    link.wait(15)
    assert talk_of(link) == []


def test_a_link_and_a_session_are_undone_in_a_running_bot(link):
    said(link, "Mara", "!undo")
    assert "Kestrel" not in said(link, "Eve", "!roster", "#dice")
    at(link, "Cy!cy@home", "not for the log")
    assert talk_of(link) == []


def test_the_gms_own_change_to_a_borrowed_sheet_reaches_the_copies(sampled):
    table = sampled()
    table.say("<Ann> !play Wren", "<Eve> !play Grunt; refit -Rifle; leave")
    table.say("<Mara> !refit Grunt: +Shotgun", "<Mara> !fight Wren vs 2 Grunt")
    armed = table.say("<Ann> !status Grunt 1").lower()
    assert "shotgun" in armed and "rifle" not in armed


def test_the_bot_does_not_read_its_own_revisions_back_as_news(link, monkeypatch):
    said(link, "Mara", "!note The well is dry")
    monkeypatch.setattr(link.store, "version", lambda: -1)  # As a commit from its own thread does.
    monkeypatch.setattr(link.store, "untold", lambda *_: pytest.fail("It read them back."))
    assert "The well is dry" in said(link, "Mara", "!notes")
