"""What an amendment has changed, for a table that heard the first version."""

from itertools import groupby

from ircbot.store import LogEntry
from ircbot.table.log.brief import in_brief
from ircbot.text import plural

_MOST_TOLD = 4
#: A round's opening, or an action with all that came of it.
_Passage = list[LogEntry]


def told(before: list[LogEntry], now: list[LogEntry], is_over: bool) -> list[LogEntry]:
    """The new version for the log alone, and then its differences for the channel."""
    now = [entry for entry in now if entry.kind != "summary"]
    for entry in now:
        entry.unspoken = True
    from difflib import SequenceMatcher  # Only a table that amends pays for it.

    old, new = _passages(before), _passages(now)
    changes, same, waiting = [], 0, False
    matcher = SequenceMatcher(None, list(map(_gist, old)), list(map(_gist, new)), autojunk=False)
    for how, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        was, became = old[old_from:old_to], new[new_from:new_to]
        if how == "equal":
            same += sum(bool(passage[0].action) for passage in was)
            continue
        if new_to == len(new) and not is_over and len(was) > len(became):
            was, waiting = was[: len(became)], True
        changes += _changes(was, became)
    if len(changes) > _MOST_TOLD + 1:
        changes[_MOST_TOLD - 1 : -1] = [f"{len(changes) - _MOST_TOLD} more changes are in !log."]
    if not is_over and not waiting and any(entry.kind == "verdict" for entry in before):
        changes.append("The fight is not over after all.")
    ending = _ending(bool(changes), same, waiting)
    return [*now, *(LogEntry("amendment", text) for text in (*changes, ending))]


def _passages(entries: list[LogEntry]) -> list[_Passage]:
    told_entries = (entry for entry in entries if entry.kind != "verdict")
    runs = groupby(told_entries, lambda entry: (entry.round, entry.action, entry.kind == "round"))
    return [list(run) for _, run in runs]


def _gist(passage: _Passage) -> str:
    """An action that only has another number is the same."""
    return _in_full(passage).removeprefix(f"#{passage[0].action} ")


def _changes(was: list[_Passage], became: list[_Passage]) -> list[str]:
    changes = []
    for place, passage in enumerate(became):
        old = f" (It was: {_briefly(was[place])})" if place < len(was) else ""
        changes.append(f"Now: {_in_full(passage)}{old}")
    return changes + [f"No longer: {_briefly(passage)}" for passage in was[len(became) :]]


def _in_full(passage: _Passage) -> str:
    return " ".join(entry.text for entry in passage)


def _briefly(passage: _Passage) -> str:
    return " ".join(filter(None, map(in_brief, passage))) or _in_full(passage)


def _ending(changed: bool, same: int, waiting: bool) -> str:
    if waiting:
        return "After the answer, the rest plays on with the same orders and dice."
    if not changed:
        return "Nothing comes out differently."
    return f"{plural(same, 'other action')} came out the same." if same else ""
