"""Sizing a mission to the party, and `!simulate`."""

import json
import math
import random
import re
import threading
from collections import Counter

import pytest

from ircbot.chat.commands import simulating
from ircbot.engine import Refusal
from ircbot.engine.missions import sizes
from ircbot.simulation import sizing, workers
from ircbot.simulation.search import Search
from ircbot.simulation.tally import Tally
from ircbot.simulation.workers import Sampler
from ircbot.table.jobs import MAX_JOBS, Jobs
from tests.missions.arena import mission
from tests.net.fake_link import CROWD, FakeLink
from tests.net.squads import texts_to
from tests.support.table import GAMES, load

LEVIES = {"side": "foes", "units": "2 Levy", "scales": True}


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    monkeypatch.setattr(sizing, "MOST_FIGHTS", 120)
    monkeypatch.setattr(simulating, "FIGHTS", 20)


@pytest.fixture
def levies(sampled):
    table = sampled("mechastellar")
    table.load_text(mission("mechastellar", LEVIES))
    table.say("<Ann> !play Lark", "<Bo> !play Heron", "<Mara> !auto Levy off")
    return table


def strength(table):
    """Of the foes: their number, and then their edge."""
    foes = [unit for unit in table.fight.units if unit.side]
    return len(foes), foes[0].edge


def searched(chance_of, wanted, most=600):
    search, luck = Search(range(90), wanted, start=40), random.Random(1)
    while search.error > 0.02 and not search.is_out_of_reach and search.fights.total() < most:
        search.record(
            search.best, sum(luck.random() < chance_of(search.best) for _ in range(12)), 12
        )
    return search


@pytest.mark.parametrize("wanted", [0.9, 0.7, 0.45])
@pytest.mark.parametrize(("even_at", "slope"), [(22, 0.2), (45, 0.1), (75, 0.3)])
def test_the_search_ends_within_seven_points_and_knows_its_chance(wanted, even_at, slope):
    def chance_of(size):
        return 1 / (1 + math.exp(slope * (size - even_at)))

    search = searched(chance_of, wanted)
    assert chance_of(search.best) == pytest.approx(wanted, abs=0.07)
    assert search.chance == pytest.approx(chance_of(search.best), abs=0.06)


@pytest.mark.parametrize(("chance", "limit"), [(0, 0), (1, 89)])
def test_the_search_stops_at_a_limit_that_is_not_enough(chance, limit):
    search = searched(lambda size: chance, 0.7)
    assert (search.best, search.is_out_of_reach, search.fights.total() < 100) == (limit, True, True)


def test_the_search_ends_beside_a_cliff_and_tells_the_truth_about_it():
    search = searched(lambda size: size < 60, 0.7)
    assert (search.best < 60, search.chance > 0.9) == (True, True)


class Odds:
    """A sampler whose fights are won by a chance that goes by the foes' number and edge."""

    has_time = True

    def __init__(self, chance_of):
        self.chance_of, self.luck = chance_of, random.Random(2)

    def play(self, matchup, seed, numbers):
        (foes,) = json.loads(matchup.start)["mission_state"]["waiting"][0]["recruits"]
        chance, tally = self.chance_of(foes["count"], foes["unit"].get("edge", 0)), Tally()
        tally.winners.update(int(self.luck.random() > chance) for _ in numbers)
        tally.lengths[6] = len(numbers)
        return tally


@pytest.mark.parametrize(("cliffs", "foes"), [((), 2), ((2,), 1), ((1, 2), 3)])
def test_beside_a_cliff_it_tries_one_foe_less_and_then_one_more(levies, monkeypatch, cliffs, foes):
    def chance_of(count, edge):
        if count in cliffs:
            return 0.95 if edge < 10 else 0.4
        return 1 / (1 + math.exp(0.15 * (edge + 8 * count - 30)))

    found, find_size = [], sizing.find_size

    def find_by_odds(game, fight, difficulty, sampler, care):
        found.append(find_size(game, fight, difficulty, Odds(chance_of), care))
        return found[-1]

    monkeypatch.setattr(sizing, "MOST_FIGHTS", 2000)
    monkeypatch.setattr(sizing, "find_size", find_by_odds)
    assert "Sized fair" in levies.say("<Mara> !mission start Cold Harbour fair")
    assert strength(levies)[0] == foes
    assert chance_of(*strength(levies)) == pytest.approx(0.7, abs=0.07)
    assert found[0].chance == pytest.approx(chance_of(*strength(levies)), abs=0.06)


