"""Sessions, talk, notes and the recap."""

import sqlite3
from contextlib import closing

import pytest

from ircbot.table.contents.things import sessions_of
from ircbot.table.log import talk
from ircbot.table.operations import journal
from tests.net.fake_link import FakeLink
from tests.story import villains


def stored_talk(table, number=1):
    return [(one.nick, one.text) for one in table.store.talk.of("#mecha", number)]


@pytest.fixture
def in_session(seated):
    seated.say("<Mara> !session start The Dam")
    return seated


def test_talk_is_stored_only_between_an_announced_start_and_end(seated):
    seated.say("<Ann> too early")
    assert "talk here is stored" in seated.say("<Mara> /msg session start").partition("->")[0]
    assert seated.lines("<Ann> Hello.", "<Cy> /me waves.", "<Ann> /msg just between us") == []
    seated.restart()
    seated.say("<Bo> Still here.", "<Bo> !status")
    assert "no longer stored" in seated.say("<Mara> /msg session end").partition("->")[0]
    seated.say("<Ann> too late")
    assert stored_talk(seated) == [("Ann", "Hello."), ("Cy", "waves."), ("Bo", "Still here.")]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Go! ((brb)) Now! (( sorry (really)))", "Go! Now!"),
        ("Go! ((my number is 555", "Go!"),
        ("Go! ooc: my number is 555", "Go!"),
        ("Go! （（phone））", "Go!"),
        ("(OOC: pizza)", ""),
        ("OOC : pizza", ""),
        ("((pizza))", ""),
        ("The mooc: (a course)", "The mooc: (a course)"),
    ],
)
def test_what_is_out_of_character_is_never_stored(in_session, typed, kept):
    in_session.say(f"<Ann> {typed}")
    assert stored_talk(in_session) == [("Ann", kept)] * bool(kept)


def test_forget_me_leaves_no_trace_in_the_file_and_lasts(in_session):
    in_session.say("<Cy> a stranger's regret", "<Bo> Mine stays.", "<Mara> !session end")
    in_session.say("<Mara> !session start", "<Mara> !seat Brigand Cy", "<Cy> a player's regret")
    assert "is removed" in in_session.say("<Cy> !session forget me")
    in_session.say("<Cy> another regret", "<Mara> !undo")
    in_session.restart()
    in_session.say("<Cy> a last regret")
    assert (stored_talk(in_session), stored_talk(in_session, 2)) == ([("Bo", "Mine stays.")], [])
    in_session.restart()
    assert b"regret" not in in_session.path.read_bytes()
    in_session.say("<Cy> !session remember me", "<Cy> Back.")
    assert stored_talk(in_session, 2) == [("Cy", "Back.")]


def test_past_its_limits_talk_is_not_stored_and_that_is_said_once(in_session, monkeypatch):
    monkeypatch.setattr(talk, "MAX_LINES_EACH", 2)
    monkeypatch.setattr(talk, "MAX_LINES", 3)
    [warning] = in_session.lines(*["<Cy> spam"] * 9)
    assert warning.startswith("-> Cy: A session stores 2 lines of one person's talk")
    [warning] = in_session.lines("<Ann> " + "x" * 900, "<Bo> one", "<Bo> two")
    assert warning.startswith("This session has its 3 lines")
    assert stored_talk(in_session) == [("Cy", "spam"), ("Cy", "spam"), ("Ann", "x" * 512)]


def test_talk_waits_for_a_locked_store_and_never_for_the_disk(in_session):
    with closing(sqlite3.connect(in_session.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert in_session.lines("<Ann> one") == []
    statements = []
    in_session.store._db.connection().set_trace_callback(statements.append)
    in_session.say("<Ann> two")
    assert stored_talk(in_session) == [("Ann", "one"), ("Ann", "two")]
    assert statements.index("PRAGMA synchronous = normal") < statements.index("BEGIN IMMEDIATE")


def test_on_irc_whoever_joins_is_told_and_so_is_the_channel_after_a_restart(tmp_path):
    link = FakeLink(tmp_path / "store.db")
    link.come_online("Mara", "Ann")
    link.say("Mara", "!game mjmecha")
    link.receive(":Bo!Bo@h JOIN #mecha")
    assert not [line for line in link.wait(30) if " Bo :" in line]
    link.say("Mara", "!session start")
    link.say("Ann", "\x01ACTION \x02salutes\x02.\x01")
    link.receive(*[":Cy!Cy@h JOIN #mecha", ":Cy!Cy@h PART #mecha"] * 50, ":Cy!Cy@h JOIN #mecha")
    told = [line for line in link.wait(60) if " Cy :Talk in #mecha is being stored" in line]
    assert 1 <= len(told) <= 5
    link.start_afresh()
    assert any("#mecha :Talk in #mecha is being stored" in one for one in link.come_online("Ann"))
    [line] = link.store.talk.of("#mecha", 1)
    assert (line.nick, line.is_action, line.text) == ("Ann", True, "salutes.")
    link.store.close()


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("<Ann> !session end", "Only the GM"),
        ("<Ann> /msg session log", "Only the GM"),
        ("<Mara> !session start Again", "Session 1, “The Dam” is still open"),
        ("<Mara> !session log 2", "The limits for the session"),
        ("<Mara> !session dance", "Usage: !session"),
        ("<Cy> !note I was here", "Only the GM and those who have a seat"),
        ("<Ann> !note " + "x" * 301, "at most 300 characters"),
        ("<Ann> !notes remove 1", "Give the number of a note"),
    ],
)
def test_refusals(in_session, line, refusal):
    assert refusal in in_session.refused(line)
    assert sessions_of(in_session.store, "#mecha")[0].is_open


