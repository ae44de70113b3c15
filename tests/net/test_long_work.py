"""Work that is long, or that waits for the store, holds up only its own table."""

import sqlite3
from contextlib import closing

import pytest

from ircbot.referee.scheduling import SLICE
from tests.net.squads import texts_to
from tests.support.table import GAMES, load

LONG = "!game mjmecha; fight 6 Grunt vs 6 Grunt"


@pytest.fixture
def unpaced(make_link):
    def make():
        link = make_link(send_interval=0)
        load(link.store, GAMES["mjmecha"].samples)
        return link

    return make


def test_long_work_goes_in_slices_while_others_are_answered(unpaced):
    link = unpaced()
    link.tick = SLICE / 10
    link.say("Mara", LONG)
    link.say("Ann", "!roll 1", to="#dice")
    link.say("Ann", "!roll 2")
    assert [line.split()[1] for line in link.sent] == ["#dice"]
    turns = []
    while not link.referee.scheduler.is_idle:
        started = link.time
        link.session.work()
        turns.append(link.time - started)
    assert len(turns) > 3
    assert max(turns) < 3 * SLICE
    *fight, last = texts_to("#mecha", link.wait())
    assert "wins" in fight[-1]
    assert last.startswith("Ann rolls 2")


def test_work_that_is_begun_again_rolls_no_new_dice(unpaced):
    quick, sliced = unpaced(), unpaced()
    sliced.tick = SLICE / 10
    for link in (quick, sliced):
        link.say("Mara", LONG + "; roll d1000000")
        link.say("Mara", "!roll d1000000")
    assert not sliced.sent
    assert sliced.wait(60) == quick.wait(60)


def test_a_slow_question_in_a_fight_is_not_worked_out_twice(unpaced):
    link = unpaced()
    link.say("Mara", "!game mjmecha; play Wren; fight Wren vs Grunt at short")
    link.wait(60)
    link.tick = SLICE
    link.say("Mara", "!odds")
    assert link.referee.scheduler.is_idle
    assert "% to hit" in " ".join(link.wait(1))


def test_a_locked_store_holds_up_only_those_who_write(unpaced):
    link = unpaced()
    with closing(sqlite3.connect(link.store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        link.say("Mara", "!game mjmecha")
        link.say("Ann", "!roll 1", to="#dice")
        assert [line.split()[1] for line in link.wait(1)] == ["#dice"]
    assert "MJMecha it is" in link.wait(1)[0]


def test_a_store_that_stays_locked_refuses_the_command(unpaced):
    link = unpaced()
    with closing(sqlite3.connect(link.store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        link.say("Mara", "!game mjmecha")
        [refusal] = link.wait(5)
    assert "locked" in refusal
    assert not link.store.history("#mecha", 0)


def test_an_answer_that_was_put_off_never_reaches_one_who_took_the_nick(unpaced):
    link = unpaced()
    link.say("Mara", "!game mjmecha")
    link.tick = SLICE / 10
    link.say("Mara", "!fight 6 Grunt vs 6 Grunt")
    link.say("Mara", "#mecha gmroll 5", to="MechaBot")
    link.receive(":Mara!Mara@h NICK Maria", ":Mara!thief@elsewhere JOIN #mecha")
    sent = link.wait(60)
    assert texts_to("Mara", sent) == []
    assert "= 5" in texts_to("Maria", sent)[0]
