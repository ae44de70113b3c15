"""Answering questions, now or in advance, and speaking for other units."""

from collections.abc import Sequence

from ircbot.engine import (
    FighterSheet,
    Misuse,
    Option,
    Refusal,
    Topic,
    Unit,
    by_name,
    find,
    fold,
    matching,
    plural,
    unknown,
)
from ircbot.engine.kernel import agenda
from ircbot.engine.kernel.orders import Yield
from ircbot.table.actor import Actor
from ircbot.table.contents.state import Preferences
from ircbot.table.facts import Fact, Facts
from ircbot.table.operation import operation

MAX_WISHES = 10


@operation()
def pick(actor: Actor, choices: list[str]) -> Facts:
    """Answers the open question by name or number. A bare number does too. The GM can answer
    for anyone."""
    live = actor.table.fight
    question = live.question
    if not question or not question.options:
        waiting = live.prompt(question) if question else "Give one answer to a line."
        raise Refusal(f"There is nothing to pick. {waiting}")
    unit = live.state.units[question.unit]
    if unit not in actor.acting.own():
        if not actor.is_gm:
            raise Refusal(f"That question is for {unit.name}.")
        yield Fact("answers_for", unit=unit)
    actor.see(unit)
    picked = [_option(choice, question.options) for choice in choices]
    if len(picked) > question.picks:
        raise Refusal(f"This question takes {plural(question.picks, 'choice')}.")
    for option in picked:
        if picked.count(option) > option.times:
            raise Refusal(f"You can pick {option.name} only {plural(option.times, 'time')}.")
    agenda.pick(live.play, question, [option.key for option in picked])


@operation()
def give_up(actor: Actor) -> None:
    """Gives up, which takes your unit out of the fight."""
    live = actor.table.fight
    if not live.acting and actor.is_gm and not actor.acting.own():
        raise Refusal("You have no unit of your own. Say !as NAME yield, or !end.")
    for unit in actor.acting.units():
        live.game.obey(live.play, unit, Yield())


@operation()
def speak_for(actor: Actor, units: list[Unit]) -> Facts:
    """The orders that follow are for those units."""
    own = actor.acting.own()
    if others := [unit for unit in units if unit not in own]:
        actor.require_gm(f"speak for {others[0].name}")
        if played := list(filter(actor.table.state.player_of, others)):
            yield Fact("speaks_for", units=played)
    actor.table.fight.acting = units


@operation()
def prefer(
    actor: Actor,
    choices: Sequence[str] = (),
    topic: str = "",
    auto: bool = False,
    ask: bool = False,
) -> Facts:
    """Leaves standing answers, so that you are not asked. With auto the autopilot answers every
    question but your orders, and ask clears them all."""
    own, topics = seats_of(actor), by_name(actor.require_game().topics)
    preferences = (not ask and actor.campaign.seat(own[0].name).preferences) or Preferences()
    preferences.auto |= auto
    if choices:
        if not topics:
            raise Refusal("This game has no topics for standing answers.")
        chosen = topics[topic or next(iter(topics))]
        preferences.answers[chosen.name] = _wishes(actor, chosen, choices)
    for one in own:
        actor.campaign.change_seat(one.name, preferences=preferences)
    yield standing_answers(actor)


def seats_of(actor: Actor) -> Sequence[Unit | FighterSheet]:
    fighting = actor.fighting and (actor.table.fight.acting or actor.acting.own())
    return fighting or [actor.sheets.fighter("")]


def standing_answers(actor: Actor) -> Fact:
    own = list(seats_of(actor))
    preferences = actor.campaign.seat(own[0].name).preferences or Preferences()
    wishes = [Fact("wish", topic=name, picks=picks) for name, picks in preferences.answers.items()]
    if preferences.auto:
        wishes.append(Fact("wish_the_rest" if wishes else "wish_auto"))
    return Fact("prefers", "asker", units=own, wishes=wishes or [Fact("wish_nothing")])


def _option(text: str, options: tuple[Option, ...]) -> Option:
    if not fold(text).isdecimal():
        return find(text, by_name(options), "choice")
    if not 1 <= int(fold(text)) <= len(options):
        raise Refusal(f"The choices run from 1 to {len(options)}.")
    return options[int(fold(text)) - 1]


def _wishes(actor: Actor, topic: Topic, names: Sequence[str]) -> list[str]:
    if len(names) > MAX_WISHES:
        raise Misuse(f"Give 1 to {MAX_WISHES} names, best first.")
    # A refusal would tell which parts a secret unit has.
    if actor.fighting and all(map(actor.viewer.sees_figures_of, actor.table.fight.state.units)):
        known = dict.fromkeys(topic.answers(actor.table.fight.state))
        for name in names:
            if not matching(name, known):
                raise Refusal(unknown(name, known, "part"))
    return [fold(name)[:40] for name in names]