def test_notes_are_read_searched_removed_and_undone(seated):
    assert seated.say("<Ann> !note The gate is mined; tread softly.") == "Note 1 is in the journal."
    assert seated.say("<Bo> /msg note Ueda “lies”.") == 'Note 2 (Bo): “Ueda "lies".”'
    assert seated.say("<Bo> !notes GATE") == "Notes: 1 (Ann): “The gate is mined; tread softly.”"
    assert "Only the GM" in seated.refused("<Bo> !notes remove 1")
    assert seated.say("<Ann> !notes remove 1") == "Ann removes note 1."
    assert "gate" not in seated.say("<Bo> !notes")
    seated.say("<Mara> !undo")
    assert seated.say("<Bo> !notes").index("Ueda") < seated.say("<Bo> !notes").index("gate")
    seated.say("<Mara> !undo")
    assert "Ueda" not in seated.say("<Bo> !notes")


def test_a_gms_private_note_is_secret_and_leaves_no_gap(seated):
    assert seated.lines("<Mara> /msg note Ueda is the mole.") == ["-> Mara: Note S1 is in the journal."]  # fmt: skip
    assert seated.say("<Mara> !note It rains.") == "Note 1 is in the journal."
    for line in ("notes", "recap", "notes mole", "notes remove S1"):
        said = seated.say(f"<Ann> /msg {line}", f"<Mara> !{line}")
        assert "Ueda" not in said
        assert "removes" not in said
    assert "S1 (Mara): “Ueda is the mole.”" in seated.say("<Mara> /msg notes")
    assert "Ueda" in seated.say("<Mara> /msg recap")


def test_the_journal_has_limits_and_pages(seated, monkeypatch):
    monkeypatch.setattr(journal, "MAX_NOTES_EACH", 5)
    monkeypatch.setattr(journal, "MAX_NOTES", 6)
    seated.say(*(f"<Ann> !note {letter * 290}" for letter in "abcde"))
    assert "A player has at most 5 notes" in seated.refused("<Ann> !note f")
    seated.say("<Mara> !note g")
    assert "A journal holds 6 notes" in seated.refused("<Mara> !note h")
    assert "(More: !notes 2)" in seated.say("<Bo> !notes")
    assert "aaa" in seated.say("<Bo> !notes 2")


def evening(table, game, title):
    table.say(f"<Mara> !session start {title}", f"<Ann> !note {title} was wet.")
    ann, bo, foe, _ = villains.CAST[game]
    table.say(f"<Mara> !repair all; fight {ann}, {bo} vs {foe}", f"<Mara> !remove {foe}")
    table.say("<Mara> !session end")


def test_the_recap_tells_the_last_session_and_where_things_stand(sampled, game):
    table, (ann, bo, foe, _) = sampled(game), villains.CAST[game]
    villains.seat_players(table, game)
    evening(table, game, "Monday")
    evening(table, game, "Friday")
    table.say("<Mara> !session start Today", f"<Mara> !fight {ann} vs {foe}", "<Mara> !undo")
    said = table.say("<Mara> !recap").replace("\n", " ")
    assert said.startswith("Last time, in Session 2, “Friday” (")
    assert said.count(f"The side of {ann} and {bo} wins.") == 1
    assert "Note 2 (Ann): “Friday was wet.” Now: no fight is on." in said
    assert "Monday" not in said
    assert f"{ann} (Ann" in said


def test_a_recap_names_no_earlier_fights_where_all_were_undone(sampled):
    table = sampled()
    table.say("<Ann> !play Wren")
    for _ in range(5):
        table.say("<Mara> !fight Wren vs Grunt", "<Mara> !undo")
    assert "earlier fights" not in table.say("<Mara> !recap")


def test_a_recap_does_no_more_work_after_many_sessions(sampled):
    table, work = sampled(), []
    villains.seat_players(table, "mjmecha")
    for sessions in (6, 24):
        for number in range(sessions):
            evening(table, "mjmecha", f"Night {number}")
        steps = []
        table.store._db.connection().set_progress_handler(lambda steps=steps: steps.append(1), 1)
        table.say("<Mara> !recap")
        table.store._db.connection().set_progress_handler(None, 1)
        work.append(len(steps))
    assert work[1] <= work[0] * 1.05
