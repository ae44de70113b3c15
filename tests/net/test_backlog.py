"""Making lines of a fight when lines are scarce."""

import pytest

from ircbot.net.backlog import Backlog
from ircbot.store import LogEntry
from ircbot.table.people.network import Reply
from tests.support.hearing import BRIEF

HIT = LogEntry("event", "Wren hits Grunt, " + "and so on " * 60, "Wren hits.", victims=("Grunt",))
VERDICT = LogEntry("verdict", "Wren wins.")


@pytest.mark.parametrize("room", range(90, 150, 4))
def test_a_round_that_is_given_one_line_takes_one_with_its_heading_and_verdict(room):
    backlog = Backlog("#mecha", "!")
    backlog.put(Reply("#mecha", [*[HIT] * 8, VERDICT]), now=0)
    line = backlog.take(room, most_lines=1, packs=True, styled=False)
    assert line.text.startswith(BRIEF)
    assert line.text.endswith("Wren wins.")
    assert backlog.items == []
