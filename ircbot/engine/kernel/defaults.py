"""What a game does where it says nothing. Most of it follows from the figures that are damage."""

from collections.abc import Callable
from typing import Any

from ircbot.engine.kernel.dice import Dice
from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.play import Question
from ircbot.engine.kernel.settings import EditableFigure, Setup
from ircbot.engine.parsing.arguments import Arguments
from ircbot.engine.picture import Card, Gauge, Picture
from ircbot.engine.refusal import GameFault, Refusal
from ircbot.engine.sheets.fields import read_fields
from ircbot.engine.sheets.shelf import Kind, Sheet, Shelf
from ircbot.text import excerpt

Figures = Callable[[Any, Any], list[EditableFigure]]


def create(kind: Kind[Any], name: str, line: str, shelf: Shelf, dice: Dice) -> list[Sheet]:
    """From `skill 3, armour 2`."""
    items = (item.rpartition(" ") for item in Arguments(line).items())
    fields = {field or value: value for field, _, value in items}
    return [read_fields(fields | {"name": name}, kind.type, kind.aliases)]


def stage(game: str, fight: type[Fight[Any]], setup: Setup) -> Fight[Any]:
    if setup.place:
        raise Refusal(f"This game has no places, so leave out {excerpt(f'at {setup.place}')}.")
    try:
        return fight()
    except TypeError as error:
        raise GameFault(
            game, f"Its fight has a field with no default, so it needs `stage`: {error}"
        ) from error


def ask(fight: Fight[Any], question: Question) -> str:
    return "Which?" if question.options else "Orders?"


def overview(figures: Figures, fight: Fight[Any]) -> list[str]:
    return [f"Round {fight.round}.", *(glance(figures, fight, unit) for unit in fight.standing())]


def condition(figures: Figures, fight: Fight[Any], unit: Unit) -> list[str]:
    return [glance(figures, fight, unit)]


def glance(figures: Figures, fight: Fight[Any], unit: Unit) -> str:
    facts = [f"{one.name} {one.left}/{one.full}" for one in _gauges(figures, fight, unit)]
    if unit.out:
        facts.insert(0, f"out ({unit.out})")
    return f"{unit.name}: {', '.join(facts) or 'standing'}."


def health(figures: Figures, fight: Fight[Any], unit: Unit) -> float:
    gauges = _gauges(figures, fight, unit)
    full = sum(gauge.full for gauge in gauges)
    return sum(gauge.left for gauge in gauges) / full if full else 1


def picture(figures: Figures, fight: Fight[Any]) -> Picture:
    return Picture(cards=[Card("", _gauges(figures, fight, unit)) for unit in fight.units])


def _gauges(figures: Figures, fight: Fight[Any], unit: Unit) -> list[Gauge]:
    return [
        Gauge(figure.name, figure.value, figure.repaired)
        for figure in figures(fight, unit)
        if isinstance(figure.value, int) and isinstance(figure.repaired, int)
    ]
