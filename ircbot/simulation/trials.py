"""Plays one match-up over and over."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from ircbot.engine import Fight, FighterSheet, Setup, Shelf
from ircbot.engine.kernel import agenda, muster
from ircbot.engine.kernel.dice import RandomDice
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.kernel.play import Play, Question
from ircbot.engine.kernel.trial import Trial
from ircbot.engine.missions import building
from ircbot.simulation.positions import remembering_orders
from ircbot.simulation.tally import Tally

_STALEMATE = "nobody could finish it"


@dataclass(frozen=True)
class Matchup:
    """Plain data, so that it can be sent to another process."""

    game: str
    #: The sides, in words.
    sides: tuple[str, ...]
    #: The fight before its first round, as JSON. Decoding it is the quickest deep copy.
    start: bytes
    #: The sides that give any legal order in place of the best.
    at_random: Container[int]


def arrange(
    game: AnyGame, sides: list[list[muster.Entrant]], setup: Setup, at_random: Container[int] = ()
) -> Matchup:
    """A place in `setup` is the fight's. With none, the last entrant's may be."""
    if setup.place:
        fight = game.stage(setup)
    else:
        fight = muster.stage_for(game, sides, lambda place: game.stage(setup._replace(place=place)))
    fight.rules = setup.shelf.rules
    muster.deploy(game, Play(fight, RandomDice(0)), setup.shelf, sides)
    return matchup_from(game, fight, sides, at_random)


def arrange_duel(game: AnyGame, builds: Sequence[tuple[FighterSheet, Shelf]]) -> Matchup:
    """Each fighter has a shelf of its own, so two may share a name. The rules are the first's."""
    fight = game.stage(Setup("", builds[0][1], {}))
    fight.rules = builds[0][1].rules
    sides = [[muster.Entrant(fighter, 0)] for fighter, _ in builds]
    units = (
        muster.enlist(fight, muster.fresh_unit(game, shelf, sides[side][0], side))
        for side, (_, shelf) in enumerate(builds)
    )
    muster.place_all(game, Play(fight, RandomDice(0)), ((unit, "") for unit in units))
    return matchup_from(game, fight, sides)


def arrange_mission(
    game: AnyGame, mission: Mission, party: list[muster.Entrant], setup: Setup
) -> Fight[Any]:
    fight = building.stage_mission(game, mission, setup)
    muster.deploy(game, Play(fight, RandomDice(0)), setup.shelf, [party])
    building.check_party(fight)
    return fight


def matchup_from(
    game: AnyGame,
    fight: Fight[Any],
    sides: list[list[muster.Entrant]],
    at_random: Container[int] = (),
) -> Matchup:
    names = (
        ", ".join(f"{one.copies or ''} {one.sheet.name}".strip() for one in side) for side in sides
    )
    return Matchup(game.id, tuple(names), msgspec.json.encode(fight), at_random)


def play_out(
    game: AnyGame, matchup: Matchup, seed: int, numbers: range, seats: agenda.Seats | None = None
) -> Tally:
    """A fight's dice depend on the seed and its number alone, so two match-ups can share them."""
    decoder, tally = msgspec.json.Decoder(game.fight), Tally()
    if len(numbers) > 1:
        game = remembering_orders(game, decoder.decode(matchup.start))
    seats = seats or _Autopilots(game, matchup.at_random)
    for number in numbers:
        play = Trial(decoder.decode(matchup.start), f"{seed} {number}")
        agenda.advance(game, play, seats)
        tally.winners[play.fight.winner] += 1
        tally.lengths[play.fight.round] += 1
        tally.endings[_ending(play)] += 1
    return tally


@dataclass
class _Autopilots:
    game: AnyGame
    at_random: Container[int]

    def answer(self, play: Play[Any], question: Question) -> bool:
        if self.at_random and play.fight.units[question.unit].side in self.at_random:
            agenda.answer_at_random(self.game, play, question, play.dice)
        else:
            agenda.answer_well(self.game, play, question)
        return True

    def attended(self, fight: Fight[Any]) -> bool:
        return False


def _ending(play: Trial[Any]) -> str:
    if (mission := play.fight.mission_state) and mission.outcome:
        return str(mission.outcome).removesuffix(".")
    if not (last := play.last_out) or (play.fight.winner is None and play.fight.standing()):
        return _STALEMATE
    return f"{last.unit.sheet} {last.reason}" + (f", by {last.cause}" if last.cause else "")