def test_a_job_for_an_unbeatable_party_is_no_crowd(levies, monkeypatch):
    def find_roughly(game, fight, difficulty, sampler, care):
        size = sizing.rough_size(game, fight, 0.6, Odds(lambda count, edge: 1), 0)
        return sizing.Sizing(size, difficulty, 1, 40)

    monkeypatch.setattr(sizing, "MOST_FIGHTS", 2000)
    monkeypatch.setattr(sizing, "find_size", find_roughly)
    levies.say("<Mara> !mission start Cold Harbour fair")
    assert strength(levies) == (4, 60)


def test_a_harder_mission_has_tougher_foes_and_no_more_of_them(levies):
    found = []
    for difficulty in ("easy", "hard"):
        said = levies.say(f"<Mara> !mission start Cold Harbour {difficulty}")
        assert said.startswith("Sizing the mission for Heron and Lark.")
        assert re.search(rf"Sized {difficulty} in \d+ trial fights: .* about \d+%", said)
        assert f"deal {1.025 ** strength(levies)[1] - 1:.0%} more damage" in said
        found.append(strength(levies))
        levies.say("<Mara> !undo")
    assert found[0] < found[1]
    assert [foes for foes, _ in found] == [2, 2]


@pytest.mark.parametrize(
    ("fields", "scales", "words", "told"),
    [
        ({}, True, "", "Sized fair"),
        ({"difficulty": "hard"}, True, "", "Sized hard"),
        ({"difficulty": "hard"}, True, "easy", "Sized easy"),
        ({"difficulty": "written"}, True, "", ""),
        ({}, True, "written", ""),
        ({}, False, "", ""),
    ],
)
def test_a_mission_is_sized_unless_it_is_to_be_as_written(levies, fields, scales, words, told):
    levies.load_text(mission("mechastellar", LEVIES | {"scales": scales}, **fields))
    said = levies.say(f"<Mara> !mission start Cold Harbour {words}")
    assert (told in said, "Sizing" in said, strength(levies) != (2, 0)) == (True, *[bool(told)] * 2)
    assert {unit.manner for unit in levies.fight.units} == {""}


def test_the_foes_are_never_a_crowd_nor_fewer_than_a_goal_counts(levies):
    levies.load_text(mission("mechastellar", LEVIES | {"units": "4 Levy"}, win=["3 Levy out"]))
    for seats, foes in ("leave", 3), ("play Heron", 4):
        levies.say(f"<Bo> !{seats}", "<Mara> !mission start Cold Harbour")
        assert strength(levies)[0] == foes
        levies.say("<Mara> !undo")


def test_a_player_cannot_have_a_mission_sized_down_by_a_manner(levies):
    assert "Only the GM" in levies.refused("<Ann> !set Lark manner coward")


def test_the_next_mission_is_sized_while_the_party_repairs(levies, monkeypatch):
    searches, find_size = [], sizing.find_size
    monkeypatch.setattr(
        sizing, "find_size", lambda *a, **k: searches.append(a) or find_size(*a, **k)
    )
    monkeypatch.setattr(Jobs, "start_ahead", lambda jobs, work: work())
    levies.say("<Mara> !mission start written; set Lark hp 9", "<Ann> !yield", "<Bo> !yield")
    assert len(searches) == 1
    assert "Sized fair" in levies.say("<Mara> !repair all; mission start")
    assert len(searches) == 1
    levies.say("<Mara> !undo", "<Mara> !set Lark hp 9; mission start")
    assert len(searches) == 2


def test_a_damaged_party_meets_less(levies):
    levies.say("<Mara> !mission start fair")
    whole = strength(levies)
    levies.say(
        "<Mara> !undo", "<Mara> !set Lark hp 500; set Heron hp 500", "<Mara> !mission start fair"
    )
    assert strength(levies) < whole


