"""Seeded, random, legal play in every game, beside a twin that is reloaded at every question."""

import random

import msgspec
import pytest

from ircbot.engine import FighterSheet, Play, Setup, Shelf
from ircbot.engine.kernel import agenda, muster
from ircbot.engine.kernel.dice import RandomDice
from ircbot.engine.kernel.play import WentOut
from ircbot.referee.tables.state import StoredFight
from ircbot.sheets.files import read_files
from tests.support.table import GAMES


class People:
    def answer(self, play, question):
        return False

    def attended(self, fight):
        return False


def start(game, seed):
    chance = random.Random(seed)
    rules = {
        switch.name: chance.choice(switch.values)
        for switch in game.switches
        if isinstance(switch.values, tuple)
    }
    shelf = Shelf((placed.sheet for placed in read_files([game.samples], GAMES)), game.rules(rules))
    names = [sheet.name for sheet in shelf.all(FighterSheet)]
    sides = [
        ", ".join(chance.choices(names, k=chance.choice([1, 1, 2])))
        for _ in range(2 + seed % 5 // 4)
    ]
    play = Play(game.stage(Setup("", shelf, {})), RandomDice(seed))
    play.fight.rules = shelf.rules
    muster.deploy(game, play, shelf, muster.read_sides(" vs ".join(sides), game, shelf))
    return play


def reloaded(game, fight):
    stored = StoredFight(1, True, {})
    stored.write(game, fight)
    return stored.open(game)


def check_invariants(game, fight, question):
    assert not fight.units[question.unit].out
    assert len({option.name for option in question.options}) == len(question.options)
    assert game.narrator.ask(fight, question)
    assert game.narrator.overview(fight)[0].startswith(f"Round {fight.round}")
    for unit in fight.units:
        assert unit.out or not game.wrecked(unit)
        assert game.narrator.condition(fight, unit)
        assert all(figure.value in figure.values for figure in game.figures(fight, unit))


def told(game, play):
    core = (WentOut, agenda.Unattended, agenda.RoundBegan)
    return [
        game.narrator.narrate(event)
        for event, _ in play.take_events()
        if not isinstance(event, core)
    ]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_twin_reloaded_at_every_question_ends_the_same(game, seed):
    play, twin = start(game, seed), start(game, seed)
    whims = {play: RandomDice(-seed), twin: RandomDice(-seed)}
    while question := agenda.advance(game, play, People()):
        assert agenda.advance(game, twin, People()) == question
        words = told(game, play)
        assert told(game, twin) == words
        assert not any("wins" in text or "draw" in text for text in words)
        if play.fight.round < 8:
            check_invariants(game, play.fight, question)
        twin.fight = reloaded(game, twin.fight)
        for one, whim in whims.items():
            if whim.die(3) == 1:
                agenda.answer_well(game, one, question)
            else:
                agenda.answer_at_random(game, one, question, whim)
    assert agenda.advance(game, twin, People()) is None
    assert msgspec.json.encode(twin.fight) == msgspec.json.encode(play.fight)
    assert {unit.side for unit in play.fight.standing()} == {
        play.fight.winner
    } or play.fight.winner is None
