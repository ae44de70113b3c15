"""Players who fall silent: the reminder, the stand-in, and their return."""

from ircbot.table.fights import sightings
from ircbot.table.fights.clocks import duration
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.log.reading import news_of
from ircbot.text import paragraphs

_RECAP_LINES = 3


def remind(table: OpenTable) -> None:
    if (question := table.fight.question) and (timed := table.fight.timed()):
        table.announce(f"Still waiting, for {duration(timed[1] // 2)} more.")
        table.fight.ask(question)


def time_out(table: OpenTable) -> None:
    """Marks the awaited person as away. If no player is left here, that pauses the fight."""
    fight, away = table.fight, table.state.away
    question = fight.question
    person = question and table.state.player_of(fight.state.units[question.unit])
    if not person:
        return
    staying = fight.seating.players() - away.keys() - {person}
    here = any(map(table.members.is_here, staying))
    for gone in {person} if here else {person} | staying:
        away[gone] = table.transaction.serial + 1
    if here:
        nick = table.members.nick_of(person)
        table.announce(f"Time is up. The autopilot stands in until {nick} speaks.")
    fight.ask_again = True


def welcome_back(table: OpenTable, person: str) -> None:
    fight, away, nick = table.fight, table.state.away, table.members.nick_of(person)
    was_paused = fight.seating.players() <= away.keys()
    since = away.pop(person, None)
    if since is None:
        return
    table.announce(f"{nick} is back.")
    fight.ask_again = was_paused
    table.play_on()
    table.transaction.revision.undoable = bool(table.transaction.dice.thrown)
    if table.members.reach(person):
        table.speech.aside(nick, *_recap(table, person, since))


def catch_up(table: OpenTable, person: str, not_before: int) -> None:
    """For a player who joins the channel: what they have missed, and what they are asked."""
    nick, fight = table.members.last_nick(person), table.fight
    own = (one.serial or 0 for one in table.transaction.history() if one.actor == nick)
    since = max(not_before, *own, 0) + 1
    if since <= table.transaction.serial and fight.seating.units_of(person):
        table.speech.aside(table.members.nick_of(person), *_recap(table, person, since))


def hold_for_the_gm(table: OpenTable, leaver: str) -> None:
    """Call it when someone has left a seat. Only a GM can leave a fight to the autopilot."""
    is_on = table.fighting and not table.setting_up
    if is_on and not table.fight.seating.players() and leaver not in table.state.gms:
        table.fight.stored.held = table.fight.ask_again = True


def restate(table: OpenTable) -> None:
    """Says where a waiting fight stands, for a channel that may have missed it."""
    fight = table.fight
    if question := fight.question:
        headline = fight.game.narrator.overview(fight.state)[:1]
        table.announce("The fight goes on.", *headline)
        fight.ask(question)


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
