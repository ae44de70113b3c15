"""`!recap`. It reads only the last few of anything, so it costs the same after a year."""

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.chat.commands.journal import shown
from ircbot.engine import Arguments, fold, plural, series
from ircbot.store import LogEntry, Session
from ircbot.table.fights.narration import line_up
from ircbot.table.fights.outcomes import outcome_of

_MOST_FIGHTS, _MOST_NOTES, _MOST_AWARDS = 4, 4, 12


@command("recap", group="Story", plays_on_first=True, looks=True)
def recap(call: Call, args: Arguments) -> None:
    """Tells what has happened since the last session began: its fights, awards and notes, and
    where things stand. The GM's is said to the channel."""
    call.require_game()
    sessions = call.table.services.store.memory.latest_sessions(call.channel, 2)
    last = next((one for one in sessions if not one.is_open), sessions[0] if sessions else None)
    texts = [
        _heading(last),
        *_fights(call, last),
        _awards(call, last),
        *_notes(call, last),
        *_standing(call),
    ]
    call.table.speech.quotes_user = True
    if call.is_gm and not call.discretion.is_private:
        for text in texts:
            call.table.speech.say(LogEntry("reply", text))
    else:
        call.reply(*texts)


def _heading(session: Session | None) -> str:
    if not session:
        return "So far:"
    return (
        f"So far in {session.name}:"
        if session.is_open
        else f"Last time, in {session.name} ({session.date}):"
    )


def _fights(call: Call, session: Session | None) -> list[str]:
    store, games = call.table.services.store, call.table.services.games
    numbers = range(session.first_fight if session else 1, store.last_fight(call.channel) + 1)
    outcomes = (outcome_of(store, games, call.channel, one) for one in numbers[-_MOST_FIGHTS:])
    told = [
        f"{one.sides}, {plural(one.rounds, 'round')}. {one.verdict}"
        for one in outcomes
        if one and one.verdict
    ]
    return ["After earlier fights:", *told] if numbers[_MOST_FIGHTS:] else told


def _awards(call: Call, session: Session | None) -> str:
    memory, game = call.table.services.store.memory, call.require_game()
    known = {fold(name): name for name in call.sheets.fighters()}
    winners: dict[str, list[str]] = {}
    for deed in reversed(memory.latest_awards(call.channel, game.id, _MOST_AWARDS)):
        if deed.folded_name in known and deed.session >= (session.number if session else 0):
            winners.setdefault(deed.text, []).append(known[deed.folded_name])
    told = "; ".join(f"{series(names)}, {text}" for text, names in winners.items())
    return told and f"Awards: {told}."


def _notes(call: Call, session: Session | None) -> list[str]:
    memory, since = call.table.services.store.memory, session.number if session else 0
    kinds = (False, True) if call.viewer.is_gm else (False,)
    latest = (memory.notes(call.channel, secret=kind, most=_MOST_NOTES) for kind in kinds)
    return [f"Note {shown(one)}" for notes in latest for one in notes[::-1] if one.session >= since]


def _standing(call: Call) -> list[str]:
    if call.fighting and (question := call.table.fight.question):
        live = call.table.fight
        now = f"Now: {line_up(live.state)}, in round {live.state.round}."
        return [now, live.prompt(question, call.viewer)]
    party = [
        f"{name} ({call.nick_of(person)}{', damaged' if call.table.sheets.wear(sheet) else ''})"
        for name, sheet in call.sheets.fighters().items()
        if (person := call.campaign.seat(name).person)
    ]
    return [f"Now: no fight is on. The party: {series(party, most=12) or 'nobody yet'}."]
