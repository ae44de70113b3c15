"""The log keeps facts, and its readers go by those and never by the words."""

import re

import pytest

from ircbot.referee import Plugin, command
from ircbot.store import LogEntry, Reader
from ircbot.web.report import render_report
from tests.mjmecha.arena import NEXT_ROUND
from tests.support.hearing import SQUADS, results, squad_opening
from tests.support.table import DUEL, GAMES, PLUGINS

FIGHTS = {
    "mjmecha": "Wren vs 2 Grunt",
    "mechastellar": "Lark vs Shrike",
    "pilz": "Warden vs Adder",
    "srw": "Tern vs Dart",
}


def entries(table):
    return [entry for revision in table.store.history("#mecha", 1) for entry in revision.entries]


def rounds_of_report(table):
    report = render_report(table.store, GAMES, table.store.history("#mecha", 1))
    return re.split(r'<section id="round\d+">', report)[1:]


def test_an_entry_has_its_kind_round_action_units_players_and_brief_wording(asked):
    asked.restart()
    asked.say("<Ann> !pick right arm", "<Ann> 3", dice=[6, *NEXT_ROUND])
    ann, bo = (asked.state.campaign.seat(name).person for name in ("Kestrel", "Brigand"))
    assert [(e.kind, e.round, e.action, e.units, e.players, e.brief) for e in entries(asked)] == [
        ("round", 1, 0, (0, 1), (ann, bo), "Round 1, Medium range."),
        ("question", 1, 0, (1, 0), (bo, ann), None),
        ("event", 1, 1, (0, 1), (ann, bo), "Kestrel hits Brigand."),
        ("question", 1, 0, (0,), (ann,), None),
        ("event", 1, 1, (1, 0), (bo, ann), ""),
        ("question", 1, 0, (0,), (ann,), None),
        (
            "event",
            1,
            1,
            (1,),
            (bo,),
            "Brigand's right arm: hand destroyed; the cannon falls; armour 4.",
        ),
        ("round", 2, 0, (0, 1), (ann, bo), "Round 2, Medium range."),
        ("question", 2, 0, (1, 0), (bo, ann), None),
    ]


@pytest.mark.parametrize("game", FIGHTS)
def test_each_round_opens_once_and_each_action_is_one_run_of_entries(sampled, game):
    table = sampled(game)
    table.say(f"<Mara> !fight {FIGHTS[game]}")
    logged, fight = entries(table), table.fight
    assert [e.round for e in logged if e.kind == "round"] == [*range(1, fight.round + 1)]
    for number in range(1, fight.last_action_number + 1):
        places = [place for place, entry in enumerate(logged) if entry.action == number]
        assert logged[places[0]].text.startswith(f"#{number} ")
        assert places == [*range(places[0], places[-1] + 1)]
    assert not any(e.action for e in logged if re.search("moves to|closes to|casts", e.text))
    assert all(e.units for e in logged if e.kind in ("event", "out") and "." in e.text[:-1])
    assert [e.kind for e in logged[-2:]] == ["summary", "verdict"]
    told = [e for e in logged if e.unspoken]
    brief = sum(len(e.text if e.brief is None else e.brief) for e in told)
    assert brief < 0.7 * sum(len(e.text) for e in told)


def test_a_secret_roll_names_each_reader(duel):
    duel.say("<Ann> !gmroll d6", dice=[4])
    readers = {entry.reader for entry in entries(duel)} - {None}
    ann = duel.state.campaign.seat("Kestrel").person
    assert readers == {Reader("Mara", duel.state.gms[0]), Reader("Ann", ann)}


@pytest.mark.parametrize("name", ["Ace 1)", "Round 2. Ace", "Ace. #1 (x"])
def test_no_name_moves_a_passage_to_another_round(new_table, name):
    table = new_table(seed=1)
    table.load_text(DUEL.read_text().replace('"Kestrel"', f'"{name}"'))
    table.say(f"<Mara> !game mjmecha; fight {name} vs Brigand")
    rounds = rounds_of_report(table)
    assert len(rounds) == table.fight.round > 2
    for number, html in enumerate(rounds, 1):
        assert re.findall(r'class="opening">Round (\d+)', html) == [str(number)]


def test_a_roll_on_the_line_that_ends_a_round_stays_in_that_round(duel):
    duel.say("<Bo> !pass", "<Ann> !pass; roll d6", dice=[3, *NEXT_ROUND])
    first, second = rounds_of_report(duel)
    assert ("rolls d6" in first, "Round 2, " in first, "Round 2, " in second) == (True, False, True)


@command("gossip", group="Test")
def gossip(call, args):
    """Tells its speaker something about Brigand, in a line that changes the table."""
    call.table.state.clock += 60
    reader = Reader(call.speaker.nick, call.me)
    call.table.speech.say(LogEntry("notice", "Brigand is bluffing.", units=(1,), reader=reader))


def test_a_recap_has_the_news_of_ones_units_and_nobody_elses_private_lines(new_table):
    table = new_table(seed=1, plugins=[*PLUGINS, Plugin(commands=(gossip,))])
    table.load(DUEL)
    table.say("<Mara> !game mjmecha", "<Ann> !play Kestrel", "<Bo> !play Brigand")
    table.say("<Mara> !fight Kestrel vs Brigand at medium", dice=NEXT_ROUND)
    table.say("/wait 10m", "<Mara> !mod Brigand -1 mud; mod Kestrel +1 sun")
    assert "bluffing" in table.say("<Ann> /msg gossip")
    table.say("<Ann> /msg prefer auto; attack rifle; roll d6 to fool Brigand")
    recap = table.say("<Bo> back")
    assert "gives Brigand -1 (mud)" in recap
    assert "Kestrel's rifle" in recap
    assert not re.search("bluffing|fool|sun", recap)


@pytest.mark.parametrize("game", SQUADS)
def test_log_tells_in_private_all_that_the_channel_was_told(sampled, game):
    table = sampled(game)
    table.say(f"<Mara> {squad_opening(game)}", "<Mara> !pass", "<Mara> !yield")
    line, told = "!log 1", []
    while line:
        replies = table.lines(f"<Cy> {line}")
        assert 0 < len(replies) <= 6
        assert all(reply.startswith("-> Cy: ") for reply in replies)
        told += replies
        more = re.search(r"\((?:More|Next): (.*)\)$", replies[-1])
        line = more and more[1]
    owed = [e for e in results(table.store.history("#mecha", 1)) if e.kind != "summary" and not e.is_upkeep]  # fmt: skip
    assert len(owed) > 10
    assert [entry.text for entry in owed if entry.text not in " ".join(told)] == []


def test_log_alone_is_the_last_round_with_an_action_and_holds_no_secret(duel):
    duel.say("<Mara> !gmroll 777", "<Bo> !pass", "<Ann> !attack rifle", dice=[2, 9, 7, 4])
    told = duel.say("<Cy> !log")
    assert "#1 Kestrel's rifle misses" in told
    assert "777" not in told
    assert told.endswith("(Next: !log 2)")


def test_log_before_any_fight(seated):
    assert "No fight has been played" in seated.refused("<Cy> !log")
