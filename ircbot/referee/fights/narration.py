"""The words that every game shares: who is awaited, who is out, and who has won."""

from itertools import groupby, takewhile
from typing import Any

from ircbot.engine.kernel.agenda import Unattended
from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.play import Event, WentOut
from ircbot.referee.log.speech import Speech
from ircbot.text import plural, series

_MOST_LOSSES = 12


def narrate(
    speech: Speech, channel: str, game: AnyGame, fight: Fight[Any], events: list[Event]
) -> bool:
    """Narrates the events, and says whether there was anything to say."""
    watched = list(takewhile(lambda event: not isinstance(event, Unattended), events))
    unwatched = events[len(watched) :]
    passages = _passages(game, watched)
    speech.say(channel, *passages)
    if unwatched:
        speech.say(channel, *_passages(game, unwatched), spoken=False)
        speech.say(channel, *_in_brief(fight, unwatched))
    return bool(passages)


def verdict(fight: Fight[Any]) -> str:
    if fight.winner is None:
        return "The fight is a draw."
    side = [unit for unit in fight.units if unit.side == fight.winner]
    return f"{side[0].name} wins." if len(side) == 1 else f"The side of {roll_call(side)} wins."


def roll_call(units: list[Unit]) -> str:
    """The units' names, with copies run together: `Ace and Grunt 1/2/3`."""
    names = []
    for (sheet, copy), run in groupby(units, key=lambda unit: (unit.sheet, unit.copy)):
        group = [unit.name for unit in run]
        numbers = "/".join(name.removeprefix(sheet).strip() for name in group)
        names += [f"{sheet} {numbers}"] if copy else group
    return series(names)


def _passages(game: AnyGame, events: list[Event]) -> list[str]:
    def words(event: Event) -> str:
        if isinstance(event, WentOut):
            return f"{event.unit.name} {event.reason}."
        return "" if isinstance(event, Unattended) else game.narrator.narrate(event)

    return list(filter(None, map(words, events)))


def _in_brief(fight: Fight[Any], events: list[Event]) -> list[str]:
    losses = [event for event in events if isinstance(event, WentOut)]
    told = [f"{e.unit.name} {e.reason} in round {e.round}." for e in losses[-_MOST_LOSSES:]]
    earlier = f"{len(losses) - len(told)} fall early." if len(losses) > len(told) else ""
    if len(events) == 1 + len(losses) and not losses:
        return []
    return [f"The autopilot plays it out, {plural(fight.round, 'round')} in all.", earlier, *told]
