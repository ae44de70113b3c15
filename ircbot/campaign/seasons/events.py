"""The event between two jobs: choosing one, and casting it by the pilots' pasts."""

from collections.abc import Sequence

from msgspec.structs import replace

from ircbot.campaign.seasons.content import Choice, Content, Event, Result
from ircbot.campaign.seasons.decks import dice_for, filled, names_in, shuffled, stalest_first
from ircbot.campaign.seasons.loading import library_of
from ircbot.campaign.seasons.state import Dilemma, Option, Saga, Season
from ircbot.engine import FighterSheet, fold
from ircbot.engine.kernel.game import AnyGame

_FEWEST_OPTIONS = 2


def deal_event(
    game: AnyGame, season: Season, saga: Saga, pilots: Sequence[FighterSheet], scrap: int
) -> Dilemma | None:
    """One that follows up an earlier choice comes first, half of the time. It is noted as told."""
    content, dice = library_of(game).content, dice_for(season, "event")
    events = stalest_first(
        (one for one in content.event if one.name not in season.told), saga, dice
    )
    if dice.die(2) == 1:
        events.sort(key=lambda one: not one.after)
    caster = Caster(game, content, season, shuffled(pilots, dice), scrap)
    last = "lost" if season.has_just_lost else "won"
    for event in events if pilots else ():
        is_due = event.when in ("", last) and event.after in ("", *saga.marks)
        if is_due and (dilemma := caster.cast(event)):
            season.told.append(event.name)
            saga.note_told(event.name)
            saga.marks = [one for one in saga.marks if one != event.after]
            return dilemma
    return None


def has_past(game: AnyGame, pilot: FighterSheet, words: Sequence[str]) -> bool:
    past = game.seasons.past(pilot) if game.seasons else ()
    return not set(map(fold, past)).isdisjoint(map(fold, words))


class Caster:
    def __init__(
        self,
        game: AnyGame,
        content: Content,
        season: Season,
        pilots: Sequence[FighterSheet],
        scrap: int,
    ) -> None:
        self._game, self._content, self._season = game, content, season
        self._pilots, self._scrap = pilots, scrap

    def cast(self, event: Event) -> Dilemma | None:
        """None if the party has nobody for it, or it leaves them no choice."""
        aces = self._season.at_large
        if not (pilots := self._with_past(event.past)) or (
            "{ace}" in event.text.lower() and not aces
        ):
            return None
        names = names_in(self._season) | {"pilot": pilots[0].name}
        names["ace"] = aces[-1].name if aces else ""
        doers = pilots[:1] if event.past else self._pilots
        options = list(filter(None, (self._option(one, doers, names) for one in event.choice)))
        return (
            Dilemma(filled(event.text, names), options) if len(options) >= _FEWEST_OPTIONS else None
        )

    def _with_past(self, words: Sequence[str]) -> list[FighterSheet]:
        return [one for one in self._pilots if not words or has_past(self._game, one, words)]

    def _option(
        self, choice: Choice, doers: Sequence[FighterSheet], names: dict[str, str]
    ) -> Option | None:
        doers = self._with_past(choice.past) if choice.past else doers
        if not doers or self._scrap + choice.then.scrap * len(self._pilots) < 0:
            return None
        skill = self._content.skills.get(choice.check)
        doer = max(doers, key=lambda one: self._figure(one, skill.stat)) if skill else doers[0]
        names = names | {"who": doer.name}

        def told(result: Result) -> Result:
            return replace(result, say=filled(result.say, names))

        option = Option(label=filled(choice.label, names), then=told(choice.then))
        if skill and choice.otherwise:
            option.pilot = doer.name
            option.stat = skill.stat
            option.otherwise = told(choice.otherwise)
            option.against = skill.hard if choice.hard else skill.against
        brought = [one.brings for one in (option.then, option.otherwise) if one]
        option.fortunes = [
            f"{one.name}: {one.in_words}."
            for one in (*self._content.boon, *self._content.bane)
            if one.name in brought
        ]
        return option

    def _figure(self, pilot: FighterSheet, stat: str) -> int:
        checks = self._game.checks
        return {**checks.average, **checks.of_sheet(pilot)}.get(stat, 0) if checks else 0
