import shutil
from collections import Counter
from dataclasses import replace

import pytest

from ircbot.campaign.seasons import dealing
from ircbot.campaign.seasons.checking import faults_in
from ircbot.campaign.seasons.foes import awarded, built, rank_of
from ircbot.campaign.seasons.jobs import JobWriter
from ircbot.campaign.seasons.loading import library_of
from ircbot.campaign.seasons.state import Saga
from ircbot.engine import FighterSheet, Shelf, by_name
from ircbot.engine.refusal import GameFault
from ircbot.engine.sheets.shelf import Prize
from ircbot.simulation.appraising import _is_sound, _limit_passed
from ircbot.simulation.tally import Tally
from tests.support.table import GAMES, samples_of


def test_it_has_no_fault_and_enough_of_everything(game):
    content, shelf, _ = library_of(GAMES[game])
    assert faults_in(GAMES[game]) == []
    assert len({one.goal for one in content.story}) >= 8 and len(content.twist) >= 12
    assert len(content.faction) >= 3 and len(content.arc) >= 6 and len(shelf.all(Prize)) >= 12
    own = "".join(one.read_text() for one in GAMES[game].seasons.folder.iterdir()).count(
        "[[event]]"
    )
    assert own >= 12 and len(content.event) >= (40 if game == "mjmecha" else 30)
    assert any(one.pulls > 0 for one in shelf.all(Prize))
    assert by_name(shelf.all(FighterSheet)).keys().isdisjoint(by_name(samples_of(GAMES[game])))


def test_foes_grow_within_the_games_budgets(game):
    rules, library = GAMES[game], library_of(GAMES[game])
    growth, samples = library.content.growth, Shelf(samples_of(rules), rules.rules({}))
    starters = [samples.get(rules.fighter.type, name) for name in rules.starters]
    assert rank_of(rules, growth, starters, samples) == 0

    def left(sheet, shelf):
        return sum(one.left for one in rules.fighter.budgets(sheet, shelf))

    for faction in library.content.faction:
        spent = []
        for rank in (0, growth.veteran // 2, growth.veteran):
            *_, foe = sheets = built(rules, library, faction.cast["line"], rank)
            shelf = library.shelf.plus(sheets)
            assert not rules.over_budget(foe, shelf)
            unspent = awarded(rules, library, faction.cast["line"], rank)
            spent.append(left(unspent.fighter, unspent.shelf) - left(foe, shelf))
        assert spent[0] < spent[1] < spent[2]


def clocks_of(rules):
    """By goal, the one round that ends its jobs."""
    content = library_of(rules).content
    season, clocks = dealing.begin(content, Saga(), 0), {}
    writer = JobWriter(rules, season, [], Shelf((), rules.rules({})), ())
    for story in {one.goal: one for one in (*content.story, *dealing.finales(season))}.values():
        ground = by_name(content.ground).get(story.ground, content.ground[0])
        aces = season.aces[: story.purpose == "hunt"]
        plan = dealing.Plan(
            story, ground, season.arc.faction, None, season.standing[:1], aces, None
        )
        mission = writer.write(plan, beside_a_hunt=False).mission
        conditions = (*mission.win, *mission.lose)
        (clocks[story.goal],) = (one.number for one in conditions if one.kind == "round")
    return clocks


def test_every_job_has_one_clock_so_that_none_ends_in_a_draw(game):
    clocks = clocks_of(GAMES[game])
    assert clocks["sweep"] == clocks["finale"] == 21 > clocks["stand"]


def test_a_goal_keeps_its_own_clock_however_that_is_written(with_more):
    goal = 'name = "siege"\naim = "Last"\nwin = [" Round 25"]\nforce = [{ side = "foes", units = "2 {line}" }]'
    story = 'name = "X"\npurpose = "raid"\ngoal = "siege"\nbriefing = ""\nwon = ""\nlost = ""'
    assert clocks_of(with_more(f"[[goal]]\n{goal}\n[[story]]\n{story}"))["siege"] == 25


@pytest.fixture
def with_more(tmp_path):
    def make(text):
        game = GAMES["mjmecha"]
        shutil.copytree(str(game.seasons.folder), folder := tmp_path / "seasons")
        (folder / "zz.toml").write_text(text, encoding="utf-8")
        return replace(game, seasons=replace(game.seasons, folder=folder))

    return make


EVENT = '[[event]]\nname = "X"\ntext = "{}"\nchoice = [{{ label = "A", then = {{ say = "a" }} }}, {{ label = "B", {} }}]'  # fmt: skip


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (EVENT.format("{nobody}", 'then = { say = "b" }'), "event X: Its braces hold 'nobody'"),
        (EVENT.format("She wins.", 'then = { say = "b" }'), '"wins" is kept'),
        (EVENT.format("", 'then = { say = "b", brings = "Luck" }'), 'no boon or bane "Luck"'),
        (EVENT.format("", 'past = ["Urchn"], then = { say = "b" }'), "Did you mean urchin"),
        (EVENT.format("", 'check = "body", then = { say = "b" }'), "`otherwise`"),
        ('[[twist]]\nname = "X"\neffect = [{ rolls = { luck = 1 } }]', 'no roll "luck"'),
        ('[[twist]]\nname = "X"\nlose = ["round 2"]', "X, with the goal guard"),
        ('[[prize]]\nname = "X"\nfigures = { wit = 1 }', 'no figure "wit"'),
        ('[[story]]\nname = "X"\npurpose = "raid"\ngoal = "swep"\nbriefing = ""\nwon = ""\nlost = ""', "Did you mean sweep"),
    ],
)  # fmt: skip
def test_a_fault_is_named(with_more, text, told):
    assert told in " ".join(faults_in(with_more(text)))


@pytest.mark.parametrize(("text", "told"), [("[[twist]\n", "zz.toml"), ('[[twist]]\nname = "X"\nefect = 1', 'twist "X"')])  # fmt: skip
def test_a_file_that_cannot_be_read_is_the_plugins_fault(with_more, text, told):
    with pytest.raises(GameFault) as fault:
        library_of(with_more(text))
    assert told in fault.value.cause


def tally(wins=28, lengths=None):
    return Tally(Counter({0: wins, 1: 40 - wins}), Counter(lengths or {5: 40}))


def test_a_job_is_unsound_if_it_ends_at_once_or_drags_or_is_lopsided():
    assert _is_sound(tally(), 0.7)
    for bad in (tally(lengths={1: 2, 5: 38}), tally(lengths={20: 40}), tally(wins=4)):
        assert not _is_sound(bad, 0.7)


def test_a_party_that_began_weak_on_purpose_gains_only_so_much():
    assert _limit_passed(tally(wins=30), 0.6, 0.07) is None
    assert 0.5 < _limit_passed(tally(wins=40), 0.2, 0.07) < 0.6
    assert 0.35 < _limit_passed(tally(wins=2), 0.6, 0.07) < 0.4
