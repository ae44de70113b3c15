"""Players who fall silent: the reminder, the stand-in, and their return."""

import re

from ircbot.referee.commands.call import Call
from ircbot.referee.fights import narration
from ircbot.referee.fights.clocks import duration
from ircbot.text import paragraphs

_RECAP_LINES = 3
_SENTENCE_END = re.compile(r"(?<=[.?]) (?=[^a-z])")


def remind(call: Call) -> None:
    if question := call.bout.question:
        left = duration(call.table.clock // 2)
        call.announce(f"Still waiting, for {left} more.", narration.prompt(call.bout, question))


def time_out(call: Call) -> None:
    """Marks the awaited person as away. If no player is left here, that pauses the fight."""
    bout, table = call.bout, call.table
    question = bout.question
    person = question and table.player_of(bout.fight.units[question.unit])
    if not person:
        return
    staying = bout.players() - table.away.keys() - {person}
    here = any(map(call.is_here, staying))
    for gone in {person} if here else {person} | staying:
        table.away[gone] = call.serial + 1
    if here:
        nick = call.nick_of(person)
        call.announce(f"Time is up. The autopilot stands in until {nick} speaks.")
    bout.ask_again = True


def welcome_back(call: Call) -> None:
    bout, table = call.bout, call.table
    was_paused = bout.players() <= table.away.keys()
    since = table.away.pop(call.me, None)
    if since is None:
        return
    call.announce(f"{call.speaker.nick} is back.")
    bout.ask_again = was_paused
    call.settle()
    call.undoable = bool(call.dice.thrown)
    call.aside(*_recap(call, since))


def restate(call: Call) -> None:
    """Says where a waiting fight stands, for a channel that may have missed it."""
    bout = call.bout
    if question := bout.question:
        overview = bout.game.narrator.overview(bout.fight)
        call.announce("The fight goes on.", overview[0], narration.prompt(bout, question))


def _recap(call: Call, since: int) -> list[str]:
    """The latest of what was said about the player's own units, and how those stand now."""
    bout = call.open_bout
    if bout is None:
        return []
    units = [unit for unit in bout.fight.units if call.table.player_of(unit) == call.me]
    revisions = [revision for revision in call.history() if (revision.serial or 0) >= since]
    said = " ".join(line.text for r in revisions for line in r.lines if not line.to)
    about = [
        sentence
        for sentence in _SENTENCE_END.split(said)
        if any(unit.name in sentence for unit in units) and not sentence.startswith("Initiative")
    ]
    story = paragraphs(about)[-_RECAP_LINES:] or ["nothing happened to you."]
    now = [text for unit in units[:1] for text in bout.game.narrator.condition(bout.fight, unit)]
    return ["While you were away:", *story, f"It is round {bout.fight.round}.", *now]
