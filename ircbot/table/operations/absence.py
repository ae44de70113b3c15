"""Players who fall silent: the reminder, the stand-in, and their return."""

from ircbot.table.actor import Actor
from ircbot.table.facts import Fact, Facts
from ircbot.table.fights import sightings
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
    here = any(map(table.members.is_here, staying))
    for gone in {person} if here else {person} | staying:
        table.state.away[gone] = table.transaction.serial + 1
    if here:
        yield Fact("time_is_up", nick=actor.nick_of(person))
    table.fight.ask_again = True


@operation()
def come_back(actor: Actor) -> Facts:
    table, away = actor.table, actor.table.state.away
    if actor.me not in away:
        return
    table.fight.ask_again = table.fight.seating.players() <= away.keys()
    since = away.pop(actor.me)
    yield Fact("is_back")
    table.play_on()
    table.transaction.revision.undoable = bool(table.transaction.dice.thrown)
    if table.members.reach(actor.me):
        table.speech.aside(actor.speaker.nick, *_recap(table, actor.me, since))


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
        yield Fact("goes_on", headline="".join(fight.game.narrator.overview(fight.state)[:1]))
        fight.ask()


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
