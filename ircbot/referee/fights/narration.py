"""The words that every game shares: who is awaited, who is out, and who has won."""

from itertools import groupby, takewhile
from typing import TYPE_CHECKING, Any

from ircbot.engine.kernel.agenda import Unattended
from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.play import Event, Option, Question, WentOut
from ircbot.text import plural, series

if TYPE_CHECKING:
    from ircbot.referee.fights.live import Bout

_MOST_LOSSES = 12


def tell(bout: "Bout", events: list[Event]) -> bool:
    """Narrates the events, and says whether there was anything to say."""
    call = bout.call
    watched = list(takewhile(lambda event: not isinstance(event, Unattended), events))
    unwatched = events[len(watched) :]
    passages = _passages(bout, watched)
    call.announce(*passages)
    if unwatched:
        call.speech.say(call.channel, *_passages(bout, unwatched), spoken=False)
        call.announce(*_in_brief(bout.fight, unwatched))
    return bool(passages)


def prompt(bout: "Bout", question: Question) -> str:
    """Names who is awaited, and for what."""
    call, fight, narrator = bout.call, bout.fight, bout.game.narrator
    unit = fight.units[question.unit]
    asked, *later = _awaited(bout, question)
    words = narrator.ask(fight, question)
    if call.table.player_of(unit) in call.table.away:
        return f"The fight is paused until a player speaks. It waits for {asked}."
    if question.options:
        return (
            f"{asked}: {words} {_menu(question.options)}. {_how_to_pick(question, fight)}".strip()
        )
    text = f"{words} {asked} first, then {series(later)}." if later else f"{asked}: {words}"
    return f"{text} {narrator.hint(fight, unit)}".strip() if fight.round == 1 else text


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


def _passages(bout: "Bout", events: list[Event]) -> list[str]:
    def words(event: Event) -> str:
        if isinstance(event, WentOut):
            return f"{event.unit.name} {event.reason}."
        return "" if isinstance(event, Unattended) else bout.game.narrator.narrate(event)

    return list(filter(None, map(words, events)))


def _in_brief(fight: Fight[Any], events: list[Event]) -> list[str]:
    losses = [event for event in events if isinstance(event, WentOut)]
    told = [f"{e.unit.name} {e.reason} in round {e.round}." for e in losses[-_MOST_LOSSES:]]
    earlier = f"{len(losses) - len(told)} fall early." if len(losses) > len(told) else ""
    if len(events) == 1 + len(losses) and not losses:
        return []
    return [f"The autopilot plays it out, {plural(fight.round, 'round')} in all.", earlier, *told]


def _awaited(bout: "Bout", question: Question) -> list[str]:
    """Each person once, with their units named if they have more than one."""
    units: dict[str, list[Unit]] = {}
    for unit in (bout.fight.units[i] for i in (question.unit, *question.queue)):
        if person := bout.awaited_person(unit):
            units.setdefault(person, []).append(unit)

    def label(person: str) -> str:
        nick = bout.call.nick_of(person)
        plain = [bout.call.campaign.seat(u.name).person for u in bout.units_of(person)] == [person]
        return nick if plain else f"{nick} (for {roll_call(units[person])})"

    return list(map(label, units)) or [bout.fight.units[question.unit].name]


def _menu(options: tuple[Option, ...]) -> str:
    return ", ".join(
        f"{number} {option.name}" + (f" ({option.note})" if option.note else "")
        for number, option in enumerate(options, 1)
    )


def _how_to_pick(question: Question, fight: Fight[Any]) -> str:
    if question.picks > 1:
        return f"Give up to {question.picks}, with commas."
    return "Type its number." if fight.round == 1 else ""
