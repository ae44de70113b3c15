"""The words that say who is awaited, and for what."""

from collections.abc import Iterator

from ircbot.engine import Option, Question, Unit
from ircbot.table.fights import sightings
from ircbot.table.fights.goal_status import deadline
from ircbot.table.fights.narration import roll_call
from ircbot.table.fights.seating import Seating
from ircbot.table.people.members import Members
from ircbot.table.visibility import Viewer
from ircbot.text import series


def prompt(question: Question, seating: Seating, members: Members, viewer: Viewer) -> str:
    fight, game = seating.fight, seating.game
    if seating.is_held:
        gm = members.nick_of(seating.table.gms[0])
        return f"Nobody plays now. {gm}: Finish it on autopilot? !playout, !auto NAME off or !end."
    unit = fight.units[question.unit]
    asked, *later = awaited(question, seating, members)
    words, question = sightings.question(game, fight, question, viewer)
    if seating.table.player_of(unit) in seating.table.away:
        others = set(seating.table.campaign.players()) - seating.players()
        way_on = " To go on without them: !ready" if others and seating.table.runs_itself else ""
        return f"The fight is paused until a player speaks. It waits for {asked}.{way_on}"
    if question.options:
        how = _how_to_pick(question, fight.round)
        return f"{asked}: {words} {_menu(question.options)}. {how}".strip()
    words = f"{deadline(fight)} {words}".strip()
    text = f"{words} {asked} first, then {series(later)}." if later else f"{asked}: {words}"
    if fight.round == 1 and viewer.sees_figures_of(unit):
        return f"{text} {game.narrator.hint(fight, unit)}".strip()
    return text


def brief_prompt(question: Question, seating: Seating, members: Members) -> str:
    return f"Waiting for {series(awaited(question, seating, members), most=6)}: see !status."


def awaited(question: Question, seating: Seating, members: Members) -> Iterator[str]:
    """Each person once, with their units named unless they have just their own."""
    units: dict[str, list[Unit]] = {}
    for unit in (seating.fight.units[i] for i in (question.unit, *question.queue)):
        if person := seating.awaited_person(unit):
            units.setdefault(person, []).append(unit)

    def label(person: str) -> str:
        nick, seat = members.nick_of(person), seating.table.campaign.seat
        holders = [seat(unit.name).person for unit in seating.units_of(person)]
        return nick if holders == [person] else f"{nick} (for {roll_call(units[person])})"

    return map(label, units) if units else iter([seating.fight.units[question.unit].name])


def _menu(options: tuple[Option, ...]) -> str:
    return ", ".join(
        f"{number} {option.name}" + (f" ({option.note})" if option.note else "")
        for number, option in enumerate(options, 1)
    )


def _how_to_pick(question: Question, round_: int) -> str:
    if question.picks > 1:
        return f"Give up to {question.picks}, with commas."
    return "Type its number." if round_ == 1 else ""
