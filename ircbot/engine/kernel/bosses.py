"""A boss's big attacks and second phase, which it has only in a mission (house)."""

from typing import Any

from ircbot.engine.kernel import goals
from ircbot.engine.kernel.fight import ALLIES, Fight, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.play import Notice, Play
from ircbot.engine.sheets.shelf import MOST_ACTIONS

#: The rounds from one big attack until it winds up the next, in its first phase and its second.
_REST, _REST_IN_SECOND_PHASE = 2, 1


class WoundUp(Notice):
    boss: Unit
    target: Unit

    def sentence(self) -> str:
        return f"{self.boss.name} winds up a big attack on {self.target.name}, for next round."


class LetFly(Notice):
    boss: Unit

    def sentence(self) -> str:
        return f"Here comes {self.boss.name}'s big attack."


class Lapsed(Notice):
    boss: Unit

    def sentence(self) -> str:
        return f"{self.boss.name}'s big attack comes to nothing."


class BeganSecondPhase(Notice):
    boss: Unit
    actions: int

    def sentence(self) -> str:
        pace = f"{self.actions} actions a round, and a big attack every other round"
        return f"{self.boss.name} enters a second phase: {pace}."


def wind_up(game: AnyGame, play: Play[Any]) -> None:
    """As a round begins. It picks whoever is least hurt, so that its attention goes round."""
    fight: Fight[Any] = play.fight
    for boss in _bosses(fight):
        if boss.winds_up_on is not None and boss.big_attack_round < fight.round:
            boss.winds_up_on = None
            play.emit(Lapsed(boss))
        rest = _REST_IN_SECOND_PHASE if boss.in_second_phase else _REST
        if fight.round >= boss.big_attack_round + rest and (foes := fight.foes(boss)):
            foes = [foe for foe in foes if goals.is_player(fight, foe)] or foes
            target = max(foes, key=lambda foe: game.health(fight, foe))
            boss.winds_up_on, boss.big_attack_round = target.id, fight.round + 1
            play.emit(WoundUp(boss, target))


def begin_second_phases(game: AnyGame, play: Play[Any]) -> None:
    boss: Any
    for boss in _bosses(play.fight):
        if not boss.in_second_phase and goals.is_hurt(game, play.fight, boss):
            boss.in_second_phase, boss.actions = True, min(MOST_ACTIONS, boss.actions + 1)
            play.emit(BeganSecondPhase(boss, boss.actions))


def has_big_attack(fight: Fight[Any], unit: Unit, target: Unit) -> bool:
    """Whether its next attack on that target is the big one."""
    return unit.winds_up_on == target.id and unit.big_attack_round == fight.round


def use_big_attack(play: Play[Any], unit: Unit, target: Unit) -> bool:
    """As `has_big_attack`, and it is then spent. `target` is whom it meant, before any guard."""
    if is_big := has_big_attack(play.fight, unit, target):
        unit.winds_up_on = None
        play.emit(LetFly(unit))
    return is_big


def warnings(fight: Fight[Any]) -> list[str]:
    """Of the big attacks that are still to come."""
    return [
        f"{boss.name}'s big attack on {fight.units[boss.winds_up_on].name} comes "
        f"{'this' if boss.big_attack_round == fight.round else 'next'} round."
        for boss in _bosses(fight)
        if boss.winds_up_on is not None and not fight.units[boss.winds_up_on].out and not fight.over
    ]


def _bosses(fight: Fight[Any]) -> list[Unit]:
    if not (fight.mission_state and fight.mission_state.name):
        return []
    return [unit for unit in fight.units if unit.side != ALLIES and not unit.out and unit.is_boss]
