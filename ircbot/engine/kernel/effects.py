"""What a mission's effects and the units' prizes do to a fight (house)."""

from typing import Any

from msgspec.structs import replace

from ircbot.engine.kernel import goals
from ircbot.engine.kernel.fight import ALLIES, Boost, Fight, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.play import Notice, Play
from ircbot.engine.parsing.names import by_name
from ircbot.engine.sheets.effects import Effect
from ircbot.engine.sheets.prizes import deeds_of
from ircbot.engine.sheets.shelf import Prize
from ircbot.text import numbered, series


class PrizeWorked(Notice):
    carrier: Unit
    prize: Prize
    units: list[Unit]
    #: Where the one unit that it has moved now stands, or "".
    place: str

    def sentence(self) -> str:
        names = series(numbered(one.name for one in self.units))
        deeds = deeds_of(self.prize, is_of_one=len(self.units) == 1)
        where = self.place and f" (now {self.place})"
        return f"{self.carrier.name}'s {self.prize.name}: {names} {deeds}{where}."


def prime_newcomers(game: AnyGame, play: Play[Any]) -> None:
    """As a round begins, for the units that have not been in one yet."""
    fight: Fight[Any] = play.fight
    effects = fight.mission_state.effects if fight.mission_state else ()
    for unit in fight.units:
        if (effects or unit.prizes) and not (unit.is_primed or unit.out):
            unit.is_primed = True
            for effect in (one for one in effects if _bears_on(fight, one, unit)):
                if not 0 < effect.rounds < fight.round:
                    _boost(unit, effect, effect.rounds)
                _change_figures(game, fight, unit, effect)
            _set_off(game, play, unit, "start", unit)


def follow_hits(game: AnyGame, play: Play[Any]) -> None:
    """Once an action is over, so that no prize moves a unit in the middle of one."""
    fight: Fight[Any] = play.fight
    hits, fight.hits = fight.hits, []
    for attacker, target in ((fight.units[one], fight.units[other]) for one, other in hits):
        _set_off(game, play, attacker, "hit", target)
        _set_off(game, play, target, "struck", attacker)
        if target.out:
            _set_off(game, play, attacker, "kill", target)
        elif target.prizes and goals.is_hurt(game, fight, target):
            _set_off(game, play, target, "hurt", attacker)


def _bears_on(fight: Fight[Any], effect: Effect, unit: Unit) -> bool:
    if effect.on == "players":
        return goals.is_player(fight, unit)
    return effect.on == "all" or unit.side != ALLIES


def _set_off(game: AnyGame, play: Play[Any], carrier: Unit, when: str, other: Unit) -> None:
    fight: Fight[Any] = play.fight
    for prize in [one for one in carrier.prizes if one.when == when]:
        if carrier.out or (when != "start" and not fight.foes(carrier)):
            return
        reached = _reached(fight, prize, carrier, other)
        moved = [one for one in reached if _pull(game, fight, prize, carrier, one)]
        if not (
            units := [one for one in reached if _apply(game, fight, prize, one) or one in moved]
        ):
            continue
        if prize.once or when == "hurt":
            carrier.prizes.remove(prize)
        if when != "start":
            place = game.narrator.place(fight, moved[0]) if len(moved) == 1 else ""
            play.emit(
                PrizeWorked(carrier, prize if moved else replace(prize, pulls=0), units, place)
            )


def _reached(fight: Fight[Any], prize: Prize, carrier: Unit, other: Unit) -> list[Unit]:
    if prize.on == "foes":
        return fight.foes(carrier)
    if prize.on == "foe":
        return [] if other.out else [other]
    return [carrier, *fight.allies(carrier)] if prize.on == "side" else [carrier]


def _pull(game: AnyGame, fight: Fight[Any], prize: Prize, carrier: Unit, unit: Unit) -> bool:
    return bool(prize.pulls and game.ground and game.ground.pull(fight, carrier, unit, prize.pulls))


def _apply(game: AnyGame, fight: Fight[Any], prize: Prize, unit: Unit) -> bool:
    """Whether its rolls and figures changed anything."""
    is_boosted = _boost(unit, prize, prize.rounds and fight.round + prize.rounds - 1)
    return _change_figures(game, fight, unit, prize) or is_boosted


def _boost(unit: Unit, source: Effect | Prize, last_round: int) -> bool:
    """A second time renews it, and does not add to it."""
    boosts = [Boost(source.name, n, roll, True, last_round) for roll, n in source.rolls.items()]
    if all(boost in unit.boosts for boost in boosts):
        return False
    others = (
        one for one in unit.boosts if one.label != source.name or one.roll not in source.rolls
    )
    unit.boosts = [*others, *boosts]
    return True


def _change_figures(game: AnyGame, fight: Fight[Any], unit: Unit, source: Effect | Prize) -> bool:
    """Each stays within its limits, and none wrecks the unit."""
    has_changed = False
    for name, amount in source.figures.items():
        figure = by_name(game.figures(fight, unit)).get(name)
        if figure and isinstance(figure.value, int) and isinstance(figure.values, range):
            most = figure.values[-1] if figure.repaired is None else int(figure.repaired)
            figure.set(value := max(figure.values[0], min(most, figure.value + amount)))
            if game.wrecked(unit):
                figure.set(value := figure.value)
            has_changed |= value != figure.value
    return has_changed