def test_every_game_is_sized(briefed, cast):
    table = briefed({"side": "foes", "units": cast.foe, "scales": True}, win=["round 3"])
    assert "Mission: Cold Harbour." in table.say("<Mara> !mission start Cold Harbour fair")


def test_a_figure_out_of_reach_is_said_to_be(levies):
    levies.load_text(mission("mechastellar", LEVIES, win=["round 1"]))
    said = levies.say("<Mara> !mission start hard")
    assert "It cannot be made hard (45%) for this party. At the nearest size" in said


def test_sizing_tells_the_table_nothing_of_an_ambush(levies):
    levies.load_text(
        mission("mechastellar", LEVIES, LEVIES | {"units": "Shrike", "when": "round 2"})
    )
    assert "Shrike" not in levies.say("<Mara> !mission start fair")


def test_the_counts_grow_one_at_a_time_and_allies_the_other_way(levies):
    allies = {"side": "allies", "units": "1 Anvil", "scales": True}
    late = LEVIES | {"units": "1 Shrike", "when": "round 9"}
    levies.load_text(mission("mechastellar", LEVIES | {"when": "round 9"}, late, allies | {"when": "round 9"}, win=["any player reaches A1"]))  # fmt: skip
    levies.say("<Mara> !mission start written")
    assert sizes.ladder_of_counts(levies.fight)[:5] == [
        (1, 1, 2), (1, 1, 1), (2, 1, 1), (3, 1, 1), (3, 1, 0),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("what", "told"),
    [
        ("Lark vs 2 Levy at 5", r"In 20 fights on autopilot: Lark: \d+% \(\d+% to \d+%\)\. 2 Levy: \d+%"),
        ("cold harbour", r"Heron, Lark: 100% .* The commonest ending, in 100%: No foe is left\."),
        ("Cold Harbour with 1 Levy", r"1 Levy: |Levy 1: "),
        ("Cold Harbour hard", r"Cold Harbour: Heron, Lark vs \d+ Levy\. Sized hard"),
    ],
)  # fmt: skip
def test_a_simulation_is_the_gms_and_is_answered_in_private(levies, what, told):
    assert "Only the GM" in levies.refused(f"<Ann> !simulate {what}")
    said = levies.refused(f"<Mara> !simulate {what}")
    assert all(line.startswith("-> Mara: ") for line in said.splitlines())
    assert re.search(told, said)


def test_a_simulation_uses_the_damage_that_units_carry(levies):
    levies.say("<Mara> !set Lark hp 1")
    assert "Heron: 100%" in levies.say("<Mara> !simulate Lark vs Heron")


def test_a_line_that_is_refused_starts_no_simulation(levies):
    said = levies.refused("<Mara> !simulate Lark vs Levy; simulate Lark vs Heron")
    assert said == "-> Mara: A line holds one simulation. None of that line was done."


@pytest.fixture
def held(tmp_path, monkeypatch):
    """A bot on a link, whose simulations wait until `finish` is called."""
    go, ended, link = threading.Event(), threading.Semaphore(0), FakeLink(tmp_path / "link.db", send_interval=0, channels={"#mecha": "", "#dice": ""})  # fmt: skip
    run = Jobs._run

    def run_when_told(self, channel, work):
        go.wait()
        run(self, channel, work)
        ended.release()

    def finish():
        go.set()
        ended.acquire()
        return " ".join(texts_to("#mecha", link.wait(1)))

    monkeypatch.setattr(Jobs, "_run", run_when_told)
    monkeypatch.setattr(workers, "Sampler", lambda load, _, seconds: Sampler(load, 0, seconds))  # fmt: skip
    (tmp_path / "one.toml").write_text(mission("mechastellar", LEVIES))
    load(link.store, GAMES["mechastellar"].samples, tmp_path / "one.toml")
    link.come_online(*CROWD)
    link.say("Mara", "!game mechastellar; play Lark; auto Levy off; mission start fair")
    link.finish = finish
    yield link
    link.store.close()


