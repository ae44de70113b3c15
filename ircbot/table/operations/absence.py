"""Players who fall silent: the reminder, the stand-in, and their return."""

from ircbot.engine import Refusal
from ircbot.table.actor import Actor
from ircbot.table.facts import Fact, Facts
from ircbot.table.fights import sightings
from ircbot.table.fights.attendance import present_players
from ircbot.table.fights.clocks import duration
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.log.reading import news_of
from ircbot.table.operation import operation
from ircbot.text import paragraphs

_RECAP_LINES = 3


@operation(looks=True)
def remind(actor: Actor) -> Facts:
    if actor.fighting and (timed := actor.table.fight.timed()):
        yield Fact("still_waiting", left=duration(timed[1] // 2))
        actor.table.fight.ask()


@operation()
def time_out(actor: Actor) -> Facts:
    """Marks the awaited person as away. If no player is left here, that pauses the fight."""
    table = actor.table
    question = table.fight.question if table.fighting else None
    person = table.state.player_of(table.fight.state.units[question.unit]) if question else None
    if not person:
        return
    staying = table.fight.seating.players() - table.state.away.keys() - {person}
    if table.state.runs_itself:
        here = not staying.isdisjoint(present_players(table.state, table.members))
        if not here and _is_kept_waiting(table, staying | {person}):
            table.state.away |= dict.fromkeys(staying | {person}, table.transaction.serial + 1)
            yield from _play_out(table)
            return
    else:
        here = any(map(table.members.is_here, staying))
    for gone in {person} if here else {person} | staying:
        table.state.away[gone] = table.transaction.serial + 1
    if here:
        yield Fact("time_is_up", nick=actor.nick_of(person))
    table.fight.ask_again = True


@operation()
def come_back(actor: Actor, told_up_to: int) -> Facts:
    """They may have been told what they missed as they joined the channel."""
    table, away = actor.table, actor.table.state.away
    if actor.me not in away:
        return
    if not _has_a_unit(actor):
        del away[actor.me]
        return
    table.fight.ask_again = table.fight.seating.is_paused
    since = away.pop(actor.me)
    yield Fact("is_back")
    table.play_on()
    table.transaction.revision.undoable = bool(table.transaction.dice.thrown)
    if table.members.reach(actor.me) and told_up_to < table.transaction.serial:
        table.speech.aside(actor.speaker.nick, *_recap(table, actor.me, since))


@operation()
def turn_up(actor: Actor) -> None:
    """For one who joins the channel. In a fight, only a line shows that they are back."""
    if not _has_a_unit(actor):
        actor.table.state.away.pop(actor.me, None)


def go_on_without_the_absent(actor: Actor) -> Facts:
    """For a table with no GM, whose paused fight would otherwise wait for ever."""
    table = actor.table
    if _has_a_unit(actor):
        yield Fact("is_in_the_fight", "asker")
    elif table.fight.seating.is_paused:
        yield from _play_out(table)
    else:
        raise Refusal("A fight is on. Type !ready after it.")


@operation(looks=True)
def catch_up(actor: Actor, not_before: int) -> None:
    """For a player who joins the channel: what they have missed, and what they are asked."""
    table = actor.table
    if table.fighting and table.fight.seating.units_of(actor.me):
        nick = table.members.last_nick(actor.me)
        own = (one.serial or 0 for one in table.transaction.history() if one.actor == nick)
        if (since := max(not_before, *own, 0) + 1) <= table.transaction.serial:
            table.speech.aside(actor.speaker.nick, *_recap(table, actor.me, since))


@operation(looks=True)
def restate(actor: Actor) -> Facts:
    """Says where a waiting fight stands, for a channel that may have missed it."""
    if actor.fighting and (fight := actor.table.fight).question:
        if actor.table.state.runs_itself and fight.seating.is_paused:
            return
        yield Fact("goes_on", headline="".join(fight.game.narrator.overview(fight.state)[:1]))
        fight.ask()


def _has_a_unit(actor: Actor) -> bool:
    """At a table with a GM, nobody is away outside a fight."""
    if not actor.table.state.runs_itself:
        return actor.fighting
    return actor.fighting and bool(actor.acting.own())


def _is_kept_waiting(table: OpenTable, silent: set[str]) -> bool:
    return any(one not in silent for one in present_players(table.state, table.members))


def _play_out(table: OpenTable) -> Facts:
    nicks = sorted(map(table.members.last_nick, table.fight.seating.players()))
    yield Fact("goes_on_without", nicks=nicks)
    for unit in filter(table.state.player_of, table.fight.state.standing()):
        table.state.campaign.change_seat(unit.name, autopilot=True)


def _recap(table: OpenTable, person: str, since: int) -> list[str]:
    """The latest of what was said about the player's own units, and how those stand now."""
    fight = table.opened_fight
    if fight is None:
        return []
    units = [unit for unit in fight.state.units if table.state.player_of(unit) == person]
    revisions = [r for r in table.transaction.history() if (r.serial or 0) >= since]
    viewer = table.state.viewer(person)
    news = news_of({unit.id for unit in units}, revisions, viewer)
    story = paragraphs(news)[-_RECAP_LINES:] or ["nothing happened to you."]
    now = sightings.condition(fight.game, fight.state, units[0], viewer) if units else []
    question = fight.question
    awaited = {question.unit, *question.queue} if question else set()
    asked = fight.prompt(question, viewer) if question and awaited & {u.id for u in units} else ""
    return ["While you were away:", *story, f"It is round {fight.state.round}.", *now, asked]
