"""The table's notes, its sessions and its recap."""

from collections import Counter, defaultdict
from itertools import islice, takewhile
from typing import TypeVar

from ircbot.chat.call import Call
from ircbot.chat.command import Forms, declare, look
from ircbot.chat.wording import words_for
from ircbot.engine import Refusal, fold, series
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.table.contents.things import Awarded, Note, Session
from ircbot.table.facts import Fact
from ircbot.table.fights.debriefing import what_is_next
from ircbot.table.fights.narration import line_up
from ircbot.table.fights.outcomes import Outcome, outcome_of
from ircbot.table.operations import journal, pages
from ircbot.table.seasons import news
from ircbot.text import in_pages, paragraphs, quoted

T = TypeVar("T", Note, Awarded)

_PAGE_LINES = 4
_MOST_FIGHTS, _MOST_NOTES, _MOST_AWARDS = 4, 4, 12


def _notes(call: Call, words: str = "", page: int = 1) -> None:
    """Reads the journal, newest first, or the notes that hold some words. A GM who asks in private
    gets the secret ones too. You can remove your own, and the GM anyone's."""
    notes, wanted = _standing_notes(call)[::-1], fold(words).split()
    found = (one for one in notes if all(word in fold(one.text) for word in wanted))
    call.table.speech.quotes_user = True
    if not (pages := in_pages(paragraphs(map(_shown, found)), _PAGE_LINES)):
        call.reply("No note holds that." if notes else "The journal is empty. See !help note.")
    elif page > len(pages):
        raise Refusal(f"The pages run from 1 to {len(pages)}.")
    else:
        more = " ".join(["(More: !notes", *wanted, f"{page + 1})"])
        call.reply("Notes:", *pages[page - 1], more if page < len(pages) else "")


def _standing_notes(call: Call) -> list[Note]:
    call.require_game()
    return sorted((one for one in call.things(Note) if one.text), key=lambda one: one.written)


def _shown(note: Note) -> str:
    return f"{note.id} ({note.nick}): {quoted(note.text)}"


def _recap(call: Call) -> None:
    """Tells what has happened since the last session began: its fights, who fell to whom and what
    that changed, awards and notes, and what is next. The GM's is said to the channel."""
    call.require_game()
    sessions = list(islice(call.table.transaction.newest_first(Session), 2))
    last = next((one for one in sessions if not one.is_open), sessions[0] if sessions else None)
    since = last.number if last else 0
    notes = (f"Note {_shown(one)}" for one in _latest(call, Note, since, _MOST_NOTES))
    texts = [_heading(last), *_fights(call, last), _awards(call, since), *notes, *_standing(call)]
    call.table.speech.quotes_user = True
    if call.is_gm and not call.discretion.is_private:
        call.table.announce(*texts, kind="reply")
    else:
        call.reply(*texts)


def _latest(call: Call, kind: type[T], since: int, most: int) -> list[T]:
    """It reads only the last few, so that a recap costs the same after a year."""
    seen = (one for one in call.table.transaction.newest_first(kind) if one.text and call.sees(one))
    return list(islice(takewhile(lambda one: one.session >= since, seen), most))[::-1]


def _heading(session: Session | None) -> str:
    if not session:
        return "So far:"
    return (
        f"So far in {session}:" if session.is_open else f"Last time, in {session} ({session.date}):"
    )


def _fights(call: Call, session: Session | None) -> list[str]:
    store, games = call.table.services.store, call.table.services.games
    numbers = range(session.first_fight if session else 1, store.last_fight(call.channel) + 1)
    outcomes = (outcome_of(store, games, call.channel, one) for one in reversed(numbers))
    latest = list(islice((one for one in outcomes if one and one.verdict), _MOST_FIGHTS + 1))
    told = [str(_named_if_known(call, one)) for one in reversed(latest[:_MOST_FIGHTS])]
    return ["(Earlier fights are left out.)", *told] if latest[_MOST_FIGHTS:] else told


def _named_if_known(call: Call, outcome: Outcome) -> Outcome:
    """A secret mission's name is told only while it is played."""
    is_known = outcome.is_job or call.sheets.shelf.get(Mission, outcome.mission)
    return outcome if is_known else outcome._replace(mission="")


def _awards(call: Call, since: int) -> str:
    winners: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for award in _latest(call, Awarded, since, _MOST_AWARDS):
        if sheet := call.table.sheets.with_fighter_id(award.fighter):
            winners[award.text][sheet.name] += 1
    told = "; ".join(f"{series(_with_times(names))}, {text}" for text, names in winners.items())
    return told and f"Awards: {told}."


def _with_times(names: Counter[str]) -> list[str]:
    return [f"{name} ({times} times)" if times > 1 else name for name, times in names.items()]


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
    now = f"Now: no fight is on. The party: {series(party, most=12) or 'nobody yet'}."
    return [now, *(words_for(one, "") for one in _what_is_next(call))]


def _what_is_next(call: Call) -> list[Fact]:
    state, season = call.table.state, call.campaign.season
    facts = news.in_brief(season) if season else []
    if state.runs_itself or call.campaign.season_on:
        return [*facts, what_is_next(state, call.table.sheets)]
    following = call.sheets.shelf.get(Mission, call.campaign.next_mission)
    return [*facts, Fact("comes_next", mission=following)] if following else facts


_NOTES: Forms = {"remove/delete LABEL": journal.remove_note, "[WORDS] [PAGE]": look(_notes)}
_SESSION: Forms = {
    "": journal.show_session,
    "start/begin [TEXT]": journal.start_session,
    "end/stop": journal.end_session,
    "log [SESSION] [off]": pages.share_log,
    "forget [me]": journal.forget_me,
    "forget NICK": journal.forget,
    "remember [me]": journal.remember_me,
}
COMMANDS = (
    declare("session", "Story", _SESSION, "start The Dam"),
    declare("note", "Story", {"TEXT": journal.write_note}, "The dam's east gate is mined."),
    declare("notes", "Story", _NOTES, "dam"),
    declare("recap", "Story", {"": look(_recap)}, plays_on_first=True),
)