def test_tables_play_on_while_one_is_sized_and_it_has_one_job_at_a_time(held):
    held.say("Ann", "!roll 41", to="#dice")
    held.say("Ann", "!roll 42")
    held.say("Mara", "!mission start easy")
    said = " ".join(held.wait(1))
    assert all(words in said for words in ("= 41", "= 42", "This channel has a simulation running"))
    assert not held.referee.is_idle
    assert "Sized fair" in held.finish()
    assert held.referee.is_idle


@pytest.mark.parametrize(
    ("nick", "line", "told"),
    [
        ("Ann", "!play Heron", "changed while it was sized"),
        ("Mara", "!set Lark hp 9", "changed while it was sized"),
        ("Mara", "!fight Lark vs Levy", "A fight is on"),
        ("Mara", "!gm Ann", "Only the GM"),
        ("Mara", "!game pilz", "changed while it was sized"),
    ],
)
def test_a_size_is_not_used_for_a_table_that_has_changed(held, nick, line, told):
    held.say(nick, line)
    held.wait(1)
    said = held.finish()
    assert told in said
    assert "Mission:" not in said


def test_only_a_few_jobs_wait():
    jobs = Jobs(in_background=False)
    for number in range(MAX_JOBS):
        jobs.start(f"#{number}", lambda: 7, lambda outcome: [outcome.result()])
    with pytest.raises(Refusal, match="Other tables have simulations running"):
        jobs.check_free("#more")
    assert jobs.answer_finished() == [7] * MAX_JOBS
    jobs.check_free("#more")


@pytest.mark.parametrize("fights", [0, 3, 19, 39])
def test_no_figure_is_told_that_rests_on_too_few_fights(levies, monkeypatch, fights):
    played = []

    def play(sampler, *arguments):
        played.append(sampler)
        return Tally(Counter({0: fights}), Counter({1: fights}), Counter(won=fights))

    monkeypatch.setattr(Sampler, "has_time", property(lambda sampler: sampler not in played))
    monkeypatch.setattr(Sampler, "play", play)
    for line in ["mission start fair", *["simulate Lark vs Levy"] * (fights < 20)]:
        said = levies.refused(f"<Mara> !{line}")
        assert (f"Only {fights} trial fights" in said, "%" in said) == (True, False)


def test_the_command_line_simulates_a_mission_on_worker_processes(cli, tmp_path):
    (tmp_path / "one.toml").write_text(mission("mechastellar", LEVIES))
    common = ("simulate", "--samples", "--file", "one.toml", "--fights", 20, "--seed", 1, "--json")
    written = json.loads(cli(*common, "--mission", "cold harbour", "Lark", "Heron"))
    assert (written["mission"], written["sides"]) == ("Cold Harbour", ["Lark, Heron", "2 Levy"])
    assert written["wins"] == [20, 0]
    hard = json.loads(
        cli(*common, "--mission", "Cold Harbour", "--difficulty", "hard", "Lark, Heron")
    )
    assert (hard["difficulty"], hard["reached"]) == ("hard", True)
    assert 3 <= hard["wins"][0] <= 15


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (("--mission", "Atlantis", "Wren"), 'There is no mission "Atlantis"'),
        (("--mission", "First Water"), "Name the party"),
        (("--mission", "First Water", "Lark"), 'There is no pilot "Lark"'),
        (("--mission", "First Water", "--matrix", "Wren"), "cannot go with --matrix"),
        (("--difficulty", "easy", "Wren", "vs", "Grunt"), "is for a --mission"),
    ],
)
def test_the_command_line_says_what_is_wrong(cli, arguments, told):
    assert told in cli("simulate", "--samples", *arguments, fails=True)


def test_a_gentle_mission_never_toughens_its_foes(sampled):
    table = sampled()
    table.load_text(
        mission(
            "mjmecha", {"side": "foes", "units": "1 Grunt", "scales": True}, difficulty="gentle"
        )
    )
    said = table.say("<Ann> !join", "<Bo> !join", "<Mara> !mission start")
    assert "Sized gentle" in said and "chance if it moves and shoots well" in said
    assert {unit.manner for unit in table.fight.units[:2]} == {""}
    assert [unit.boosts for unit in table.fight.units[2:]] == [[]]
